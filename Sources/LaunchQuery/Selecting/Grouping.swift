import Foundation
import LaunchModel
import LaunchStore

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

  package var durations: [Double] {
    var all: [Double] = []
    all.reserveCapacity(pieces.reduce(0) { $0 + $1.count })
    for piece in pieces { all += piece }
    return all
  }

  mutating func add(_ other: LaunchGroup) {
    launches += other.launches
    background += other.background
    incomplete += other.incomplete
    unknownRoutes += other.unknownRoutes
    outliers += other.outliers
    pieces += other.pieces
    measures.formUnion(other.measures)
  }
}

/// Which launches a question is about.
package struct Selection: Sendable {
  package var filter = Filter()
  /// Longer durations are outliers.
  package var longestMilliseconds = 60_000.0

  package init() {}
}

extension Snapshot {
  /// Counts the selected launches by `dimensions`, in the order of their values. Large ranges are shared among cores.
  package func groups(by dimensions: [LaunchDimension], of selection: Selection) throws -> [LaunchGroup] {
    guard let times = try launchTimes(in: selection.filter.timeRange) else { return [] }
    let plan = try ScanPlan(dimensions: dimensions, selection: selection, snapshot: self)
    let wanted = min(ProcessInfo.processInfo.activeProcessorCount, 8, totals.launches / 50_000 + 1)
    let work = ScanWork(times: times, parts: wanted == 1 ? 1 : 32 * wanted)
    let snapshots = [self] + (try (1..<wanted).compactMap { _ in try twin() })
    let scans = snapshots.map { LaunchScan(plan: plan, snapshot: $0) }

    var groups: [[String?]: LaunchGroup] = [:]
    for found in scans.mapOnAllCores({ scan in Result { try scan.groups(in: work) } }) {
      for group in try found.get() { groups[group.values, default: LaunchGroup(values: group.values)].add(group) }
    }
    return groups.values.sorted { precedes($0.values, $1.values) }
  }
}

/// Orders rows by their values, with versions by number and absent values last.
func precedes(_ left: [String?], _ right: [String?]) -> Bool {
  guard let (first, second) = zip(left, right).first(where: { $0 != $1 }) else { return left.count < right.count }
  guard let first, let second else { return second == nil }
  return Version.precedes(first, second)
}

/// Slices of time that threads take as they finish the last, since launches needn't be spread evenly.
final class ScanWork: @unchecked Sendable {
  private let lock = NSLock()
  private var slices: [Range<Int64>]

  init(times: ClosedRange<Timestamp>, parts: Int) {
    let (first, end) = (times.lowerBound.microseconds, times.upperBound.microseconds + 1)
    let step = (end - first) / Int64(parts) + 1
    slices = stride(from: first, to: end, by: Int(step)).map { $0..<min($0 + step, end) }
  }

  func next() -> Range<Int64>? { lock.withLock { slices.popLast() } }
}
