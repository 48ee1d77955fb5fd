import LaunchModel
import LaunchStore

/// Whether each group's launches have moved over time. A point is one period's median, since a whole night on a CI
/// machine can be slow.
package struct Trend: Sendable {
  package enum Verdict: String, CaseIterable, Sendable { case slower, faster, steady, skipped }

  package struct Point: Sendable {
    package let period: String
    package let median: Double
    package let timed: Int
    /// The app version of most of its launches.
    package var version: String?
  }

  package struct Row: Sendable {
    package let values: [String?]
    package let points: [Point]
    package var before: Double?
    package var after: Double?
    /// The index of the first point at the new level.
    package var since: Int?
    package var isCreep = false
    package var verdict = Verdict.skipped
    package var causes: [Cause] = []
    fileprivate var levels: [Range<Int>] = []

    package var change: Double? { before.flatMap { before in after.map { max($0, 0.001) / max(before, 0.001) - 1 } } }
  }

  package static let periods: [LaunchDimension] = [.day, .week, .appVersion, .run]
  package static let fewestPoints = SeriesFit.fewestPoints

  package let dimensions: [LaunchDimension]
  package let period: LaunchDimension
  package let threshold: Double
  package private(set) var rows: [Row]
  package private(set) var emptiness: Emptiness?
  package private(set) var zone = Zone.utc
  /// The periods that are days and have launches, timed or not.
  private(set) var days: Set<Day> = []

  package func count(_ verdict: Verdict) -> Int { rows.count { $0.verdict == verdict } }

  package init(
    by more: [LaunchDimension] = [], every period: LaunchDimension = .day, threshold: Double = 0.05,
    of selection: Selection,
    in snapshot: Snapshot
  ) throws {
    var likeness = Likeness(adding: more, varying: [period])
    try likeness.splitTests(namedIn: [selection], of: snapshot)
    let groups = try likeness.groups(of: selection, and: [period, .appVersion], in: snapshot)
    let order = period == .run ? try Self.orderOfRuns(in: selection, snapshot) : [:]
    let timed = groups.filter { $0.timed > 0 && $0.values[$0.values.count - 2] != nil }
    let series = Dictionary(grouping: timed) { Array($0.values.dropLast(2)) }.mapValues { groups in
      Dictionary(grouping: groups) { $0.values[$0.values.count - 2] ?? "" }.map { period, versions in
        var sample = Sample(versions.flatMap(\.durations))
        let usual = versions.sorted { precedes($0.values, $1.values) }.max { $0.timed < $1.timed }
        return Point(
          period: period, median: sample.percentile(50) ?? 0, timed: sample.count, version: usual?.values.last ?? nil)
      }.sorted {
        order[$0.period] == order[$1.period]
          ? Version.precedes($0.period, $1.period) : order[$0.period] ?? 0 < order[$1.period] ?? 0
      }
    }
    self.init(series: series, dimensions: likeness.dimensions, period: period, threshold: threshold)
    zone = selection.filter.zone
    days = Set(groups.compactMap { $0.values[$0.values.count - 2].flatMap { Day($0) } })
    emptiness = groups.isEmpty ? try Emptiness(of: snapshot, filter: selection.filter) : nil
    if count(.slower) > 0 { try findCauses(of: selection, likeness: likeness, in: snapshot) }
  }

  init(series: [[String?]: [Point]], dimensions: [LaunchDimension], period: LaunchDimension, threshold: Double) {
    self.dimensions = dimensions
    self.period = period
    self.threshold = threshold
    let judged = series.values.count { $0.count >= Self.fewestPoints }
    rows = series.sorted { precedes($0.key, $1.key) }.map { values, points in
      var row = Row(values: values, points: points)
      guard points.count >= Self.fewestPoints else { return row }
      let fit = SeriesFit(points.map(\.median), alpha: 0.04 / Double(judged))
      row.before = fit.before
      row.after = fit.after
      row.verdict = .steady
      guard fit.hasChanged, let change = row.change, abs(change) > threshold + 1e-12 else { return row }
      row.verdict = change > 0 ? .slower : .faster
      row.since = fit.since(threshold: threshold)
      row.isCreep = fit.isCreep
      row.levels = [fit.first, fit.latest]
      return row
    }
  }

  private mutating func findCauses(of selection: Selection, likeness: Likeness, in snapshot: Snapshot) throws {
    var sides: [[String?]: (row: Int, level: Int)] = [:]
    for (index, row) in rows.enumerated() where row.verdict == .slower {
      for (level, range) in row.levels.enumerated() {
        for point in row.points[range] { sides[row.values + [point.period]] = (index, level) }
      }
    }
    let period = period
    let phases = try snapshot.phases(of: selection) { launch, reader in
      sides[likeness.values(of: launch, using: &reader) + [reader.value(of: period, in: launch)]].map {
        [$0.row, $0.level]
      }
    }
    for (index, row) in rows.enumerated() {
      guard let base = phases[[index, 0]], let head = phases[[index, 1]], let before = row.before, let after = row.after
      else {
        continue
      }
      rows[index].causes = Cause.find(base: base, head: head, launch: (before, after))
    }
  }

  /// A run's name says nothing of when it was, so runs are in the order of their first launches.
  private static func orderOfRuns(in selection: Selection, _ snapshot: Snapshot) throws -> [String: Int] {
    var order: [String: Int] = [:]
    try snapshot.forEachLaunch(matching: selection.filter) { launch, _ in
      if let run = launch.labels.run, order[run] == nil { order[run] = order.count }
      return true
    }
    return order
  }
}
