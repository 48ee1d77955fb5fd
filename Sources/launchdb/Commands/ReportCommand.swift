import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchStore
import LaunchText

extension Flag {
  fileprivate static let converts = Flag(
    name: "converts", values: ["NAME"], help: "Count the launches that this track event followed, such as Purchase.")
  fileprivate static let within = Flag(name: "within", values: ["TIME"], help: "How soon it must follow. Default: 30m.")
}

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
      .phase, .converts, .within, .failOver, .maxDuration,
    ]
      + Flag.filtering,
    examples: [
      "launchdb report", "launchdb report --by app_version --route push,widget --since 7d",
      "launchdb report --by path,query.utm_campaign --sort p90_ms --limit 10",
      "launchdb report --by query.utm_campaign --converts Purchase",
      "launchdb report --format html > launches.html",
    ]
  ) { arguments in
    let dimensions = try arguments.dimensions(default: Report.defaultDimensions)
    let selection = try arguments.selection()
    let order = arguments[.sort].map(RowOrder.init)
    let limit = try arguments.count(of: .limit(default: ""))
    guard arguments.has(.converts) || !arguments.has(.within) else {
      throw Failure(.usage, "--within needs --converts NAME.")
    }
    let minutes = try arguments.milliseconds(of: .within).map { $0 / 60_000 } ?? 30
    let goal = arguments[.converts].map { Conversions.Goal($0, withinMinutes: minutes) }
    guard arguments[.format]?.lowercased() == "html" else {
      try arguments.present {
        try Report(by: dimensions, of: selection, goal: goal, in: $0).arranged(by: order, limit: limit)
      }
      return .success
    }
    try arguments.answer { snapshot in
      var overview = try Overview(
        by: dimensions, of: selection, goal: goal, threshold: arguments.threshold() ?? Health.usualThreshold,
        in: snapshot)
      overview.report = try overview.report.arranged(by: order ?? RowOrder("launches"), limit: limit)
      return overview
    } show: {
      try Terminal.write($0.html)
    }
    return .success
  }
}
