import Foundation
import LaunchModel
import LaunchStore

/// An app's versions, each beside the one before it.
package struct Releases: Sendable {
  package struct Row: Sendable {
    package let version: String
    /// Of the last seven days' launches.
    package let share: Double
    /// For one fixed mix of phones, systems and routes.
    package var milliseconds: Double?
    package var readyMilliseconds: Double?
    package var change: Double?
    package var verdict: Verdict?
    /// Fractions of its launches.
    package let givenUp: Double
    package let exited: Double
    /// The first day on which it had a twentieth of the launches.
    package let day: String?
  }

  /// A version with fewer timed launches, such as a build of a developer's, isn't yet a release.
  private static let fewestLaunches = 20
  private static let mostRows = 8

  /// The oldest first.
  package private(set) var rows: [Row] = []
  /// The starting state and the measure that the rows' times are of.
  package let timing: (startState: String?, measure: String?)
  /// The last row against the one before it.
  package private(set) var latest: Comparison?
  package private(set) var phases: [PhaseChange] = []

  /// In the order of their numbers.
  package static func versions(of selection: Selection, in snapshot: Snapshot) throws -> [String] {
    try snapshot.groups(by: [.appVersion], of: selection).filter { $0.timed >= fewestLaunches }.compactMap {
      $0.values[0]
    }
  }

  /// `launches` are those of one app.
  init?(of launches: LaunchTable.Rows, in table: LaunchTable) {
    func timed(_ rows: LaunchTable.Rows) -> Int { rows.count { table.milliseconds(of: $0) != nil } }
    let versions = Array(
      table.groups(by: [.appVersion], of: launches).filter {
        $0.values[0] != nil && timed($0.rows) >= Self.fewestLaunches
      }.suffix(Self.mostRows))
    let timings = table.groups(by: [.startState, .measure], of: launches).filter { $0.values[1] != nil }
    let isLatest = table.membership(of: versions.last?.rows ?? [])
    // Cold starts, as the latest release measures them.
    func weight(_ group: RowGroup) -> (Int, Int) {
      let count = group.rows.count { isLatest[$0] }
      return (count > 0 && group.values[0] == StartState.notLoaded.rawValue ? 1 : 0, count)
    }
    guard !versions.isEmpty, let main = timings.max(by: { weight($0) < weight($1) }) else { return nil }
    timing = (main.values[0], main.values[1])
    rows = Self.shares(of: versions, among: launches, in: table)
    let groups = Likeness(adding: [], varying: [], sides: [main.rows], in: table).groups(of: main.rows)
    findLevels(of: versions, among: groups, in: table)
    if versions.count > 1 {
      judgeLatest(
        base: versions[versions.count - 2].rows, head: versions[versions.count - 1].rows, among: main.rows, in: table)
    }
  }

  private static func shares(of versions: [RowGroup], among launches: LaunchTable.Rows, in table: LaunchTable) -> [Row]
  {
    let weekStart = table.time(of: launches[launches.count - 1]) + -7 * Microseconds.day
    let days = table.column(.day)
    func perDay(_ rows: LaunchTable.Rows) -> [Int] {
      rows.reduce(into: days.values.map { _ in 0 }) { $0[Int(days.codes[$1])] += 1 }
    }
    func thisWeek(_ rows: LaunchTable.Rows) -> Double { Double(rows.count { table.time(of: $0) > weekStart }) }
    let all = perDay(launches)
    return versions.map { version in
      let attempted = Double(max(table.failures(among: version.rows).attempted, 1))
      func share(of ending: Ending) -> Double {
        Double(version.rows.count { table.kind(of: $0).ending == ending }) / attempted
      }
      let own = perDay(version.rows)
      return Row(
        version: version.values[0] ?? "", share: thisWeek(version.rows) / thisWeek(launches), givenUp: share(of: .left),
        exited: share(of: .exited),
        day: own.indices.first { own[$0] > 0 && own[$0] * 20 >= all[$0] }.flatMap { days.values[$0] })
    }
  }

  private mutating func findLevels(of versions: [RowGroup], among groups: [RowGroup], in table: LaunchTable) {
    var numbers = table.keys.map { _ in -1 }
    for (number, version) in versions.enumerated() { for row in version.rows { numbers[row] = number } }
    func levels(_ time: (Int) -> Double?) -> [Double?] {
      let observations = groups.map { group in
        group.rows.compactMap { row in
          numbers[row] < 0
            ? nil : time(row).map { LikeForLike.Observation(period: numbers[row], value: $0.logMilliseconds) }
        }
      }
      let fitted = LikeForLike(groups: observations, periods: versions.count).levels
      return fitted.enumerated().map { number, level in
        (level ?? observations.joined().filter { $0.period == number }.map(\.value).median).map(exp)
      }
    }
    let ready = table.phases.names.contains { $0.kind == .milestone } ? levels(table.millisecondsUntilReady) : nil
    for (number, level) in levels(table.milliseconds).enumerated() {
      rows[number].milliseconds = level
      rows[number].readyMilliseconds = ready?[number]
      if number > 0, let level, let before = rows[number - 1].milliseconds { rows[number].change = level / before - 1 }
    }
  }

  private mutating func judgeLatest(
    base: LaunchTable.Rows, head: LaunchTable.Rows, among main: LaunchTable.Rows, in table: LaunchTable
  ) {
    let comparison = Comparison(base: base, head: head, varying: [.appVersion], settings: .init(), in: table)
    latest = comparison
    let places = [LaunchDimension.startState, .measure].compactMap(comparison.dimensions.firstIndex)
    guard
      let row = comparison.overall.first(where: { row in
        places.map { row.values[$0] } == [timing.startState, timing.measure]
      })
    else { return }
    rows[rows.count - 1].change = row.change?.fraction
    rows[rows.count - 1].verdict = row.verdict
    guard row.phases.isEmpty else { return phases = row.phases }
    let isMain = table.membership(of: main)
    let sides = [base, head].map { $0.filter { isMain[$0] } }
    let likeness = Likeness(adding: [], varying: [.appVersion], sides: sides, in: table)
    phases = Contrast(base: sides[0], head: sides[1], likeness: likeness, in: table).phaseChanges()
  }
}
