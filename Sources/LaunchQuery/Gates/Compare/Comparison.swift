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

  package struct Figures: Sendable {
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
    /// For field data: what the verdict rests on, where that isn't a slowdown for everyone. The worst comes first.
    package var effects: [Effect] = []
    package var caveats: Caveats = []
  }

  package typealias Row = GroupRow<Figures>
  package typealias Overall = OverallRow<Figures>

  package let dimensions: [LaunchDimension]
  package let settings: Settings
  /// One for each group and percentile. Those of the time until `ready` come last.
  package var rows: [Row] = []
  /// One for each app, starting state, measure and percentile.
  package var overall: [Overall] = []
  package var outliers = (base: 0, head: 0)
  /// How many launches were left out for having a debugger attached.
  package var debugged = 0
  /// The groups whose p90 rose clearly, where that wasn't asked for and nothing else failed them.
  package var risenTails: [(values: [String?], change: Change)] = []
  /// Whether each side is a single CI job, so that nothing tells the code from the machine.
  package var isOneJobEach = false
  package var hasInstalls = false
  /// How many values of the pairing are on one side only.
  package var unpaired = 0
  /// For a side with no timed launch, a sentence about why, or nothing.
  package var hints: (base: String?, head: String?)

  /// How many groups have a row with one of these verdicts.
  package func count(_ verdicts: Verdict...) -> Int {
    Set(rows.filter { verdicts.contains($0.verdict) && !isOfReady($0.values) }.map(\.values)).count
  }

  package var comparedCount: Int { count(.broken, .slower, .faster, .withinLimit, .noChange) }
  /// The overall rows that say more than a group's own row does.
  package var pooled: [Overall] { overall.filter { $0.groups > 1 || hasInstalls || !$0.effects.isEmpty } }
  package var hasComparedNothing: Bool { comparedCount == 0 && pooled.allSatisfy { $0.verdict == .skipped } }

  package func fails(_ row: Row) -> Bool {
    (row.verdict.isRegression && !hasInstalls) || (row.verdict == .missing && settings.requiresAll)
  }

  private func isOfReady(_ values: [String?]) -> Bool {
    dimensions.firstIndex(of: .measure).flatMap { values[$0] }?.isUntilReady == true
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
      reading: Population.dimensions + settings.moreDimensions + [settings.pairing].compactMap { $0 },
      with: .sampledPhases, in: snapshot
    ).table()
    let before = table.rows(matching: base)
    let after = table.rows(matching: head)
    self.init(base: before, head: after, varying: Array(varying), settings: settings, in: table)

    func hint(about side: Filter, rows: LaunchTable.Rows) throws -> String? {
      guard !rows.contains(where: { table.milliseconds(of: $0) != nil }) else { return nil }
      guard rows.isEmpty else { return table.complaintAboutPhase.map { " " + $0 } ?? "" }
      guard side.releases == nil else {
        return
          " It takes two releases with \(ReleaseList.fewestLaunches) launches each. Or name the sides, as in --base run=main --head run=pr."
      }
      return try snapshot.suggestion(for: side) + snapshot.suggestion(for: selection.filter)
    }
    hints = (try hint(about: base, rows: before), try hint(about: head, rows: after))
  }

  init(
    base: LaunchTable.Rows, head: LaunchTable.Rows, varying: [LaunchDimension], settings: Settings,
    in table: LaunchTable
  ) {
    let population = Population(table)
    let sides = [base, head].map { varying.contains(.debugger) ? $0 : population.withoutDebugger($0) }
    let ready = population.untilReady.flatMap { ready in
      sides.allSatisfy { $0.contains { ready.table.milliseconds(of: $0) != nil } } && !varying.contains(.measure)
        ? ready : nil
    }
    func judge(_ population: Population) -> ComparisonJudge {
      ComparisonJudge(
        base: sides[0], head: sides[1], varying: varying, settings: settings, alphaShare: ready == nil ? 1 : 0.5,
        in: population)
    }
    self = judge(population).comparison
    if let ready { append(untilReady: judge(ready).comparisonOfTimes) }
    debugged = base.count + head.count - sides[0].count - sides[1].count
  }

  /// Adds the rows that could be judged, with a measure that ends at `ready`.
  private mutating func append(untilReady other: Comparison) {
    func renamed(_ values: [String?]) -> [String?] {
      zip(values, dimensions).map { $1 == .measure ? $0?.untilReady : $0 }
    }
    for (index, pool) in other.overall.enumerated() where pool.change != nil {
      rows += other.rows.filter { $0.pool == index && $0.change != nil }.map {
        Row(values: renamed($0.values), figures: $0.figures, pool: overall.count)
      }
      overall.append(Overall(values: renamed(pool.values), figures: pool.figures, groups: pool.groups))
    }
  }
}

extension String {
  /// For a measure: the one that begins where it does, and ends at `ready`.
  fileprivate var untilReady: String { contains("..") ? prefix { $0 != "." } + ".." + Phase.ready : Phase.ready }
  package var isUntilReady: Bool { self == Phase.ready || hasSuffix(".." + Phase.ready) }
}
