import LaunchIngest
import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchSimulator
import LaunchStore
import LaunchSystem

extension Flag {
  fileprivate static let simulator = Flag(
    name: "simulator", values: ["NAME|UDID"], help: "It is booted if need be. Default: the one that is booted.")
  fileprivate static let run = Flag(
    name: "run", values: ["TEXT"], help: "A label for these launches, such as the branch.")
  fileprivate static let dryRun = Flag(
    name: "dry-run", help: "Print the commands that change anything, and run none of them.")
  static let timeout = Flag(
    name: "timeout", values: ["TIME"], help: "How long a command or a launch may take. Default: 30s.")

  static let simulating = [simulator, run, property, db, format, timeout, dryRun] + redacting
}

/// What `watch` and `drive` share: from a bundle id to its log, and from the end of that to a report.
struct SimulatorSession {
  let app: InstalledApp
  private let arguments: Arguments
  private let format: Format
  private let stop: StopRequest

  var isDryRun: Bool { arguments.has(.dryRun) }

  init(_ arguments: Arguments) throws {
    self.arguments = arguments
    format = try arguments.format()
    stop = try StopRequest()
    WaitWatcher.shared.honour(stop, holdingInput: true)
    let simctl = try Simctl(timeout: (arguments.milliseconds(of: .timeout) ?? 30_000) / 1000, stop: stop)
    if arguments.has(.dryRun) { simctl.dryRun = { try? Terminal.write($0.forTerminal + "\n") } }
    let simulator = try Simulator(named: arguments[.simulator], using: simctl)
    try simulator.bootIfNeeded { Terminal.say([$0]) }
    app = try InstalledApp(arguments.operands[0], on: simulator)
  }

  /// Runs `body` on the app's log, and prints the report of what was stored, however that ends.
  func record(by dimensions: [LaunchDimension], _ body: (AppLog, LiveIngest) throws -> Void) throws -> ExitCode {
    var options = try arguments.inputOptions()
    app.describe(in: &options)
    let store = try Store(path: arguments.databasePath)
    defer { store.close() }
    let ingest = try LiveIngest(into: store, options: options)
    let log = try AppLog(of: app, into: ingest)
    let ending = Result { try body(log, ingest) }
    try log.finish()

    if ingest.launches.isEmpty {
      if case .failure(let error) = ending, !(error is CancellationError) { throw error }
      Terminal.say([ingest.summary.headline] + ingest.summary.notes)
    } else {
      let report = try arguments.reading { Report(by: dimensions, of: Array(ingest.launches.values), in: $0) }
      try Terminal.present(report, as: format)
      Terminal.say(
        ["Stored \(report.launches.counting("launch")) in \(arguments.databasePath)."] + ingest.summary.notes)
    }
    do { try ending.get() } catch is CancellationError { return .interrupted }
    return ingest.summary.reading.rejected > 0 ? .badInput : .success
  }
}
