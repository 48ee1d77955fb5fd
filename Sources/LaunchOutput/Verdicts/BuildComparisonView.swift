import LaunchModel
import LaunchQuery
import LaunchText

/// `ab`'s answer, which as Markdown is a pull request's comment.
package struct BuildComparisonView: Gate {
  package typealias Row = BuildComparison.Row

  package static let suiteName = "ab"
  package static let hasNotesInMarkdown = true

  private let rows: [Row]
  private let threshold: Double
  private let wasInterrupted: Bool
  private let buildChanges: [BuildContents.Change]

  package init(
    _ rows: [Row], threshold: Double, buildChanges: [BuildContents.Change] = [], wasInterrupted: Bool = false
  ) {
    self.buildChanges = buildChanges
    self.rows = rows
    self.threshold = threshold
    self.wasInterrupted = wasInterrupted
  }

  /// A scenario that neither build opens is a mistake in the job, and must not pass.
  package var hasFailed: Bool { rows.contains(where: fails) }
  package var isInconclusive: Bool { rows.contains { $0.verdict == .inconclusive } }

  private func fails(_ row: Row) -> Bool { row.verdict.isRegression || row.verdict == .skipped }

  /// Those that need attention, the worst first.
  private var news: [Row] {
    let rows = rows.filter { fails($0) || [.inconclusive, .faster, .new].contains($0.verdict) }
    return rows.sorted {
      (fails($0) ? 0 : 1, $0.verdict, -abs($0.figures.change?.fraction ?? 0)) < (
        fails($1) ? 0 : 1, $1.verdict, -abs($1.figures.change?.fraction ?? 0)
      )
    }
  }

  package var headline: String? {
    guard !hasFailed, !isInconclusive else {
      return news.first.map { ($0.verdict == .inconclusive ? "Inconclusive. " : "") + sentence(about: $0) }
    }
    let count = Set(rows.filter { $0.verdict != .new }.map(\.scenario)).count
    return
      "No slowdown: one of \(threshold.percent) is ruled out in \(count == 1 ? "the one scenario" : "all \(count.grouped) scenarios")."
  }

  /// `+3.1% ±6.0` for each scenario, to show the intervals narrowing.
  package var progress: String {
    rows.filter { !$0.isOfReady }.map { row in
      guard row.verdict == .inconclusive else { return row.verdict.rawValue }
      return row.figures.change.map {
        "\($0.fraction.signedPercent) ±\(min(($0.interval.upperBound - $0.interval.lowerBound) * 50, 999).fixed(0))"
      } ?? "…"
    }.joined(separator: " | ")
  }

  package var data: Table {
    Table(
      columns: ["scenario", "start_state", "pairs", "app", "route", "os_version", "device", "measure"]
        + Comparison.Figures.columns + ["build_changes"],
      rows: rows.map { row in
        let launch = row.example
        let labels: [String?] = [
          launch?.labels.app, launch?.kind.route.name, launch?.labels.osVersion, launch?.labels.device,
          row.isOfReady ? Phase.ready : launch?.kind.measure,
        ]
        var cells: [Value] = [
          .text(row.scenario.name), .text(row.scenario.startState.rawValue), .integer(row.figures.pairs ?? 0),
        ]
        cells += labels.map { Value($0) } + row.figures.cells
        return cells + [(row.verdict.isRegression ? buildChanges : []).value]
      })
  }

  package func readable(as format: Format, bold: Bool) -> String {
    var document = VerdictDocument(
      headline: headline ?? "", otherNews: news.dropFirst(hasFailed || isInconclusive ? 1 : 0).map(sentence))
    document.groups = Table(
      columns: ["scenario", "launch", "pairs", "ms", "change", "interval", "verdict"],
      rows: rows.map { row in
        let figures = row.figures
        let cells: [String?] = [
          row.scenario.name.shortened(to: 60), launch(of: row), figures.pairs?.grouped,
          "\(figures.base.value?.roughly ?? "-") → \(figures.head.value?.roughly ?? "-")",
          figures.change?.fraction.signedPercent,
          figures.change.flatMap { $0.interval.upperBound < 10 ? $0.signedBounds : nil },
          row.verdict.cell(failing: fails(row)),
        ]
        return cells.map { Value($0) }
      })
    document.groups.rightAligned = ["pairs", "ms", "change", "interval"]
    document.details = rows.filter { $0.figures.phases.count > 1 && !$0.isOfReady }.map {
      ("Phases of \(title(of: $0))", phases(of: $0))
    }
    if !buildChanges.isEmpty, rows.contains(where: \.verdict.isRegression) {
      document.clues = ["What changed in the build, which may or may not be the cause: \(buildChanges.phrase)."]
    }
    return document.text(as: format, bold: bold, notes: notes)
  }

  package var notes: [String] {
    let extents = Dictionary(grouping: rows, by: \.scenario.startState.rawValue).compactMap { state, rows in
      rows.compactMap(\.example?.kind.measure).first.map {
        "\(PlainWords.launches(from: state).capitalizedFirst) are timed \(PlainWords.extent(of: $0))."
      }
    }
    return (wasInterrupted ? ["The run was stopped early, and this is the verdict so far."] : []) + extents.sorted()
      + ["The builds ran in turn on one simulator. The limit is \(threshold.percent)."]
  }

  package var testCases: [TestCase] {
    rows.map { row in
      TestCase(
        name: title(of: row), outcome: fails(row) ? .failed : row.verdict == .inconclusive ? .skipped : .passed,
        message: "\(row.verdict.rawValue): \(sentence(about: row))")
    }
  }

  private func launch(of row: Row) -> String {
    PlainWords.launch(from: row.scenario.startState.rawValue) + (row.isOfReady ? ", to ready" : "")
  }
  private func title(of row: Row) -> String { "\(row.scenario.name.shortened(to: 80)), \(launch(of: row))" }

  private func sentence(about row: Row) -> String {
    let figures = row.figures
    if let reason = row.reason {
      return "\(title(of: row)): \(row.verdict == .broken ? "broken, since " : "")\(reason)"
    }
    if row.verdict == .broken {
      return "\(title(of: row)): broken, with \(figures.head.failures.phrase(upFrom: figures.base.failures))."
    }
    guard let change = figures.change, change.interval.upperBound < 10 || row.verdict != .inconclusive else {
      return
        "\(title(of: row)): \((figures.pairs ?? 0).counting("pair")) of blocks can rule nothing out. It takes about 18 launches a side."
    }
    guard row.verdict == .inconclusive else {
      return
        "\(title(of: row)): \(change.phrase) (\(change.bounds)), \(change.base.roughly) → \(change.head.roughly) ms.\(figures.causes.sentences)"
    }
    let more =
      row.launchesNeeded.map { "About \($0.grouped) more launches a side would decide it." }
      ?? "The head has more incomplete launches, which may be chance."
    return
      "\(title(of: row)): only a slowdown over \(max(change.interval.upperBound, 0).wholePercent) is ruled out. \(more)"
  }

  private func phases(of row: Row) -> Table {
    let causes = Set(row.figures.causes.map(\.phase))
    var table = Table(
      columns: ["phase", "base_ms", "head_ms", "change_ms", "cause"],
      rows: row.figures.phases.map { change in
        let growth = (change.head ?? 0) - (change.base ?? 0)
        let cells: [String?] = [
          PlainWords.phase(change.phase.name, kind: change.phase.kind).shortened(to: 60), change.base?.roughly,
          change.head?.roughly,
          (growth < 0 ? "-" : "+") + abs(growth).roughly, causes.contains(change.phase) ? "yes" : "",
        ]
        return cells.map { Value($0) }
      })
    table.rightAligned = ["base_ms", "head_ms", "change_ms"]
    return table
  }
}
