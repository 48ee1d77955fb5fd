import LaunchModel
import LaunchStore

/// Whether launches got slower or stopped finishing, judged only between launches that are alike.
package struct Comparison: Sendable {
  package struct Settings: Sendable {
    package var threshold = 0.05
    package var percents = [50.0]
    /// How many of the base's latest launches count in each group.
    package var last: Int?
    package var moreDimensions: [LaunchDimension] = []
    /// Whether a `missing` group fails.
    package var requiresAll = false

    package init() {}
  }

  /// From worst to least telling.
  package enum Verdict: String, CaseIterable, Sendable {
    /// Significantly more of its launches are incomplete or outliers.
    case broken
    /// Slower by more than the threshold, and significantly different from no change.
    case slower
    /// The base has enough timed launches, and the head has none.
    case missing
    case faster
    /// Significant, but no more than the threshold.
    case withinLimit = "within limit"
    /// Not significantly different from no change.
    case noChange = "no clear change"
    case skipped
  }

  package struct Side: Sendable {
    package let timed: Int
    package let median: Double?
    /// The row's percentile.
    package let value: Double?
    /// Of the group's launches that were to come to the screen, whatever their measure.
    package let failed: Int
    package let attempted: Int
  }

  package struct Row: Sendable {
    package let values: [String?]
    package let percent: Double
    package let base: Side
    package let head: Side
    /// Nil unless both sides have enough timed launches.
    package let ratio: PercentileRatio?
    package var verdict: Verdict
    package var causes: [Cause] = []
  }

  package let dimensions: [LaunchDimension]
  package let settings: Settings
  package var rows: [Row]
  /// Of each interval. Together they have 95%, by Bonferroni's correction.
  package let confidence: Double
  package let outliers: (base: Int, head: Int)
  /// The groups whose p90 rose clearly, where that wasn't asked for and nothing else failed them.
  package let risenTails: [(values: [String?], ratio: PercentileRatio)]
  package var suggestion = ""

  /// How many groups have a row with one of these verdicts.
  package func count(_ verdicts: Verdict...) -> Int {
    Set(rows.filter { verdicts.contains($0.verdict) }.map(\.values)).count
  }
  package var comparedCount: Int { count(.broken, .slower, .faster, .withinLimit, .noChange) }
  package var hasFailed: Bool { rows.contains(where: fails) }

  package func fails(_ row: Row) -> Bool {
    row.verdict == .broken || row.verdict == .slower || (row.verdict == .missing && settings.requiresAll)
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
    var (before, after) = (selection, selection)
    before.filter.narrow(to: base)
    after.filter.narrow(to: head)
    var likeness = Likeness(adding: settings.moreDimensions, varying: Array(varying))
    try likeness.splitTests(namedIn: [before, after], of: snapshot)

    let latest = try settings.last.map { try Self.latest($0, of: before, likeness: likeness, in: snapshot) }
    let sides = [
      try latest?.groups ?? likeness.groups(of: before, in: snapshot), try likeness.groups(of: after, in: snapshot),
    ]
    self.init(base: sides[0], head: sides[1], dimensions: likeness.dimensions, settings: settings)
    if let (empty, _) = zip([before, after], sides).first(where: { $1.isEmpty }) {
      suggestion = try snapshot.suggestion(for: empty.filter)
    }

    let slower = Set(rows.filter { $0.verdict == .slower }.map(\.values))
    guard !slower.isEmpty else { return }
    let phases = try [(before, latest?.keys), (after, nil)].map { side, keys in
      try snapshot.phases(of: side) { launch, reader -> [String?]? in
        let values = likeness.values(of: launch, using: &reader)
        return slower.contains(values) && keys?.contains(launch.key) != false ? values : nil
      }
    }
    for (index, row) in rows.enumerated() where row.verdict == .slower {
      guard let base = phases[0][row.values], let head = phases[1][row.values], let ratio = row.ratio else { continue }
      rows[index].causes = Cause.find(base: base, head: head, percent: row.percent, launch: (ratio.base, ratio.head))
    }
  }

  /// Launches with no duration count only while they are among the latest of any measure, or old crashes would linger.
  private static func latest(_ count: Int, of selection: Selection, likeness: Likeness, in snapshot: Snapshot) throws
    -> (groups: [LaunchGroup], keys: Set<EventKey>)
  {
    var groups: [[String?]: LaunchGroup] = [:]
    var families: [[String?]: Int] = [:]
    var keys: Set<EventKey> = []
    try snapshot.forEachLaunch(matching: selection.filter, newestFirst: true) { launch, reader in
      let values = likeness.values(of: launch, using: &reader)
      let family = Likeness.family(of: values, in: likeness.dimensions)
      let taken = launch.durationMilliseconds == nil ? families[family] : groups[values]?.launches
      guard taken ?? 0 < count else { return true }
      families[family, default: 0] += 1
      groups[values, default: LaunchGroup(values: values)].add(
        launch, longestMilliseconds: selection.longestMilliseconds)
      keys.insert(launch.key)
      return true
    }
    return (Array(groups.values), keys)
  }
}
