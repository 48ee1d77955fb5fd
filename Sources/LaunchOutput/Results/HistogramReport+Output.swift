import LaunchModel
import LaunchQuery
import LaunchText

extension HistogramReport: Presentable {
  private static let numbers = ["launches", "outliers", "p50_ms", "p90_ms", "p99_ms"]

  package var data: Table {
    table {
      [.integer($0.launches), .integer($0.outliers)] + $0.percentiles.map { $0.map { .real($0.tidied) } ?? .null }
    }
  }

  package func readable(as format: Format, bold: Bool) -> String {
    var table = table { row in
      [.text(row.launches.grouped), .text(row.outliers.grouped)] + row.percentiles.map { Value($0?.milliseconds) }
    }
    table.rightAligned = Set(Self.numbers)
    return table.text(as: format, bold: bold)
  }

  package var notes: [String] {
    guard hasPayloads else {
      return ["The database has no MetricKit payloads. Ingest the JSON of MXMetricPayload.jsonRepresentation()."]
    }
    guard !rows.isEmpty else { return ["No histogram matches the filters."] }
    return ["Percentiles are approximate: they are interpolated within MetricKit's buckets."]
      + (rows.contains { $0.kind == .extended }
        ? ["extended times the other kinds' launches again, so don't add it to them."] : [])
  }

  private func table(numbers: (Row) -> [Value]) -> Table {
    Table(
      columns: ["kind"] + dimensions.map(\.name) + Self.numbers,
      rows: rows.map { [.text($0.kind.rawValue)] + zip($0.values, dimensions).map { Value($0, of: $1) } + numbers($0) })
  }
}
