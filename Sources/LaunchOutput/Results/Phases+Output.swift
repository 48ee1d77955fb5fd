import LaunchModel
import LaunchQuery
import LaunchText

extension PhaseReport: Presentable {
  package var data: Table {
    Table(
      columns: dimensions.map(\.name) + ["kind", "phase", "launches", "p50_ms", "p90_ms"],
      rows: groups.flatMap { group in
        group.phases.map {
          zip(group.values, dimensions).map { Value($0, of: $1) } + [
            .text($0.phase.kind.rawValue), .text($0.phase.name), .integer($0.launches), .real($0.p50.tidied),
            .real($0.p90.tidied),
          ]
        }
      })
  }

  package func readable(as format: Format, bold: Bool) -> String {
    groups.map { group in
      let title = zip(dimensions, group.values).map {
        "\($0.name) \((format == .markdown ? $1?.hidden(ifSecretColumn: $0.name) : $1) ?? "-")"
      }.joined(separator: ", ")
      let end = group.phases.end
      var table = Table(
        columns: ["kind", "phase", "launches", "p50_ms", "p90_ms", "waterfall"],
        rows: group.phases.map { summary in
          let lead = String(repeating: "·", count: min(Int(max(summary.start, 0) / end * 24), 23))
          let bar = max(summary.p50 / end, 1e-9).bar(width: 24).prefix { $0 != " " }
          return [
            summary.phase.kind.rawValue, summary.phase.name, summary.launches.grouped, summary.p50.milliseconds,
            summary.p90.milliseconds, lead + bar,
          ].map(Value.text)
        })
      table.rightAligned = ["launches", "p50_ms", "p90_ms"]
      return (format == .markdown ? "### \(title.forMarkdown)\n\n" : title.forTerminal + "\n")
        + table.text(as: format, bold: bold)
    }.joined(separator: "\n")
  }

  package var notes: [String] {
    if let noResults { return [noResults.explanation(in: selection.filter.zone)] }
    var notes: [String] = []
    if groups.isEmpty, launches > outliers {
      notes.append(
        "No launch has phases. They come from timed callbacks, from LaunchDBKit's steps, or from an event's \"phases\"."
      )
    }
    if outliers > 0 { notes.append("\(outliers.counting("outlier")) \(selection.noteOnOutliers(thatAre: "left out"))") }
    return notes
  }
}

extension [PhaseSummary] {
  /// Where the last of them ends, which is the width of their waterfall.
  var end: Double {
    Swift.min(Swift.max(map { Swift.max($0.start, 0) + $0.p50 }.max() ?? 0, 0.001), .greatestFiniteMagnitude)
  }
}
