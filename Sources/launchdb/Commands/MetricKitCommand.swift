import LaunchModel
import LaunchOutput
import LaunchQuery

extension Command {
  static let metrickit = Command(
    name: "metrickit", summary: "Count and time the launches in MetricKit's histograms.",
    discussion: """
      Rows are always grouped by kind: first_draw, optimized_first_draw (prewarmed), resume and extended. Percentiles are
      approximate. Days are those of each phone's own clock.
      """,
    flags: [.db, .by(default: "app_version", adding: ["kind"]), .format, .maxDuration, .since, .until, .where]
      + LaunchDimension.named.filter(HistogramReport.knows).map(Flag.init),
    examples: ["launchdb metrickit", "launchdb metrickit --by os_major,device --since 30d"]
  ) { arguments in
    let names = arguments.groupingNames
    let dimensions =
      names.isEmpty
      ? HistogramReport.defaultDimensions
      : try names.filter { $0.lowercased() != "kind" }.map(LaunchDimension.init(typed:))
    let selection = try arguments.selection()
    try arguments.present { try HistogramReport(by: dimensions, of: selection, in: $0) }
    return .success
  }
}
