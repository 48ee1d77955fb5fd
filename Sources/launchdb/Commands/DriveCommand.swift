import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchSimulator
import LaunchSystem
import LaunchText

extension Flag {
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
      incomplete launch. Exits 1 if a scenario can't work, or if nothing was timed. Ctrl-C keeps what was measured.
      """,
    operands: .init(synopsis: "BUNDLE_ID|APP", count: 1...1),
    flags: [.url, .from(default: "cold,backgrounded"), .repeat, .warmUp, .format] + Flag.driving,
    examples: [
      "launchdb drive com.example.shop --url shop://cart",
      #"launchdb drive build/Shop.app --simulator "iPhone 16" --from cold,fresh --replace --run "$BRANCH""#,
    ]
  ) { arguments in
    let format = try arguments.format()
    let scenarios = try arguments.scenarios(defaultOrigins: [.cold, .backgrounded])
    guard !scenarios.contains(where: { $0.origin == .update }) else {
      throw Failure(.usage, "--from update needs two builds. Use launchdb ab OLD.app NEW.app --from update.")
    }
    let repeats = try arguments.count(of: .repeat) ?? 10
    let warmUps = try arguments.count(of: .warmUp, atLeast: 0) ?? 1
    let build = AppBundle.isPath(arguments.operands[0]) ? try AppBundle(at: arguments.operands[0]) : nil
    let isFresh = scenarios.contains { $0.origin == .fresh }
    guard build != nil || !isFresh else {
      throw Failure(.usage, "--from fresh installs the app again. Give the path of its .app.")
    }

    let session = try SimulatorSession(arguments)
    let app = try build ?? session.installedApp(arguments.operands[0])
    if isFresh { try session.requireLeave(toRemove: app.bundleID, arguments) }
    let driving = try DrivingSession(app, in: session, scenarios: scenarios, arguments: arguments)
    let rounds = Rounds(scenarios, by: driving.driver)
    driving.follow(rounds)
    let error = driving.run {
      try driving.driver.begin(builds: [app], scenarios: scenarios)
      if let build {
        try driving.driver.install(build, clean: arguments.has(.replace))
      } else {
        try driving.driver.setUp()
      }
      try rounds.run(repeats: repeats, warmUps: warmUps, store: driving.store)
    }

    let launches = Array(driving.launches.values)
    if !launches.isEmpty { try present(launches, of: scenarios, as: format, arguments) }
    Terminal.say(
      scenarios.flatMap { scenario in
        (rounds.problems[scenario] ?? [:]).map {
          "\(scenario.title), in \($1.counting("opening")): \($0.advice(for: scenario))"
        }.sorted()
      })
    if let error { return try ExitCode(endedBy: error) }
    guard session.live != nil else { return .success }
    let isTimed = launches.contains { $0.durationMilliseconds != nil }
    if !isTimed {
      Terminal.say([
        "Nothing was timed. Run it again with --save-log drive.log, and launchdb ingest drive.log says what the log lacks."
      ])
    }

    return driving.rejects > 0 ? .badInput : !rounds.dropped.isEmpty || !isTimed ? .failed : .success
  }

  private static func present(_ launches: [Launch], of scenarios: [Scenario], as format: Format, _ arguments: Arguments)
    throws
  {
    let routes = Set(scenarios.compactMap(\.url)).map(Route.init(opening:))
    let report = ScenarioReport(
      of: launches, by: Report.defaultDimensions + (Set(routes).count < routes.count ? [.link, .path] : []),
      order: scenarios.map(\.storedName), rules: try arguments.reading(\.totals.rules))
    try Terminal.present(report, as: format)
    let next = ["launchdb", "phases", "--by", "property.scenario,start_state"] + arguments.databaseFlags
    Terminal.say(["Stored \(launches.count.counting("launch")) in \(arguments.databasePath). Next: \(next.commandLine)"]
    )
  }
}

extension DrivingSession {
  fileprivate func follow(_ rounds: Rounds) {
    var start = steadySeconds()
    rounds.onProgress = { [unowned self] done, left, next in
      if done == 0 { start = steadySeconds() }
      let time = done == 0 ? "" : ", \(((steadySeconds() - start) / Double(done) * Double(left)).asTimeLeft) left"
      status =
        "▕\((Double(done) / Double(done + left)).bar(width: 16))▏ \(done)/\(done + left)\(time): \(next.prefix(36))"
    }
    rounds.onDrop = { [unowned self] in say("Dropped \($0.title): \($1.advice(for: $0))") }
  }
}
