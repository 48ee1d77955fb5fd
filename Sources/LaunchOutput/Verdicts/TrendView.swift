import LaunchModel
import LaunchQuery
import LaunchText

/// `trend`, with the rows that the user chose.
package struct TrendView: Gate {
  package static let suiteName = "trend"
  package static let hasNotesInMarkdown = true

  package let trend: Trend
  private let choice: RowChoice
  private let wording: TrendWording

  package init(_ trend: Trend, choice: RowChoice) {
    self.trend = trend
    self.choice = choice
    wording = TrendWording(trend)
  }

  package var headline: String? { wording.headline }

  package var data: Table {
    let figures = ["points", "before_ms", "after_ms", "change", "since", "verdict", "causes", "steps"]
    return Table(
      columns: trend.dimensions.map(\.name) + figures + ["overall_change", "overall_verdict"],
      rows: (choice.onlyOverall ? overallRows : groupRows).map { row in
        let overall =
          if case .group(let group) = row, let pool = group.pool { trend.overall[pool].figures } else { row.figures }
        return zip(row.values, trend.dimensions).map { Value($0, of: $1) } + [
          .integer(row.points.count), Value(row.before?.tidied), Value(row.after?.tidied), Value(row.change),
          Value(row.since.map { trend.periods[$0] }), .text(row.verdict.rawValue), row.causes.value,
          steps(of: row.figures),
          Value(overall.change), .text(overall.verdict.rawValue),
        ]
      })
  }

  private var overallRows: [VerdictRow<Trend.Figures>] {
    (choice.onlyOverall ? trend.overall : trend.pooled).map(VerdictRow.overall)
  }
  private var groupRows: [VerdictRow<Trend.Figures>] { choice.onlyOverall ? [] : trend.rows.map(VerdictRow.group) }

  package func readable(as format: Format, bold: Bool) -> String {
    let groups = groupRows.worstFirst()
    let shown = choice.everyGroup ? groups : Array(groups.prefix(VerdictDocument.mostGroups))
    var document = VerdictDocument(headline: wording.headline, otherNews: wording.otherNews)
    document.overall = table(of: overallRows.worstFirst(), isOverall: true)
    document.groups = table(of: shown, isOverall: false)
    document.firstQuiet = shown.firstIndex { $0.verdict > .faster } ?? .max
    document.unshown = groups.count - shown.count
    document.context = choice.onlyOverall ? "" : wording.names.context
    document.nextCommand = nextCommand.map { ["launchdb"] + $0 + choice.commandFlags }
    return document.text(as: format, bold: bold, notes: notes)
  }

  package var notes: [String] {
    var notes = [trend.noResults?.explanation(in: trend.zone), trend.complaintAboutPhase].compactMap { $0 }
    if trend.count(.skipped) < trend.rows.count {
      notes.append(
        "A point is one \(trend.settings.period.name). A change counts if it is clear and over \(trend.settings.threshold.percent)."
      )
    }
    if trend.count(.skipped) > 0 {
      notes.append("Skipped \(trend.count(.skipped).counting("group")) with under \(Trend.fewestPoints) points.")
    }
    return notes + leftOutNotes(debugged: trend.leftOut.debugged, misdated: trend.leftOut.misdated)
  }

  package var testCases: [TestCase] {
    func testCase(_ row: VerdictRow<Trend.Figures>, isOverall: Bool) -> TestCase {
      TestCase(
        name: (isOverall ? "overall " : "") + wording.names.fullName(row.values),
        outcome: trend.fails(row) ? .failed : row.verdict == .skipped ? .skipped : .passed,
        message: "\(row.verdict.rawValue): \(wording.sentence(about: row))")
    }
    return overallRows.map { testCase($0, isOverall: true) } + groupRows.map { testCase($0, isOverall: false) }
  }

  private func steps(of row: Trend.Figures) -> Value {
    let objects = row.steps.map { step in
      JSONObjectWriter {
        $0.add("since", trend.periods[step.since])
        $0.add("before_ms", json: step.before.tidied.json)
        $0.add("after_ms", json: step.after.tidied.json)
      }.text
    }
    let words = row.steps.map { "\(trend.periods[$0.since]): \($0.before.milliseconds) → \($0.after.milliseconds) ms" }
    return .json("[\(objects.joined(separator: ","))]", text: words.joined(separator: "; "))
  }

  private var nextCommand: [String]? {
    guard let worst = wording.worst, let since = worst.since, since > 0 else { return nil }
    if worst.verdict == .broken { return ["list", "--outcome", "incomplete"] }
    if case .versions = worst.blame { return ["phases", "--by", "app_version,start_state"] }
    let name = trend.settings.period.name
    guard [.day, .week].contains(trend.settings.period), let first = trend.periods.first, let last = trend.periods.last
    else {
      return ["compare", "--base", "\(name)=\(trend.periods[since - 1])", "--head", "\(name)=\(trend.periods[since])"]
    }
    let start = worst.steps.last { $0.since < since }.map { trend.periods[$0.since] } ?? first
    return [
      "compare", "--base", "\(name)=\(start)..\(trend.periods[since - 1])", "--head",
      "\(name)=\(trend.periods[since])..\(last)",
    ]
  }

  private func table(of rows: [VerdictRow<Trend.Figures>], isOverall: Bool) -> Table {
    var table = Table(
      columns: (isOverall ? ["overall"] : wording.names.columns) + [
        "trend", "points", "p50_ms", "change", "since", "verdict",
      ],
      rows: rows.map { row in
        let cells: [String?] = [
          Self.sparkline(row.points.map(\.milliseconds)), row.points.count.grouped,
          row.before.map { "\($0.milliseconds) → \(row.after?.milliseconds ?? "-")" }, row.change?.signedPercent,
          row.since.map { trend.periods[$0].shortened(to: 40) }, row.verdict.cell(failing: trend.fails(row)),
        ]
        return ((isOverall ? [wording.names.subject(row.values)] : wording.names.cells(row.values)) + cells).map {
          Value($0)
        }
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
