import Foundation
import LaunchModel

/// Decides whether a group that the head has no launch of is really missing, or is just rare or retired.
struct MissingGroupTest {
  /// One job may open its scenarios one after another, so a group isn't overdue until this long after its last launch.
  private static let grace = 30 * Microseconds.minute

  private let base: LaunchTable.Rows
  private let headCount: Int
  private let table: LaunchTable
  private let alpha: Double
  private let isPlanned: Bool

  /// With `isPlanned`, the head was made in CI jobs, which don't pick their launches by chance.
  init(base: LaunchTable.Rows, headCount: Int, groups: Int, isPlanned: Bool, in table: LaunchTable) {
    self.base = base
    self.headCount = headCount
    self.table = table
    self.isPlanned = isPlanned && groups <= 200
    alpha = self.isPlanned ? 0.05 : 0.01 / Double(max(groups, 1))
  }

  /// `rows` are the group's launches in the base. False if the base itself has stopped having it, or if it is rare enough
  /// to be absent by chance.
  func isMissing(_ rows: LaunchTable.Rows) -> Bool {
    let places = rows.map { row in firstPlace { $0 >= row } }
    guard let first = places.first, let last = places.last else { return false }
    let overdue = base.count - firstPlace { table.time(of: $0) - table.time(of: base[last]) > Self.grace }
    let longestSkipped = zip(places.dropFirst(), places).map { $0 - $1 - 1 }.max() ?? 0
    let shareWhileSeen = Double(rows.count) / Double(last - first + 1)
    if overdue > longestSkipped, pow(1 - shareWhileSeen, Double(overdue)) < 0.01 { return false }

    // A group is only asked about for having enough launches, so by chance it has had more than its due.
    let due = Double(rows.count) - (isPlanned ? 0 : Double(rows.count).squareRoot())
    return headCount == 0 || pow(1 - due / Double(base.count - (isPlanned ? first : 0)), Double(headCount)) < alpha
  }

  /// The first place in the base whose launch is late enough, by bisection.
  private func firstPlace(where isLateEnough: (_ row: Int) -> Bool) -> Int {
    var range = base.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = isLateEnough(base[middle]) ? range.lowerBound..<middle : middle + 1..<range.upperBound
    }
    return range.lowerBound
  }
}
