import LaunchOutput
import LaunchQuery

extension Command {
  static let phases = Command(
    name: "phases", summary: "Show where launches' time goes.",
    discussion: """
      A span is the time between two neighbouring markers, and a launch's spans add up to its duration. A step is work
      that the app named. Outliers are left out.
      """,
    flags: [.db, .by(default: "start_state,measure"), .format, .maxDuration] + Flag.filtering,
    examples: ["launchdb phases", "launchdb phases --start-state cold --by app_version"]
  ) { arguments in
    let dimensions = try arguments.dimensions(default: PhaseReport.defaultDimensions)
    let selection = try arguments.selection()
    try arguments.present { try PhaseReport(by: dimensions, of: selection, in: $0) }
    return .success
  }
}
