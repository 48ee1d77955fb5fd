import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchStore

extension Command {
  static let report = Command(
    name: "report", summary: "Count and time launches by route, OS version and starting state.",
    discussion: """
      Percentiles are exact. The table leaves the background, incomplete, outliers and measure columns to its notes,
      and the other formats have them all. Every filter below is also a dimension to group by, and so are query.NAME, an
      item of the URL's query, and property.NAME.
      """,
    flags: [
      .db, .by(default: "route,os_version,start_state"), .format(adding: ["html"]), .sort, .limit(default: "all"),
      .phase, .maxDuration,
    ]
      + Flag.filtering,
    examples: [
      "launchdb report", "launchdb report --by app_version --route push,widget --since 7d",
      "launchdb report --by path,query.utm_campaign --sort p90_ms --limit 10",
      "launchdb report --format html > launches.html",
    ]
  ) { arguments in
    let (dimensions, selection) = (
      try arguments.dimensions(default: Report.defaultDimensions), try arguments.selection()
    )
    let (order, limit) = (arguments[.sort].map(RowOrder.init), try arguments.count(of: .limit(default: "")))
    func report(in snapshot: Snapshot) throws -> Report {
      try Report(by: dimensions, of: selection, in: snapshot).arranged(by: order, limit: limit)
    }
    guard arguments[.format]?.lowercased() == "html" else {
      try arguments.present(report)
      return .success
    }
    let overview = try arguments.reading { try Overview(around: report(in: $0), in: $0) }
    try Terminal.write(overview.html)
    return .success
  }
}
