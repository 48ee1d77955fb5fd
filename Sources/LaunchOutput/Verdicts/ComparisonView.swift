import LaunchModel
import LaunchQuery
import LaunchText

/// `compare`, with its two sides as the user named them.
package struct ComparisonView: Gate {
  package static let suiteName = "compare"
  package static let hasNotesInMarkdown = true

  package let comparison: Comparison
  private let choice: RowChoice
  private let wording: ComparisonWording
  private let base: Side
  private let head: Side
  private var hasOnlyMedians: Bool { comparison.settings.percents == [50] }

  /// A side as the user named it.
  package struct Side {
    let pairs: [(name: String, value: String)]
    package let filter: Filter

    package init(_ pairs: [(String, String)], filter: Filter) {
      self.pairs = pairs
      self.filter = filter
    }

    /// With `latest` and `previous` spelled out, for one app or else for all.
    func pairs(of app: String?? = .none) -> [(name: String, value: String)] {
      let versions =
        filter.releases.map { releases in app.flatMap { releases[$0] } ?? Set(releases.values.joined()).sorted() } ?? []
      return pairs.map {
        LaunchDimension(named: $0) == .appVersion && !versions.isEmpty
          ? ($0, versions.joined(separator: ",")) : ($0, $1)
      }
    }
  }

  package init(_ comparison: Comparison, base: Side, head: Side, choice: RowChoice) {
    self.comparison = comparison
    self.choice = choice
    self.base = base
    self.head = head
    wording = ComparisonWording(comparison) { app in
      head.pairs(of: .some(app)).map {
        ($0.hasSuffix("!") ? "outside " : LaunchDimension(named: $0) == .day ? "on " : "in ") + $1
      }.joined(
        separator: " "
      ).shortened(to: 80)
    }
  }

  package var headline: String? { wording.headline }

  package var data: Table {
    func cells(_ values: [String?], _ figures: Comparison.Figures, overall: Comparison.Figures) -> [Value] {
      let effects = "[\(overall.effects.map(\.json).joined(separator: ","))]"
      return zip(values, comparison.dimensions).map { Value($0, of: $1) } + figures.cells + [
        Value(overall.change?.fraction), .text(overall.verdict.rawValue), figures.pairs.map(Value.integer) ?? .null,
        .json(effects, text: overall.effects.isEmpty ? "" : effects),
      ]
    }
    return Table(
      columns: comparison.dimensions.map(\.name) + Comparison.Figures.columns + [
        "overall_change", "overall_verdict", "pairs", "overall_effects",
      ],
      rows: choice.onlyOverall
        ? comparison.overall.map { cells($0.values, $0.figures, overall: $0.figures) }
        : comparison.rows.map { row in
          cells(row.values, row.figures, overall: row.pool.map { comparison.overall[$0].figures } ?? row.figures)
        })
  }

  private var overallRows: [VerdictRow<Comparison.Figures>] {
    (choice.onlyOverall ? comparison.overall : comparison.pooled).map(VerdictRow.overall)
  }
  private var groupRows: [VerdictRow<Comparison.Figures>] {
    choice.onlyOverall ? [] : comparison.rows.map(VerdictRow.group)
  }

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
    return document.text(as: format, bold: bold, notes: [sides] + notes)
  }

  package var testCases: [TestCase] {
    func testCase(_ row: VerdictRow<Comparison.Figures>, isOverall: Bool) -> TestCase {
      TestCase(
        name: "\(isOverall ? "overall " : "")\(wording.names.fullName(row.values)) p\(row.percent.short)",
        outcome: comparison.fails(row) ? .failed : row.change == nil ? .skipped : .passed,
        message: "\(row.verdict.rawValue): \(wording.line(about: row))")
    }
    let cases = overallRows.map { testCase($0, isOverall: true) } + groupRows.map { testCase($0, isOverall: false) }
    // A report with only skipped tests would show green.
    let lack = TestCase(name: "enough data", outcome: .failed, message: wording.headline)
    return cases + (comparison.hasComparedNothing ? [lack] : [])
  }

  package var notes: [String] {
    var notes = comparison.risenTails.prefix(3).map { values, tail in
      "\(wording.names.title(values)): p90 rose from \(tail.base.roughly) to \(tail.head.roughly) ms. "
        + "Fail on that with --percentile 50,90."
    }
    if comparison.isOneJobEach, !comparison.hasComparedNothing {
      notes.append(
        "Each side was made in one CI job, so this can't tell the code from the machine. "
          + "launchdb ab can: it runs both builds in turn.")
    }
    if comparison.hasInstalls, comparison.count(.slower, .broken) > 0 {
      notes.append("A single group can be a few people's, so only the overall rows decide.")
    }
    notes += leftOutNotes(debugged: comparison.debugged)
    for case (let name, let hint?) in [("base", comparison.hints.base), ("head", comparison.hints.head)] {
      notes.append("No timed launch matches --\(name).\(hint)")
    }
    if let pairing = comparison.settings.pairing, comparison.unpaired > 0 {
      notes.append("Left out, for being on one side only: \(comparison.unpaired.counting("value")) of \(pairing.name).")
    }
    if comparison.count(.missing) > 0, !comparison.hasInstalls, !comparison.settings.requiresAll {
      notes.append("Fail on missing groups with --require-all.")
    }
    notes += comparison.settings.percents.compactMap(aboutSkipped)
    let outliers = comparison.outliers
    if outliers.base + outliers.head > 0 {
      notes.append("Left out as outliers: \(outliers.base) of the base's launches and \(outliers.head) of the head's.")
    }
    return notes
  }

  private func aboutSkipped(for percent: Double) -> String? {
    let skipped = comparison.rows.count { $0.verdict == .skipped && $0.percent == percent }
    guard skipped > 0 else { return nil }
    let lack =
      comparison.settings.pairing == nil
      ? "\(PercentileRatio.fewestValues(for: percent)) timed launches on a side" : "\(PairedRatio.fewestPairs) pairs"
    return "Skipped \(skipped.counting("group")) with under \(lack)\(hasOnlyMedians ? "" : ", for p\(percent.short)")."
      + (comparison.pooled.isEmpty || percent != comparison.settings.percents[0]
        ? "" : " Those on both sides count overall.")
  }

  private var sides: String {
    let latest = comparison.settings.last.map { ", the latest \($0.grouped) of each group" } ?? ""
    let names = [base, head].map { $0.pairs().map { "\($0)=\($1)" }.joined(separator: " ") }
    return "Base: \(names[0])\(latest). Head: \(names[1]). The limit is \(comparison.settings.threshold.percent)."
  }

  private var nextCommand: [String]? {
    guard let worst = wording.worst, worst.verdict.isRegression else { return nil }
    let app = wording.names.value(of: .app, in: worst.values)
    let base = base.pairs(of: .some(app))
    let head = head.pairs(of: .some(app))
    let state = wording.names.value(of: .startState, in: worst.values).map { ["--start-state", $0] } ?? []
    let who =
      worst.effects.first.flatMap { effect in
        effect.who.dimension.map { [($0.name, effect.who.values.joined(separator: ","))] }
      } ?? []
    let picks = (head + who).flatMap { ["--where", "\($0)=\($1)"] } + state
    if worst.verdict == .broken { return ["list", "--outcome", "incomplete"] + picks }
    guard !worst.causes.isEmpty, worst.effects.isEmpty, base.map(\.name) == head.map(\.name), head.count == 1 else {
      return ["list", "--sort", "duration_ms"] + picks
    }
    return ["phases", "--by", head[0].name, "--where", "\(head[0].name)=\(base[0].value),\(head[0].value)"] + state
  }

  private func table(of rows: [VerdictRow<Comparison.Figures>], isOverall: Bool) -> Table {
    let isPaired = comparison.settings.pairing != nil
    let figures =
      (isOverall ? ["groups"] : []) + [isPaired ? "pairs" : "timed"]
      + (hasOnlyMedians ? ["p50_ms"] : ["percentile", "ms"])
      + ["change", "interval", "detectable"]
    var table = Table(
      columns: (isOverall ? ["overall"] : wording.names.columns) + figures + ["verdict"],
      rows: rows.map { row in
        let name: [String?] =
          if case .overall(let overall) = row { [wording.names.subject(row.values), overall.groups.grouped] } else {
            wording.names.cells(row.values)
          }
        let count = isPaired ? row.pairs?.grouped : "\(row.base.timed.grouped) → \(row.head.timed.grouped)"
        let cells: [String?] = [
          "\(row.base.value?.milliseconds ?? "-") → \(row.head.value?.milliseconds ?? "-")",
          row.change?.fraction.signedPercent, row.change?.signedBounds, row.change?.detectable.wholePercent,
          row.verdict.cell(failing: comparison.fails(row)),
        ]
        return (name + [count] + (hasOnlyMedians ? [] : [row.percent.short]) + cells).map { Value($0) }
      })
    table.rightAligned = Set(figures)
    return table
  }
}

extension Comparison.Figures {
  static let columns = [
    "base_count", "head_count", "base_p50_ms", "head_p50_ms", "change", "change_low", "change_high", "verdict",
    "causes", "percentile", "base_ms", "head_ms", "base_failed", "head_failed", "detectable",
  ]

  var cells: [Value] {
    [
      .integer(base.timed), .integer(head.timed), Value(base.median), Value(head.median), Value(change?.fraction),
      Value(change?.interval.lowerBound), Value(change?.interval.upperBound), .text(verdict.rawValue), causes.value,
      Int(exactly: percent).map(Value.integer) ?? .real(percent), Value(base.value?.tidied), Value(head.value?.tidied),
      .integer(base.failures.failed), .integer(head.failures.failed), Value(change?.detectable),
    ]
  }
}
