import LaunchModel
import LaunchQuery

extension Trend: Gate {
  package static let suiteName = "trend"
  package static let hasNotesInMarkdown = true

  var names: GroupNames { GroupNames(dimensions, of: rows.map(\.values)) }

  package var data: Table {
    Table(
      columns: dimensions.map(\.name) + ["points", "before_ms", "after_ms", "change", "since", "verdict", "causes"],
      rows: rows.map { row in
        zip(row.values, dimensions).map { Value($0, of: $1) } + [
          .integer(row.points.count), Value(row.before?.tidied), Value(row.after?.tidied), Value(row.change),
          Value(row.since.map { row.points[$0].period }), .text(row.verdict.rawValue), row.causes.value,
        ]
      })
  }

  package func readable(as format: Format, bold: Bool) -> String {
    let names = names
    let findings = changes.map { sentence(about: $0, names) }
    guard format == .markdown else {
      return terminalDocument(context: names.context, table: table { _ in true }, findings: findings, bold: bold)
    }
    return markdownDocument(
      headline: headline, paragraphs: [names.context], findings: findings, shown: table { $0 != .steady },
      folded: table { $0 == .steady }, notes: Array(notes.dropFirst()))
  }

  package var notes: [String] {
    var notes = [headline + "."] + (emptiness.map { [$0.explanation(in: zone)] } ?? [])
    if count(.skipped) < rows.count {
      notes.append(
        "A point is one \(period.name)'s median. A change counts if it is significant and over \(threshold.percent).")
    }
    if count(.skipped) > 0 {
      notes.append("Skipped \(count(.skipped).counting("group")) with under \(Self.fewestPoints) points.")
    }
    return notes
  }

  package var testCases: [TestCase] {
    let names = names
    return rows.map { row in
      TestCase(
        name: names.fullName(row.values),
        outcome: row.verdict == .slower ? .failed : row.verdict == .skipped ? .skipped : .passed,
        message: "\(row.verdict.rawValue): \(sentence(about: row, names))")
    }
  }

  /// The groups that moved, the most slowed first.
  var changes: [Row] { rows.filter { $0.since != nil }.sorted { $0.change ?? 0 > $1.change ?? 0 } }

  /// `push, cold, iOS 18.4: 705 → 808 ms (+14.6%) since 2026-03-14, in version 5.3.0. Remote Config: 92 → 201 ms.`
  func sentence(about row: Row, _ names: GroupNames) -> String {
    guard let before = row.before, let after = row.after, let change = row.change else {
      return "\(names.title(row.values)): only \(row.points.count.counting("point"))."
    }
    let when = row.since.map { index in
      let point = row.points[index]
      let version = period == .appVersion ? nil : point.version.map { ", \(row.isCreep ? "from" : "in") version \($0)" }
      return "\(row.isCreep ? ", creeping" : "") since \(point.period)\(version ?? "")"
    }
    return
      "\(names.title(row.values)): \(before.roughly) → \(after.roughly) ms (\(change.signedPercent))\(when ?? "").\(row.causes.sentences)"
  }

  private var headline: String {
    let judged = rows.count - count(.skipped)
    guard judged > 0 else { return "Too little data to find a trend" }
    let lead =
      count(.slower) > 0
      ? "Launches have got slower in \(count(.slower)) of \(judged.counting("group"))"
      : "No slowdown found in \(judged.counting("group"))"
    return lead + (count(.skipped) > 0 ? "; \(count(.skipped).counting("group")) skipped" : "")
  }

  private func table(of isWanted: (Verdict) -> Bool) -> Table {
    let names = names
    var table = Table(
      columns: names.columns + ["trend", "points", "p50_ms", "change", "since", "verdict"],
      rows: Verdict.allCases.filter(isWanted).flatMap { verdict in rows.filter { $0.verdict == verdict } }.map { row in
        let cells: [String?] = [
          Self.sparkline(row.points.map(\.median)), row.points.count.grouped,
          row.before.map { "\($0.milliseconds) → \(row.after?.milliseconds ?? "-")" }, row.change?.signedPercent,
          row.since.map { row.points[$0].period }, row.verdict == .slower ? "SLOWER" : row.verdict.rawValue,
        ]
        return (names.varying.map { row.values[$0] } + cells).map { Value($0) }
      })
    table.rightAligned = ["points", "p50_ms", "change"]
    return table
  }

  /// At most 30 marks. Its height is at least 30% of the lowest value, so that noise looks like noise.
  private static func sparkline(_ medians: [Double]) -> String {
    let count = min(medians.count, 30)
    let values = (0..<count).map { mark in
      let part = medians[medians.count * mark / count..<medians.count * (mark + 1) / count]
      return part.reduce(0) { $0 + $1 / Double(part.count) }
    }
    let lowest = values.min() ?? 0
    let height = max((values.max() ?? 0) - lowest, lowest * 0.3, 0.001)
    return String(values.map { Array("▁▂▃▄▅▆▇█")[min(Int(($0 - lowest) / height * 8), 7)] })
  }
}
