import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchSimulator

extension Flag {
  fileprivate static let maxRepeat = Flag(
    name: "max-repeat", values: ["COUNT"], help: "The most launches of a scenario on each side. Default: 100.")
  fileprivate static let maxTime = Flag(
    name: "max-time", values: ["TIME"], help: "The longest that it runs. Default: 30m.")
  fileprivate static let `repeat` = Flag(
    name: "repeat", values: ["COUNT"], help: "The fewest launches of a scenario on each side.")
  fileprivate static let warmUp = Flag(
    name: "warm-up", values: ["COUNT"], help: "Launches after each install that aren't counted. Default: 1.")
}

extension Command {
  static let ab = Command(
    name: "ab", summary: "Run two builds in turn on one simulator, and say whether the second is slower.",
    discussion: """
      The machine's speed and its drift cancel out, so this is the way to gate a pull request. Each scenario stops as
      soon as it is decided. Exits 1 if one is slower or broken, and else 2 if a limit left one inconclusive.
      """,
    operands: .init(synopsis: "BASE.app HEAD.app", count: 2...2),
    flags: [.url, .from(default: "cold"), .failOver, .maxRepeat, .maxTime, .repeat, .warmUp, .gateFormat]
      + Flag.driving,
    examples: ["launchdb ab main/Shop.app pr/Shop.app --url shop://cart --format markdown"]
  ) { arguments in
    let format = try arguments.gateFormat()
    let scenarios = try arguments.scenarios(defaultOrigins: [.cold])
    let builds = try arguments.operands.map { try AppBundle(at: $0) }
    try Alternation.requireAlike(builds[0], builds[1])
    var limits = Alternation.Limits()
    limits.launches = try arguments.count(of: .maxRepeat) ?? limits.launches
    limits.seconds = try arguments.milliseconds(of: .maxTime).map { $0 / 1000 } ?? limits.seconds
    limits.warmUps = try arguments.count(of: .warmUp, atLeast: 0) ?? limits.warmUps
    var comparison = BuildComparison(of: scenarios.map(\.storedName), threshold: try arguments.threshold() ?? 0.05)
    comparison.fewestLaunches = try arguments.count(of: .repeat) ?? 0

    let session = try SimulatorSession(arguments, shuttingDown: true)
    defer { session.device.restore() }
    if try !session.requireLeave(toRemove: builds[0].bundleID, arguments) {
      session.device.uninstallAtRestore(builds[0].bundleID)
    }
    let driving = try DrivingSession(builds[0], in: session, scenarios: scenarios, arguments: arguments)
    let alternation = Alternation(base: builds[0], head: builds[1], by: driving.driver, limits: limits)
    var intervals = ""
    alternation.onProgress = { driving.status = "At most \($1.asTimeLeft) left. \(intervals) (\($0))" }
    let error = driving.run {
      try driving.driver.begin(builds: builds, scenarios: scenarios)
      try alternation.run(scenarios) { scenario, pair in
        for opening in pair.base + pair.head where opening.problem?.isLaunch != false { try driving.store(opening) }
        defer { intervals = BuildComparisonView(comparison.rows(), threshold: comparison.threshold).progress }
        return comparison.add(pair, to: scenario) || session.live == nil
      }
    }

    if let error, driving.launches.isEmpty, !(error is CancellationError) { throw error }
    guard session.live != nil else { return .success }
    let rows = comparison.rows(atLimit: error == nil, explained: true)
    let contents = builds.map {
      BuildContents(bundles: $0.embeddedVersions, executable: $0.executable, executableBytes: $0.executableBytes)
    }
    let view = BuildComparisonView(
      rows, threshold: comparison.threshold, buildChanges: contents[1].changes(since: contents[0]),
      wasInterrupted: error != nil)
    try Terminal.present(gate: view, as: format)
    if let error { return try ExitCode(endedBy: error) }
    return view.hasFailed ? .failed : view.isInconclusive ? .tooLittleData : .success
  }
}

extension BuildComparison {
  /// Returns whether the scenario is decided.
  mutating func add(_ pair: Alternation.Pair, to scenario: Scenario) -> Bool {
    func block(_ openings: [Opening]) -> Block {
      let launches = openings.filter { $0.problem?.isLaunch != false }.compactMap(\.launch)
      return Block(
        launches: launches, obstacle: launches.isEmpty ? openings.first?.problem?.advice(for: scenario) : nil)
    }
    return add(base: block(pair.base), head: block(pair.head), to: scenario.storedName)
  }
}
