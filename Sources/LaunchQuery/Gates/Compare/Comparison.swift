import Foundation
import LaunchModel
import LaunchStore
import LaunchText

/// Whether launches got slower or stopped finishing, judged only between launches that are alike.
package struct Comparison: Sendable {
  package struct Settings: Sendable {
    package var threshold = 0.05
    package var percents = [50.0]
    /// How many of the base's latest launches count in each group.
    package var last: Int?
    package var moreDimensions: [LaunchDimension] = []
    package var pairing: LaunchDimension?
    /// Whether a `missing` group fails.
    package var requiresAll = false

    package init() {}
  }

  package struct Side: Sendable {
    package var timed = 0
    package var median: Double?
    /// The row's percentile.
    package var value: Double?
    /// Of the row's launches, whatever their measure.
    package var failures = Failures()
  }

  package struct Row: Sendable {
    package let values: [String?]
    package let percent: Double
    package var base = Side()
    package var head = Side()
    /// Nil unless both sides have enough timed launches.
    package var change: Change?
    package var verdict = Verdict.skipped
    package var causes: [PhaseChange] = []
    /// For a slower row: all its phases, side by side.
    package var phases: [PhaseChange] = []
    package var pairs: Int?
    /// For an overall row: how many groups it pools. With one, it is that group's row over again.
    package var groups = 1
    /// For a group: the index of its row in `overall`.
    package var pool: Int?
  }

  package let dimensions: [LaunchDimension]
  package let settings: Settings
  /// One for each group and percentile.
  package var rows: [Row] = []
  /// One for each app, starting state, measure and percentile. Its other values are nil.
  package var overall: [Row] = []
  package var outliers = (base: 0, head: 0)
  /// The groups whose p90 rose clearly, where that wasn't asked for and nothing else failed them.
  package var risenTails: [(values: [String?], change: Change)] = []
  /// Whether each side is a single sitting, so that nothing tells the code from the machine.
  package var isOneSittingEach = false
  /// Whether two versions were compared only on the days that they share, since something else slowed both.
  package var isOfSameDays = false
  /// How many values of the pairing are on one side only.
  package var unpaired = 0
  /// For a side with no timed launch, a sentence about why, or nothing.
  package var hints: (base: String?, head: String?)

  /// How many groups have a row with one of these verdicts.
  package func count(_ verdicts: Verdict...) -> Int {
    Set(rows.filter { verdicts.contains($0.verdict) }.map(\.values)).count
  }

  package var comparedCount: Int { count(.broken, .slower, .faster, .withinLimit, .noChange) }
  /// The overall rows that say more than a group's own row does.
  package var pooled: [Row] { overall.filter { $0.groups > 1 } }
  package var hasComparedNothing: Bool { comparedCount == 0 && pooled.allSatisfy { $0.verdict == .skipped } }
  package var hasFailed: Bool { (overall + rows).contains(where: fails) }

  package func fails(_ row: Row) -> Bool {
    row.verdict.isRegression || (row.verdict == .missing && settings.requiresAll)
  }
}

extension Comparison {
  package init(base: Filter, head: Filter, within selection: Selection, settings: Settings, in snapshot: Snapshot)
    throws
  {
    // A dimension that both sides pick alike only narrows them.
    let varying = Set(base.conditions.keys).union(head.conditions.keys).filter {
      base.conditions[$0] != head.conditions[$0]
    }
    guard !varying.isEmpty else { throw Failure(.usage, "--base and --head pick the same launches. Make them differ.") }
    let table = try Scan(
      of: selection, sides: [base, head],
      reading: Likeness.texts + settings.moreDimensions + [settings.pairing].compactMap { $0 }, with: .sampledPhases,
      in: snapshot
    ).table()
    let before = table.rows(matching: base)
    let after = table.rows(matching: head)
    self.init(base: before, head: after, varying: Array(varying), settings: settings, in: table)

    func hint(about side: Filter, rows: LaunchTable.Rows) throws -> String? {
      guard !rows.contains(where: { table.milliseconds(of: $0) != nil }) else { return nil }
      guard rows.isEmpty else { return table.complaintAboutPhase.map { " " + $0 } ?? "" }
      return try snapshot.suggestion(for: side) + snapshot.suggestion(for: selection.filter)
    }
    hints = (try hint(about: base, rows: before), try hint(about: head, rows: after))
  }

  init(
    base: LaunchTable.Rows, head: LaunchTable.Rows, varying: [LaunchDimension], settings: Settings,
    in table: LaunchTable
  ) {
    self = ComparisonJudge(base: base, head: head, varying: varying, settings: settings, in: table).comparison
  }
}
