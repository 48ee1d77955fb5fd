import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchSimulator

extension Command {
  static let watch = Command(
    name: "watch", summary: "Record an app's launches in a simulator while you open it by hand.",
    discussion: "Prints each launch as it happens, and at Ctrl-C the report. The app needn't log anything.",
    operands: .init(synopsis: "BUNDLE_ID", count: 1...1, completion: .nothing), flags: Flag.simulating,
    examples: ["launchdb watch com.example.shop"]
  ) { arguments in
    let session = try SimulatorSession(arguments)
    guard !session.isDryRun else {
      try Terminal.write(session.app.logCommandLine.forTerminal + "\n")
      return .success
    }
    let isForPrograms = try arguments.format() != .table
    let code = try session.record(by: Report.defaultDimensions) { log, ingest in
      var progress = ProgressLine(awaitsLaunches: true)
      defer { progress?.clear() }
      ingest.onLaunch = { launch in
        progress?.makeWayForLaunch()
        if isForPrograms {
          Terminal.say([launch.line(in: .utc)])
        } else {
          try? Terminal.write(launch.line(in: .utc) + "\n")
        }
      }
      log.onTick = { progress?.update(bytes: 0, lines: ingest.lines) }
      _ = try log.waitUntilFlowing()
      Terminal.say([
        "Watching \(session.app.bundleID) on \(session.app.simulator.name). Open the app, and press Ctrl-C when done."
      ])
      try log.wait(upTo: .infinity) { false }
    }
    // Ctrl-C is how watching is meant to end.
    return code == .interrupted ? .success : code
  }
}
