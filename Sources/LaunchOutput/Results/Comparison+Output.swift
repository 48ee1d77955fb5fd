import LaunchModel
import LaunchQuery

/// `compare`, with its two sides as the user named them.
package struct ComparisonView: Gate {
  package static let suiteName = "compare"
  package static let hasNotesInMarkdown = true

  package let comparison: Comparison
  private let sides: String
  private let names: GroupNames
  private var rows: [Comparison.Row] { comparison.rows }
  private var hasOnlyMedians: Bool { comparison.settings.percents == [50] }

  package init(_ comparison: Comparison, base: String, head: String) {
    self.comparison = comparison
    let latest = comparison.settings.last.map { ", the latest \($0.grouped) of each group" } ?? ""
    sides = "Base: \(base)\(latest). Head: \(head)."
    names = GroupNames(comparison.dimensions, of: comparison.rows.map(\.values))
  }

  package var data: Table {
    Table(
      columns: comparison.dimensions.map(\.name) + [
        "base_count", "head_count", "base_p50_ms", "head_p50_ms", "change", "change_low", "change_high", "verdict",
        "causes", "percentile", "base_ms", "head_ms", "base_failed", "head_failed",
      ],
      rows: rows.map { row in
        let ratio = row.ratio
        let numbers = [
          row.base.median, row.head.median, ratio?.change, ratio?.interval.lowerBound, ratio?.interval.upperBound,
        ]
        let added: [Value] = [
          row.causes.value, Int(exactly: row.percent).map(Value.integer) ?? .real(row.percent),
          Value(row.base.value?.tidied),
          Value(row.head.value?.tidied), .integer(row.base.failed), .integer(row.head.failed),
        ]
        return zip(row.values, comparison.dimensions).map { Value($0, of: $1) }
          + [.integer(row.base.timed), .integer(row.head.timed)] + numbers.map { Value($0) } + [
            .text(row.verdict.rawValue)
          ] + added
      })
  }

  package func readable(as format: Format, bold: Bool) -> String {
    guard format == .markdown else {
      return terminalDocument(context: names.context, table: table { _ in true }, findings: findings, bold: bold)
    }
    func isUnchanged(_ verdict: Comparison.Verdict) -> Bool { verdict == .withinLimit || verdict == .noChange }
    return markdownDocument(
      headline: headline, paragraphs: [sides + " " + names.context], findings: findings,
      shown: table { !isUnchanged($0) }, folded: table(of: isUnchanged), notes: caveats)
  }

  package var notes: [String] { [headline + "."] + caveats }

  package var testCases: [TestCase] {
    let cases = rows.map { row in
      TestCase(
        name: "\(names.fullName(row.values)) p\(row.percent.short)",
        outcome: comparison.fails(row) ? .failed : row.ratio == nil ? .skipped : .passed,
        message: "\(row.verdict.rawValue): \(sentence(about: row))")
    }
    // A report with only skipped tests would show green.
    return cases
      + (comparison.comparedCount == 0 ? [TestCase(name: "enough data", outcome: .failed, message: headline)] : [])
  }

  /// What needs attention, worst first.
  var findings: [String] {
    [Comparison.Verdict.broken, .slower, .missing].flatMap { verdict -> [String] in
      var said: Set<[String?]> = []
      return rows.filter { $0.verdict == verdict && (verdict == .slower || said.insert($0.values).inserted) }.map(
        sentence)
    }
  }

  private func sentence(about row: Comparison.Row) -> String {
    let title = names.title(row.values)
    switch row.verdict {
    case .broken:
      return "\(title): \(row.head.failed.grouped) of \(row.head.attempted.counting("launch")) incomplete or outliers, "
        + "up from \(row.base.failed.grouped) of \(row.base.attempted.grouped)."
    case .missing: return "\(title): no timed launch in the head, against \(row.base.timed.grouped) in the base."
    case .skipped: return "\(title): only \(row.base.timed.grouped) → \(row.head.timed.grouped) timed launches."
    default:
      let percentile = row.percent == 50 ? "" : "p\(row.percent.short) "
      return
        "\(title): \(percentile)\(row.base.value?.roughly ?? "-") → \(row.head.value?.roughly ?? "-") ms.\(row.causes.sentences)"
    }
  }

  private func table(of isWanted: (Comparison.Verdict) -> Bool) -> Table {
    let figures = ["timed"] + (hasOnlyMedians ? ["p50_ms"] : ["percentile", "ms"]) + ["change", "interval"]
    var table = Table(
      columns: names.columns + figures + ["verdict"],
      rows: Comparison.Verdict.allCases.filter(isWanted).flatMap { verdict in rows.filter { $0.verdict == verdict } }
        .map { row in
          let cells: [String?] = [
            "\(row.base.value?.milliseconds ?? "-") → \(row.head.value?.milliseconds ?? "-")",
            row.ratio?.change.signedPercent,
            row.ratio.map { "\($0.interval.lowerBound.signedPercent) to \($0.interval.upperBound.signedPercent)" },
            comparison.fails(row) ? row.verdict.rawValue.uppercased() : row.verdict.rawValue,
          ]
          let counts =
            ["\(row.base.timed.grouped) → \(row.head.timed.grouped)"] + (hasOnlyMedians ? [] : [row.percent.short])
          return (names.varying.map { row.values[$0] } + counts + cells).map { Value($0) }
        })
    table.rightAligned = Set(figures)
    return table
  }

  /// It never passes over what it couldn't compare without saying so.
  private var headline: String {
    let (broken, slower, missing) = (comparison.count(.broken), comparison.count(.slower), comparison.count(.missing))
    let groups = comparison.comparedCount.counting("group")
    let verdicts = [
      broken > 0 ? "broke in \(broken)" : nil, slower > 0 ? "got slower in \(slower)" : nil,
    ].compactMap { $0 }
    let lead =
      comparison.comparedCount == 0
      ? "Too little data to compare launches"
      : verdicts.isEmpty
        ? "No slowdown found in \(groups)" : "Launches \(verdicts.joined(separator: " and ")) of \(groups)"
    let (skipped, tails) = (comparison.count(.skipped), comparison.risenTails.count)
    let gaps = [
      missing > 0 ? "\(missing.counting("group")) missing from the head" : nil,
      tails > 0 ? "p90 rose in \(tails.counting("group"))" : nil,
      skipped > 0 && comparison.comparedCount > 0 ? "\(skipped.counting("group")) skipped" : nil,
    ]
    return ([lead] + gaps.compactMap { $0 }).joined(separator: "; ")
  }

  private var caveats: [String] {
    var notes = comparison.risenTails.map { values, tail in
      "\(names.title(values)): p90 rose from \(tail.base.roughly) to \(tail.head.roughly) ms. Fail on that with --percentile 50,90."
    }
    if comparison.comparedCount > 0 {
      notes.append(
        "A group fails when its \(hasOnlyMedians ? "median" : "percentile") is over \(comparison.settings.threshold.percent) slower and its "
          + "interval excludes zero, or when significantly more of its launches are incomplete or outliers. "
          + "Each interval has \(comparison.confidence.percent) confidence, which makes 95% for all of them together.")
    }
    for (name, side) in [("base", \Comparison.Row.base), ("head", \.head)]
    where rows.allSatisfy({ $0[keyPath: side].timed == 0 }) {
      notes.append("No timed launch matches --\(name).\(comparison.suggestion)")
    }
    if comparison.count(.missing) > 0, !comparison.settings.requiresAll {
      notes.append("Fail on missing groups with --require-all.")
    }
    for percent in comparison.settings.percents {
      let skipped = rows.count { $0.verdict == .skipped && $0.percent == percent }
      guard skipped > 0 else { continue }
      notes.append(
        "Skipped \(skipped.counting("group")) with under \(PercentileRatio.fewestValues(for: percent)) timed launches on a side"
          + (hasOnlyMedians ? "." : ", for p\(percent.short)."))
    }
    let outliers = comparison.outliers
    if outliers.base + outliers.head > 0 {
      notes.append("Left out as outliers: \(outliers.base) of the base's launches and \(outliers.head) of the head's.")
    }
    return notes
  }
}
