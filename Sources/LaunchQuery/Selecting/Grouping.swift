import Foundation
import LaunchModel
import LaunchStore
import LaunchText

/// The launches that share a value for each of some dimensions.
package struct LaunchGroup: Sendable {
  package var values: [String?]
  package var launches = 0
  package var background = 0
  package var incomplete = 0
  package var unknownRoutes = 0
  package var outliers = 0
  /// The durations that aren't outliers, in the pieces that scans found them in. Joining groups copies none.
  package var pieces: [[Double]] = []
  /// The measures of those durations.
  package var measures: Set<String> = []
  /// Of the launches that aren't outliers, if they were asked for.
  var phases: [PhaseName: PhaseSample] = [:]

  package var durations: [Double] {
    var all: [Double] = []
    all.reserveCapacity(pieces.reduce(0) { $0 + $1.count })
    for piece in pieces { all += piece }
    return all
  }

  var timed: Int { pieces.reduce(0) { $0 + $1.count } }

  mutating func add(_ other: LaunchGroup) {
    launches += other.launches
    background += other.background
    incomplete += other.incomplete
    unknownRoutes += other.unknownRoutes
    outliers += other.outliers
    pieces += other.pieces
    measures.formUnion(other.measures)
    for (name, sample) in other.phases { phases[name, default: PhaseSample()].add(sample) }
  }
}

/// Which launches a question is about.
package struct Selection: Sendable {
  package var filter = Filter()
  /// Longer durations are outliers.
  package var longestMilliseconds = 60_000.0
  /// The phase whose time stands in for each launch's.
  package var phase: String?

  package init() {}
}

extension Snapshot {
  /// Counts the selected launches by `dimensions`, in the order of their values. Large ranges are shared among cores.
  package func groups(by dimensions: [LaunchDimension], of selection: Selection, withPhases: Bool = false) throws
    -> [LaunchGroup]
  {
    guard let times = try launchTimes(in: selection.filter.timeRange) else { return [] }
    let plan = try ScanPlan(dimensions: dimensions, selection: selection, withPhases: withPhases, snapshot: self)
    let snapshots = try oneForEachCore()
    let work = ScanWork(
      times: times, within: selection.filter.timeRange,
      packs: plan.mayReadPacks ? try packTimes() : [], threads: snapshots.count)
    let scans = snapshots.map { LaunchScan(plan: plan, snapshot: $0) }

    var groups: [[String?]: LaunchGroup] = [:]
    for found in scans.mapOnAllCores({ scan in Result { try scan.groups(in: work) } }) {
      for group in try found.get() { groups[group.values, default: LaunchGroup(values: group.values)].add(group) }
    }
    return groups.values.sorted { precedes($0.values, $1.values) }
  }
}

extension Snapshot {
  /// This snapshot, and as many more of the same moment as its size makes worth a thread.
  func oneForEachCore() throws -> [Snapshot] {
    let wanted = min(ProcessInfo.processInfo.activeProcessorCount, 8, totals.launches / 50_000 + 1)
    return [self] + (try (1..<wanted).compactMap { _ in try twin() })
  }

  func reader(for filter: Filter) -> DimensionReader { DimensionReader(zone: filter.zone, rules: totals.rules) }

  /// Visits the launches that `filter` picks, until `visit` returns false.
  func forEachLaunch(
    matching filter: Filter, newestFirst: Bool = false, while visit: (Launch, inout DimensionReader) throws -> Bool
  ) throws {
    var reader = reader(for: filter)
    try forEachLaunch(in: filter.timeRange, newestFirst: newestFirst) {
      try !filter.accepts($0, using: &reader) || visit($0, &reader)
    }
  }
}

/// Orders rows by their values, with versions by number and absent values last.
func precedes(_ left: [String?], _ right: [String?]) -> Bool {
  guard let (first, second) = zip(left, right).first(where: { $0 != $1 }) else { return left.count < right.count }
  guard let first, let second else { return second == nil }
  return Version.precedes(first, second)
}
