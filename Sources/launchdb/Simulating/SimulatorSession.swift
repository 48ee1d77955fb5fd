import LaunchHost
import LaunchIngest
import LaunchModel
import LaunchOutput
import LaunchSimulator
import LaunchSystem
import LaunchText

extension Flag {
  fileprivate static let simulator = Flag(
    name: "simulator", values: ["NAME|UDID"], help: "It is booted if need be. Default: the one that is booted.")
  fileprivate static let run = Flag(
    name: "run", values: ["TEXT"], help: "A label for these launches, such as the branch.")
  fileprivate static let dryRun = Flag(
    name: "dry-run", help: "Print the commands that change anything, and run none of them.")
  fileprivate static let timeout = Flag(
    name: "timeout", values: ["TIME"], help: "How long a command or a launch may take. Default: 30s.")
  fileprivate static let saveLog = Flag(
    name: "save-log", values: ["FILE"], help: "Keep the raw log, for ingest or a bug report.", completion: .files)

  static let simulating = [simulator, run, property, ready, saveLog, db, timeout, dryRun] + redacting
}

/// What `watch`, `drive` and `ab` share: a booted simulator, or with `--dry-run` one that only prints commands.
struct SimulatorSession {
  let device: any SimctlDevice
  let timeout: Double

  var name: String { device.simulator.name }
  var live: LiveSimulator? { device as? LiveSimulator }

  /// With `shuttingDown`, a simulator that had to be booted is shut down again at `restore`.
  init(_ arguments: Arguments, shuttingDown: Bool = false) throws {
    let options = try arguments.inputOptions()
    timeout = try (arguments.milliseconds(of: .timeout) ?? 30_000) / 1000
    let stop = try StopRequest()
    WaitWatcher.shared.honour(stop, holdingInput: true)
    let simulator = try Simulator(named: arguments[.simulator], using: Simctl(timeout: timeout, stop: stop))
    if arguments.has(.dryRun) {
      device = DryRun(simulator) { try? Terminal.write($0.forTerminal + "\n") }
    } else {
      device = LiveSimulator(
        simulator, options: options, savingLogTo: try arguments[.saveLog].map { try Descriptor(path: $0, .replace) })
      if !simulator.isBooted { Terminal.say(["Booting \(simulator.name)."]) }
    }
    try device.bootIfNeeded(untilRestored: shuttingDown)
  }

  func installedApp(_ bundleID: String) throws -> AppBundle {
    if let app = try device.installedApp(bundleID) { return app }
    if live == nil, !device.simulator.isBooted {
      return AppBundle(path: "", bundleID: bundleID, executable: "EXECUTABLE")
    }
    throw Failure(
      .unavailable,
      "\(bundleID) isn't installed on \(name). Give drive the path of a Release build's .app, or use xcrun simctl install."
    )
  }

  func warnIfDebug(_ app: AppBundle) {
    guard app.isDebug else { return }
    Terminal.say([
      "This is a Debug build, which starts more slowly than the one that users get. Build with -configuration Release."
    ])
  }
}
