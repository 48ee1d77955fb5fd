import LaunchModel
import LaunchOutput
import LaunchQuery

extension Command {
  static let report = Command(
    name: "report", summary: "Count and time launches by route, OS version and starting state.",
    discussion: """
      Percentiles are exact. The table leaves the background, incomplete, outliers and measure columns to its notes,
      and the other formats have them all. Every filter below is also a dimension to group by.
      """,
    flags: [.db, .by(default: "route,os_version,start_state"), .format(adding: ["html"]), .maxDuration]
      + Flag.filtering,
    examples: [
      "launchdb report", "launchdb report --by app_version --route push,widget --since 7d",
      "launchdb report --format html > launches.html",
    ]
  ) { arguments in
    let named = try arguments.groupingNames.map(LaunchDimension.init(typed:))
    let (dimensions, selection) = (named.isEmpty ? Report.defaultDimensions : named, try arguments.selection())
    guard arguments[.format]?.lowercased() == "html" else {
      try arguments.present { try Report(by: dimensions, of: selection, in: $0) }
      return .success
    }
    let overview = try arguments.reading { try Overview(around: Report(by: dimensions, of: selection, in: $0), in: $0) }
    try Terminal.write(overview.html)
    return .success
  }
}
