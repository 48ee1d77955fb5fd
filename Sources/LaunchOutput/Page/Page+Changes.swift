import LaunchModel
import LaunchQuery

/// The top of the page: what changed, since when, and where the time goes.
extension Overview {
  var changes: String {
    let wording = TrendWording(trend)
    var items = wording.news.map { (kind: "slower", text: wording.sentence(about: $0)) }
    if let (day, comparison) = latestDay, items.isEmpty, comparison.hasFailed {
      items = [("slower", ComparisonWording(comparison, place: "on \(day)").headline)]
    }
    let skipped = trend.count(.skipped)
    let judged = trend.rows.count - skipped
    let calm = judged > 0 ? "Nothing has changed in \(judged.counting("group"))." : "There are too few days to tell."
    let caveats = [
      skipped > 0 ? "Not judged, for having under \(Trend.fewestPoints) days: \(skipped.counting("group"))." : nil

    ].compactMap { $0 }
    let list = items.prefix(8).map { "<li class=\"\($0.kind)\">\($0.text.asSentence)</li>" }
    return """
      <section class="card changes"><h2>What changed</h2>
      \(items.isEmpty ? "<p>\(calm)</p>" : "<ul>\(list.joined(separator: "\n"))</ul>")\
      \(remainder(items.count - list.count, "other change", see: "trend"))\
      \(caveats.isEmpty ? "" : "<p class=\"legend\">\(caveats.joined(separator: " "))</p>")</section>
      """
  }

  var trends: [String] {
    let names = TrendWording(trend).names
    let drawn = (trend.pooled + trend.rows.worstFirst).prefix(12)
    guard !drawn.isEmpty else { return [] }
    let cards = drawn.map { row in
      let latest = row.after ?? row.points.last?.milliseconds ?? 0
      let change =
        row.since == nil ? "" : " <b class=\"\(row.verdict.rawValue)\">\(row.change?.signedPercent ?? "")</b>"
      return card(
        "<span>\(names.title(row.values).forPage)</span><span class=\"number\">\(latest.roughly) ms\(change)</span>",
        Chart.trend(row, periods: trend.periods))
    }
    return [
      "<h2>Daily trend <span>Medians in ms. A dashed line is a new app version.</span></h2>",
      "<div class=\"trends\">\(cards.joined(separator: "\n"))</div>"
        + remainder(trend.rows.count - drawn.count, "smaller group", see: "trend"),
    ]
  }

  var waterfalls: [String] {
    // One span is only the duration over again.
    let groups = phases.groups.filter { $0.phases.count > 1 }.sorted { $0.launches > $1.launches }
    guard !groups.isEmpty else { return [] }
    let cards = groups.prefix(4).map { group in
      let longest = Set(group.phases.sorted { $0.p50 > $1.p50 }.prefix(16).map(\.phase))
      return card(
        "From \((group.values[0] ?? "").asStartState) <i>\((group.values[1] ?? "").forPage)</i>",
        Chart.waterfall(group.phases.filter { longest.contains($0.phase) })
          + remainder(group.phases.count - longest.count, "shorter phase", see: "phases"))
    }
    return ["<h2>Where the time goes <span>Medians</span></h2>", "<div class=\"pair\">\(cards.joined())</div>"]
  }

  var deadLinkList: [String] {
    guard !deadLinks.isEmpty else { return [] }
    let rows = deadLinks.prefix(15).map {
      "<tr><td class=\"wrap\">\($0.link.forPage)</td><td class=\"number\">\($0.launches.grouped)</td></tr>"
    }
    let table = scrollingTable(head: "<th>link with no handler</th><th class=\"number\">launches</th>", rows: rows)
    let more = remainder(deadLinks.count - rows.count, "other link", see: "report --by link,path --handled false")
    return ["<h2>Dead links</h2>", "<section class=\"card\">\(table)\(more)</section>"]
  }
}
