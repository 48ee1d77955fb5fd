import LaunchModel
import LaunchQuery

extension Overview {
  /// One self-contained file: no script, and nothing from the network.
  package var html: String {
    let title = apps.isEmpty || apps.count > 3 ? "App launches" : apps.joined(separator: ", ") + " launches"
    let dates = days.map { $0.lowerBound == $0.upperBound ? $0.lowerBound : "\($0.lowerBound) to \($0.upperBound)" }
    let filters = report.selection.filter.conditions.keys.map(\.name).sorted()
    let subtitle = [
      dates.map { "\($0) (\(report.selection.filter.zone.name))" },
      filters.isEmpty ? nil : "filtered by " + filters.joined(separator: ", "),
    ]
    let sections =
      report.rows.isEmpty
      ? [notes] + metricKitSection
      : [
        [changes, figures], trends, waterfalls, deadLinkList,
        ["<h2>Routes</h2>", "<div class=\"pair\">\(routes)\(matrix)</div>"], charts, metricKitSection, [table],
      ].flatMap { $0 }
    return """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>\(title.asSentence)</title>
      <style>
      \(styleSheet)
      </style>
      </head>
      <body>
      <main>
      <header><h1>\(title.asSentence)</h1><p>\(subtitle.compactMap { $0?.forHTML }.joined(separator: " · "))</p></header>
      \(sections.joined(separator: "\n"))
      <footer>Made by launchdb. Percentiles of launches are exact, by linear interpolation.</footer>
      </main>
      </body>
      </html>

      """
  }

  private var routesByCount: [(name: String, launches: Int)] {
    counts.map { (name: $0.key, launches: $0.value.values.reduce(0, +)) }
      .sorted { ($1.launches, $0.name) < ($0.launches, $1.name) }.prefix(20).map { $0 }
  }

  private var figures: String {
    func figure(_ label: String, _ value: String, unit: String = "", _ caption: String) -> String {
      "<div class=\"card figure\"><span>\(label.forHTML)</span><b>\(value)<small>\(unit)</small></b><span>\(caption.asSentence)</span></div>"
    }
    let incomplete = report.total(\.incomplete)
    let cards =
      [figure("Launches", report.launches.grouped, "by \(counts.count.counting("route"))")]
      + timings.prefix(2).map {
        figure(
          "Median from \($0.startState.asStartState)", $0.overall.p50.milliseconds, unit: " ms",
          "p90 \($0.overall.p90.milliseconds) ms · \($0.overall.timed.grouped) timed · \($0.measure)")
      }
      + [
        figure(
          "Incomplete", incomplete.grouped,
          "\((Double(incomplete) / Double(report.launches)).share) never became active")
      ]
    return "<div class=\"figures\">\(cards.joined())</div>"
  }

  private var routes: String {
    let largest = Double(routesByCount.first?.launches ?? 1)
    let rows = routesByCount.map { name, launches in
      "<span>\(name.forPage)</span>\(Chart.bar(Double(launches) / largest))<span class=\"number\">\(launches.grouped) "
        + "<i>\((Double(launches) / Double(report.launches)).share.forHTML)</i></span>"
    }
    return card(
      "Launches by route",
      "<div class=\"rows\">\(rows.joined(separator: "\n"))</div>"
        + remainder(counts.count - rows.count, "rarer route", see: "report --by route"))
  }

  private var matrix: String {
    let states = StartState.allCases.map(\.rawValue).filter { state in counts.values.contains { $0[state] != nil } }
    let largest = Double(counts.values.flatMap(\.values).max() ?? 1)
    let rows = routesByCount.map { route, _ in
      let cells = states.map { state in
        guard let count = counts[route]?[state] else { return "<td class=\"number none\">–</td>" }
        let heat = 0.06 + 0.44 * (Double(count) / largest).squareRoot()
        return "<td class=\"number heat\" style=\"--heat:\(heat.fixed(2))\">\(count.grouped)</td>"
      }
      return "<tr><td>\(route.forPage)</td>\(cells.joined())</tr>"
    }
    let head =
      "<th>route</th>"
      + states.map { "<th class=\"number\">\($0.asStartState.replacingOccurrences(of: " (", with: "<br>("))</th>" }
      .joined()
    return card("Route by starting state", scrollingTable(head: head, rows: rows))
  }

  private var charts: [String] {
    // A handful of launches has no distribution worth drawing, unless that is all there is.
    let drawn = timings.prefix(max(2, timings.prefix(6).count { $0.overall.timed >= 5 }))
    let others = timings.dropFirst(drawn.count).reduce(0) { $0 + $1.overall.timed }
    let note =
      "<p class=\"legend\">Only in the table: \(others.counting("timed launch")) of other states and measures.</p>"
    let cards = drawn.map { timing in
      card(
        "From \(timing.startState.asStartState) <i>\(timing.measure.forPage)</i>",
        Chart.distributions(timing.byOSVersion.suffix(12)))
    }
    guard !cards.isEmpty else { return [] }
    return ["<h2>Duration by OS version</h2>", "<div class=\"pair\">\(cards.joined())</div>"]
      + (others > 0 ? [note] : [])
  }

  /// A group's values share one cell, which can wrap, so that its durations are on a phone's screen.
  private var table: String {
    let fewest = report.rows.map(\.launches).sorted(by: >).prefix(100).last ?? 0
    let shown = report.rows.filter { $0.launches >= fewest }.prefix(100)
    let rows = shown.map { row in
      let group = zip(report.dimensions, row.values).map { ($0 == .startState ? $1?.asStartState : $1)?.forPage ?? "–" }
      let durations = [row.p50, row.p90, row.p99].map {
        $0.map { $0.milliseconds + (row.measures.count > 1 ? "*" : "") } ?? "–"
      }
      let numbers =
        [row.launches.grouped] + durations + [row.timed, row.background, row.incomplete, row.outliers].map(\.grouped)
      return
        "<tr><td class=\"wrap\">\(group.joined(separator: " · "))</td>\(numbers.map { "<td class=\"number\">\($0)</td>" }.joined())"
        + "<td>\(row.measure?.forPage ?? "–")</td></tr>"
    }
    let numbers = ["launches", "p50_ms", "p90_ms", "p99_ms", "timed", "background", "incomplete", "outliers"]
    let head =
      "<th class=\"wrap\">\(report.dimensions.map(\.name.forPage).joined(separator: " · "))</th>"
      + numbers.map { "<th class=\"number\">\($0)</th>" }.joined() + "<th>measure</th>"
    let more = remainder(report.rows.count - shown.count, "smaller group", see: "report")
    return
      "<h2>All groups</h2>\n<section class=\"card\">\(scrollingTable(head: head, rows: rows))\(more)\(notes)</section>"
  }

  private var notes: String {
    "<ul class=\"notes\">" + report.notes.map { "<li>\($0.asSentence)</li>" }.joined() + "</ul>"
  }
}
