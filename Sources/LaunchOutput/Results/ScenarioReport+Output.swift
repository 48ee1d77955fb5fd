import LaunchModel
import LaunchQuery
import LaunchText

extension ScenarioReport: Presentable {
  /// `report`'s columns come first, in their order.
  package var data: Table {
    var table = report.data
    let place = report.dimensions.count - 1
    table.columns.remove(at: place)
    table.columns += ["scenario", "ready_p50_ms"]
    for index in table.rows.indices {
      let scenario = table.rows[index].remove(at: place)
      table.rows[index] += [scenario, Value(extras[index].ready?.tidied)]
    }
    return table
  }

  package var headline: String? {
    let timed = report.rows.filter { $0.p50 != nil }
    guard let first = timed.first,
      let slowest = timed.filter({ state(of: $0) == state(of: first) }).max(by: { $0.p50 ?? 0 < $1.p50 ?? 0 })
    else { return "No launch was timed." }
    let way = scenario(of: first) == "direct" ? "" : " by \(scenario(of: first))"
    let other =
      slowest.values == first.values ? "" : ", and \(slowest.p50?.roughly ?? "") ms by \(scenario(of: slowest))"
    return "A \(PlainWords.launch(from: state(of: first))) takes \(first.p50?.roughly ?? "") ms\(way)\(other)."
  }

  package func readable(as format: Format, bold: Bool) -> String {
    var document = VerdictDocument(headline: headline ?? "")
    document.groups = readableTable
    return document.text(as: format, bold: bold, notes: [])
  }

  var readableTable: Table {
    let hasReady = extras.contains { $0.ready != nil }
    let hasFailures = report.total(\.incomplete) > 0
    let figures =
      ["timed"] + (hasFailures ? ["incomplete"] : []) + ["p50_ms", "range_ms"] + (hasReady ? ["ready_ms"] : [])
    var table = Table(
      columns: ["scenario", "launch"] + figures,
      rows: zip(report.rows, extras).map { row, extra in
        let range = extra.range.map { "\($0.lowerBound.roughly) to \($0.upperBound.roughly)" }
        let cells: [String?] =
          [scenario(of: row), PlainWords.launch(from: state(of: row)), row.timed.grouped]
          + (hasFailures ? [row.incomplete.grouped] : [])
          + [row.p50?.milliseconds, range] + (hasReady ? [extra.ready?.milliseconds] : [])
        return cells.map { Value($0) }
      })
    table.rightAligned = Set(figures)
    return table
  }

  package var notes: [String] {
    Dictionary(grouping: report.rows, by: state).compactMap { state, rows in
      let extents = Set(rows.flatMap(\.measures)).sorted().map(PlainWords.extent)
      return extents.isEmpty
        ? nil : "\(PlainWords.launches(from: state).capitalizedFirst) are timed \(extents.joined(separator: ", or "))."
    }.sorted()
  }

  private func scenario(of row: Report.Row) -> String { (row.values.last ?? nil)?.shortened(to: 60) ?? "-" }
  private func state(of row: Report.Row) -> String? {
    report.dimensions.firstIndex(of: .startState).flatMap { row.values[$0] }
  }
}
