import LaunchIngest
import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchSimulator
import LaunchStore
import LaunchText

extension Command {
  static let watch = Command(
    name: "watch", summary: "Record an app's launches in a simulator while you open it by hand.",
    discussion: "Prints each launch as it happens, and at Ctrl-C the report. The app needn't log anything.",
    operands: .init(synopsis: "BUNDLE_ID", count: 1...1, completion: .nothing), flags: [.format] + Flag.simulating,
    examples: ["launchdb watch com.example.shop"]
  ) { arguments in
    let format = try arguments.format()
    let session = try SimulatorSession(arguments)
    let app = try session.installedApp(arguments.operands[0])
    guard let simulator = session.live else {
      (session.device as? DryRun)?.showLogCommand(for: app)
      return .success
    }
    session.warnIfDebug(app)
    let store = try Store(path: arguments.databasePath)
    defer { store.close() }
    let ingest = try LiveIngest(into: store, options: simulator.options(for: app, hasVersion: true))
    var progress = ProgressLine(awaitsLaunches: true)
    ingest.onLaunch = { launch in
      progress?.makeWayForLaunch()
      if format == .table {
        try? Terminal.write(launch.line(in: .utc) + "\n")
      } else {
        Terminal.say([launch.line(in: .utc)])
      }
    }
    simulator.onTick = { progress?.update(bytes: 0, lines: ingest.lines) }
    let ending = Result {
      try simulator.startLog(of: [app], take: ingest.take)
      Terminal.say(["Watching \(app.bundleID) on \(session.name). Open the app, and press Ctrl-C when done."])
      while true { try simulator.waitForLog(seconds: 1) }
    }
    try simulator.stopLog()
    try ingest.finish()
    progress?.clear()

    if !ingest.launches.isEmpty {
      let rules = try arguments.reading(\.totals.rules)
      try Terminal.present(
        Report(by: Report.defaultDimensions, of: Array(ingest.launches.values), rules: rules), as: format)
    }
    let stored = "Stored \(ingest.launches.count.counting("launch")) in \(arguments.databasePath)."
    Terminal.say([ingest.launches.isEmpty ? ingest.summary.headline : stored] + ingest.summary.notes)
    // Ctrl-C is how watching is meant to end.
    do { try ending.get() } catch is CancellationError {}
    return ingest.summary.reading.rejected > 0 ? .badInput : .success
  }
}
