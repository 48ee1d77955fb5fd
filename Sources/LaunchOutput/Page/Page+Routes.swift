import LaunchModel
import LaunchQuery
import LaunchText

/// How the app is opened.
extension Overview {
  private static let mostRows = 10

  var routeCard: String {
    let rows = commonest(in: routes)
    guard !rows.isEmpty else { return "" }
    let hasFailures = startsByRoute.values.contains { $0.failures.failed > 0 }
    let table = HTMLTable(
      columns: ["Route", "Launches", "Share", "p50", "p90", "Never finished"],
      rows: rows.map { row in
        let starts = startsByRoute[row.values[0]]
        return [
          routeName(of: row), row.launches.grouped, share(of: row), starts?.p50?.inMilliseconds,
          starts?.p90?.inMilliseconds,
          hasFailures && starts?.failures.attempted ?? 0 > 0 ? starts?.failures.rate.rate : nil,
        ]
      })
    let isTimed = startsByRoute.values.contains { $0.timed > 0 }
    return card(
      "Routes", caption: isTimed ? "Speed and failures\(ofMainApp): " + timingCaption.lowercasedFirst : "",
      table.html + remainder(routes.rows.count - rows.count, "rarer route", see: "report --by route"))
  }

  /// Folded away.
  var campaignCard: String {
    func table(_ title: String, of report: Report, name: (Report.Row) -> String) -> String {
      let rows = commonest(in: report).map {
        [name($0), $0.launches.grouped, share(of: $0), $0.conversion?.rate?.rate]
      }
      return rows.isEmpty ? "" : HTMLTable(columns: [title, "Launches", "Share", "Converted"], rows: rows).html
    }
    let byCampaign = table("Campaign", of: campaigns) { ($0.values[0] ?? "").forPage }
    let byRoute = routes.conversions == nil ? "" : table("Route", of: routes, name: routeName)
    guard !byCampaign.isEmpty || !byRoute.isEmpty else { return "" }
    let caption = routes.conversions.map {
      $0.complaint ?? "Converted: \($0.goal.name) followed within \($0.goal.minutes.short) minutes."
    }
    let title = byRoute.isEmpty ? "Campaigns" : byCampaign.isEmpty ? "Conversion" : "Campaigns and conversion"
    return "<details class=\"card\"><summary>\(title)</summary>"
      + (caption.map { "<p class=\"caption\">\($0.asSentence)</p>" } ?? "") + byCampaign
      + remainder(campaigns.rows.count - Self.mostRows, "rarer campaign", see: "report --by query.utm_campaign")
      + byRoute + "</details>"
  }

  var deadLinkCard: String {
    guard !deadLinks.isEmpty else { return "" }
    let table = HTMLTable(
      columns: ["Link", "Launches", "Paths"],
      rows: deadLinks.prefix(Self.mostRows).map { [$0.name.forPage, $0.launches.grouped, $0.paths.grouped] })
    return card(
      "Unhandled links", caption: "They opened the app, which had no handler for them.",
      table.html
        + remainder(deadLinks.count - table.rows.count, "rarer link", see: "report --by link,path --handled false"))
  }

  /// The report that was asked for, folded away. A group's values share one cell, which can wrap on a phone.
  var allGroups: String {
    guard !report.rows.isEmpty else { return "" }
    let table = HTMLTable(
      columns: [
        report.dimensions.map(\.name.forPage).joined(separator: " · "), "Launches", "Median", "p90", "p99",
        "Incomplete", "Timed",
      ],
      rows: report.rows.prefix(100).map { row in
        let values = zip(report.dimensions, row.values).map { dimension, value in
          dimension == .install
            ? "an install"
            : dimension == .startState
              ? PlainWords.launch(from: value) : value?.hidden(ifSecretColumn: dimension.name).forPage ?? "–"
        }
        let timing = row.measures.count > 1 ? "in several ways" : row.measure.map(PlainWords.end)
        return [values.joined(separator: " · "), row.launches.grouped]
          + [row.p50, row.p90, row.p99].map { $0?.inMilliseconds } + [row.incomplete.grouped, timing?.forPage]
      })
    return "<details class=\"card\"><summary>All \(report.allRows.count.counting("group"))</summary>\(table.html)"
      + remainder(report.allRows.count - table.rows.count, "other group", see: "report") + "</details>"
  }

  /// None where every launch is a scenario's, since those have a table of their own.
  private func commonest(in report: Report) -> [Report.Row] {
    scenarios?.report.launches == self.report.launches
      ? [] : Array(report.rows.sorted { $0.launches > $1.launches }.prefix(Self.mostRows))
  }

  private func routeName(of row: Report.Row) -> String {
    let name = row.values[0] ?? ""
    return (Route.listed.contains { $0.name == name } ? PlainWords.route(name).capitalizedFirst : name).forPage
  }

  private func share(of row: Report.Row) -> String { (Double(row.launches) / Double(report.launches)).share.forHTML }
}
