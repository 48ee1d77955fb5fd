import LaunchModel
import LaunchQuery
import LaunchText

/// How the app is opened.
extension Overview {
  private static let mostRows = 10

  var routeCard: String {
    let names = ["direct": "Icon or app switcher", "url_scheme": "URL scheme", "in_app_link": "Link inside the app"]
    return countsCard("Routes", of: routes, noun: "route", see: "report --by route") { route in
      names[route]
        ?? (Route.listed.contains { $0.name == route }
          ? String(route.map { $0 == "_" ? " " : $0 }).capitalizedFirst : route)
    }
  }

  var campaignCard: String {
    countsCard("Campaigns", of: campaigns, noun: "campaign", see: "report --by query.utm_campaign") { $0 }
  }

  var deadLinkCard: String {
    guard !deadLinks.isEmpty else { return "" }
    let table = HTMLTable(
      columns: ["Link", "Launches", "Paths"],
      rows: deadLinks.prefix(Self.mostRows).map { [$0.name.forPage, $0.launches.grouped, $0.paths.grouped] })
    return card(
      "Dead links", caption: "They opened the app, which had no handler for them.",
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
          dimension == .startState
            ? PlainWords.launch(from: value) : value?.hidden(ifSecretColumn: dimension.name).forPage ?? "–"
        }
        let timing = row.measures.count > 1 ? "in several ways" : row.measure.map(PlainWords.end)
        return [values.joined(separator: " · "), row.launches.grouped]
          + [row.p50, row.p90, row.p99].map { $0?.inMilliseconds } + [row.incomplete.grouped, timing?.forPage]
      })
    return "<details class=\"card\"><summary>All \(report.allRows.count.counting("group"))</summary>\(table.html)"
      + remainder(report.allRows.count - table.rows.count, "other group", see: "report") + "</details>"
  }

  private func countsCard(
    _ title: String, of report: Report, noun: String, see command: String, name: (String) -> String
  ) -> String {
    guard !report.rows.isEmpty, scenarios?.report.launches != self.report.launches else { return "" }
    let rows = report.rows.sorted { $0.launches > $1.launches }.prefix(Self.mostRows).map { row in
      [
        name(row.values[0] ?? "").forPage, row.launches.grouped,
        (Double(row.launches) / Double(self.report.launches)).share.forHTML, row.conversion?.rate?.rate,
      ]
    }
    let caption = report.conversions.map {
      $0.complaint ?? "Converted: \($0.goal.name) followed within \($0.goal.minutes.short) minutes."
    }
    return card(
      title, caption: caption?.asSentence ?? "",
      HTMLTable(columns: [noun.capitalizedFirst, "Launches", "Share", "Converted"], rows: rows).html
        + remainder(report.rows.count - rows.count, "rarer " + noun, see: command))
  }
}
