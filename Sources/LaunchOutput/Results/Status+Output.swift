import LaunchModel
import LaunchQuery
import LaunchText

extension Status: Presentable {
  package var data: Table {
    Table(
      columns: [
        "path", "launches", "events", "rejects", "rules", "first_launch", "last_launch", "size_bytes", "schema_version",
        "integrity", "histograms",
      ],
      rows: [
        [.text(path)] + [launches, events, rejects, rules].map(Value.integer)
          + [launchTimes?.lowerBound, launchTimes?.upperBound].map { Value($0?.text()) }
          + [.integer(Int(bytes)), .integer(schemaVersion), Value(integrity), .integer(payloads)]
      ])
  }

  package func readable(as format: Format, bold: Bool) -> String {
    factList(
      [
        ("database", path), ("launches", launches.grouped), ("events", events.grouped), ("rejects", rejects.grouped),
        ("histograms", payloads > 0 ? payloads.counting("MetricKit payload") : nil),
        ("rules", rules.grouped), ("first launch", launchTimes?.lowerBound.text()),
        ("last launch", launchTimes?.upperBound.text()), ("size", bytes.bytes),
        ("schema version", String(schemaVersion)),
        ("integrity", integrity),
      ], as: format)
  }

  private var integrity: String? { faults.map { $0.isEmpty ? "ok" : $0.joined(separator: "; ") } }
}
