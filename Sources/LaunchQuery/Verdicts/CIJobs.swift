import Foundation
import LaunchModel

/// Finds the launches that were made in one CI job, and so share that machine's noise. They have the same labels and
/// commit, and follow one another closely.
struct CIJobs {
  static let commit = LaunchDimension.property("commit")
  private static let longestPause = 10 * Microseconds.minute
  /// Launches that go on for longer are many people's.
  private static let longest = 6 * Microseconds.hour
  private static let fewestLaunches = 3

  private let table: LaunchTable
  /// For each launch of the table.
  private var numbers: [Int] = []
  private var spans: [(first: Timestamp, last: Timestamp, launches: Int)] = []

  init(in table: LaunchTable) {
    self.table = table
    let commits = table.column(Self.commit)
    var latest: [Int64: Int] = [:]
    for row in table.keys.indices {
      let maker = Int64(table.labelIDs[row]) << 32 | Int64(commits.code(of: row))
      let time = table.time(of: row)
      if let number = latest[maker], time - spans[number].last <= Self.longestPause {
        spans[number].last = time
        spans[number].launches += 1
        numbers.append(number)
      } else {
        latest[maker] = spans.count
        numbers.append(spans.count)
        spans.append((time, time, 1))
      }
    }
  }

  /// Whether nearly all of the launches were made in CI jobs. Those from the field aren't.
  func madeMost(of rows: LaunchTable.Rows) -> Bool {
    let held = rows.count { row in
      let span = spans[numbers[row]]
      return span.launches >= Self.fewestLaunches && span.last - span.first <= Self.longest
    }
    return !rows.isEmpty && held * 5 >= rows.count * 4
  }

  /// Whether the launches are of one CI job, or of one for each of a few simulators at about the same time.
  func isOne(_ rows: LaunchTable.Rows) -> Bool {
    let jobs = Set(rows.map { numbers[$0] })
    return madeMost(of: rows) && jobs.count == Set(rows.map { table.labelIDs[$0] }).count && jobs.count <= 8
      && table.time(of: rows[rows.count - 1]) - table.time(of: rows[0]) <= Self.longest
  }

  /// The variance that CI jobs add to one group's launches, learnt from its `history`. Nil if that has no two.
  private func jobVariance(in history: LaunchTable.Rows, timing: GroupedSides.Timing) -> (
    variance: Double, freedom: Double
  )? {
    guard madeMost(of: history) else { return nil }
    let samples = Dictionary(grouping: history) { numbers[$0] }.sorted { $0.key < $1.key }
      .map { $0.value.compactMap(timing) }.filter { !$0.isEmpty }
    guard samples.count > 1 else { return nil }
    let levels = samples.map { ($0.median ?? 0).logMilliseconds }
    // Some of the scatter is only the launches' own, which an estimate has allowed for already.
    let own = samples.suffix(100).compactMap { PercentileRatio.measure(50, of: $0)?.variance }.median ?? 0
    let scatter = SuccessiveDifferences.cautiousVariance(levels.successiveDifferences)
    return (max(scatter - own, 0), max(Double(samples.count - 1) * 2 / 3, 4))
  }

  /// Widens an estimate by the variance between the CI jobs that it is based on. All the groups of one job share that
  /// job's error.
  func allow(in estimate: inout Estimate, for groups: [GroupedSides.Group], timing: GroupedSides.Timing) {
    var leverage: [Int: Double] = [:]
    var total = 0.0
    var freedom = Double.infinity
    for group in groups where !group.base.isEmpty && !group.head.isEmpty {
      let weight = Double(group.base.count * group.head.count) / Double(group.base.count + group.head.count)
      total += weight
      guard let noise = jobVariance(in: group.history, timing: timing) else { continue }
      freedom = min(freedom, noise.freedom)
      for (side, rows) in [group.base, group.head].enumerated() {
        let share = noise.variance.squareRoot() * weight / Double(rows.count)
        for row in rows { leverage[numbers[row] * 2 + side, default: 0] += share }
      }
    }
    let shares = leverage.values.sorted().map { $0 / total }
    estimate.logRatio.allow(for: shares.reduce(0) { $0 + $1 * $1 }, freedom: freedom)
  }
}
