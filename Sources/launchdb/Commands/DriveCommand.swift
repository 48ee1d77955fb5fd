import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchSimulator
import LaunchSystem

extension Flag {
  fileprivate static let url = Flag(
    name: "url", values: ["URL"], help: "Also open the app by this link. May repeat.", mayRepeat: true)
  fileprivate static let from = Flag(
    name: "from", values: ["STATE,..."], help: "The states to open it from. Default: cold,backgrounded.",
    completion: .list(["cold", "backgrounded"]), mayRepeat: true)
  fileprivate static let `repeat` = Flag(
    name: "repeat", values: ["COUNT"], help: "Launches of each scenario. Default: 10.")
  fileprivate static let warmUp = Flag(
    name: "warm-up", values: ["COUNT"], help: "Launches of each, first, that aren't stored. Default: 1.")
}

extension Command {
  static let drive = Command(
    name: "drive", summary: "Open an app in a simulator, directly and by links, and report the times.",
    discussion: """
      The scenarios take turns, and times come only from the log. The app needn't log anything. A crash is stored as an
      incomplete launch. Exits 1 if the log never showed an opening. Ctrl-C keeps what was measured.
      """,
    operands: .init(synopsis: "BUNDLE_ID", count: 1...1, completion: .nothing),
    flags: [.url, .from, .repeat, .warmUp] + Flag.simulating,
    examples: [
      "launchdb drive com.example.shop --url shop://cart --url https://example.com/p/1",
      #"launchdb drive com.example.shop --simulator "iPhone 16" --from cold --repeat 30 --run "$BRANCH""#,
    ]
  ) { arguments in
    let states = try arguments.list(.from).map { name in
      guard let state = StartState.spellings[name], state == .notLoaded || state == .backgrounded else {
        throw Failure(.usage, "--from takes cold, backgrounded or both, not \(name.quoted).")
      }
      return state
    }
    let plan = try DrivePlan(
      urls: arguments.all(.url), from: states.isEmpty ? [.notLoaded, .backgrounded] : states,
      repeats: arguments.count(of: .repeat) ?? 10, warmUps: arguments.count(of: .warmUp, atLeast: 0) ?? 1)
    let session = try SimulatorSession(arguments)
    guard !session.isDryRun else {
      try Driver(session.app, plan: plan, log: nil).run { _ in }
      return .success
    }

    // Two links of one route would otherwise share their rows.
    let routes = Set(arguments.all(.url)).map(Route.init(opening:))
    let dimensions = Report.defaultDimensions + (Set(routes).count < routes.count ? [.link, .path] : [])
    var faults: [DrivePlan.Scenario: [Driver.Result: Int]] = [:]
    defer { Terminal.say(plan.scenarios.flatMap { complaints(about: $0, faults[$0] ?? [:]) }) }
    let code = try session.record(by: dimensions) { log, _ in
      let driver = Driver(session.app, plan: plan, log: log)
      var progress = ProgressLine()
      var (start, status) = (steadySeconds(), "Waiting for the log")
      driver.onProgress = { done, next in
        if done == 0 { start = steadySeconds() }
        let left =
          done == 0 ? "" : ", \(timeLeft((steadySeconds() - start) / Double(done) * Double(plan.count - done))) left"
        status =
          "▕\((Double(done) / Double(plan.count)).bar(width: 16))▏ \(done)/\(plan.count)\(left): \(next.prefix(36))"
      }
      log.onTick = { progress?.show(status) }
      defer {
        progress?.clear()
        faults = driver.faults
      }
      try driver.run {
        progress?.clear()
        Terminal.say([$0])
      }
    }
    return max(code, faults.values.contains { $0[.neverShown] != nil } ? .failed : .success)
  }

  private static func timeLeft(_ seconds: Double) -> String {
    seconds < 90 ? "\(Int(seconds)) s" : "\(Int((seconds / 60).rounded())) min"
  }

  private static func complaints(about scenario: DrivePlan.Scenario, _ faults: [Driver.Result: Int]) -> [String] {
    let advice =
      switch scenario.url.map(Route.init(opening:)) {
      case nil: "Before iOS 17, the app must log its callbacks."
      case .universalLink?: "Safari may have opened it: check the app's associated domains."
      default: "If a prompt is in the way, restart the simulator. Another app may also have the scheme."
      }
    let sentences = [
      faults[.crashed].map { "the app crashed during \($0.counting("opening")), stored as incomplete." },
      faults[.neverActive].map {
        "the app never became active in \($0.counting("opening")), stored as incomplete. It crashed or hung, or needs a longer --timeout."
      },
      faults[.neverShown].map { "the log never showed \($0.counting("opening")). \(advice)" },
    ]
    return sentences.compactMap { $0.map { "\(scenario.name): \($0)" } }
  }
}
