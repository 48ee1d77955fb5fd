import LaunchModel
import LaunchQuery

extension Overview {
  var metricKitSection: [String] {
    guard let histograms, !histograms.rows.isEmpty else { return [] }
    // The rows of each kind are in the order of their versions, and the newest matter most.
    let shown = MetricKitPayload.Kind.allCases.flatMap { kind in histograms.rows.filter { $0.kind == kind }.suffix(8) }
    let rows = shown.map { row in
      let numbers = [row.launches.grouped] + row.percentiles.map { $0?.milliseconds ?? "–" } + [row.outliers.grouped]
      let group = [row.kind.rawValue.forPage] + row.values.map { $0?.forPage ?? "–" }
      return "<tr><td class=\"wrap\">\(group.joined(separator: " · "))</td>"
        + numbers.map { "<td class=\"number\">\($0)</td>" }.joined() + "</tr>"
    }
    let head =
      "<th class=\"wrap\">kind · app_version</th>"
      + ["launches", "p50_ms", "p90_ms", "p99_ms", "outliers"].map { "<th class=\"number\">\($0)</th>" }.joined()
    let more = remainder(histograms.rows.count - shown.count, "older group", see: "metrickit")
    let notes = histograms.notes.map { "<li>\($0.forHTML)</li>" }.joined()
    return [
      "<h2>MetricKit</h2>",
      "<section class=\"card\">\(scrollingTable(head: head, rows: rows))\(more)<ul class=\"notes\">\(notes)</ul></section>",
    ]
  }
}
