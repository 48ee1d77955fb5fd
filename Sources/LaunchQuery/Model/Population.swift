import LaunchModel
import LaunchSystem

/// The launches of a table, with all that a verdict on them needs to know: their installs, days and context.
struct Population: Sendable {
  /// What a scan must read for it.
  static let dimensions: [LaunchDimension] = [
    .detail, .scenario, CIJobs.commit, .install, .firstLaunch, .distribution, .lowPower, .thermal, .debugger,
  ]
  /// With fewer, the launches are a team's own, and no population.
  static let fewestInstalls = 20

  private(set) var table: LaunchTable
  /// For each launch, the number of its day.
  let days: [Int32]
  private let columns = Guarded<[LaunchDimension: Column]>([:])

  init(_ table: LaunchTable) {
    self.table = table
    var zone = table.selection.filter.zone
    days = table.keys.map { Int32(zone.day(of: $0.time).number) }
  }

  var untilReady: Population? {
    table.untilReady.map { table in
      var population = self
      population.table = table
      return population
    }
  }

  func day(of row: Int) -> Day { Day(number: Int(days[row])) }

  /// As a verdict sees it: the builds of one app version are one value, and a simulator has no install.
  func column(_ dimension: LaunchDimension) -> Column {
    if let known = columns.withLock({ $0[dimension] }) { return known }
    var column = table.column(dimension)
    if dimension == .appVersion { column = column.map { $0.map { AppVersion($0).name } } }
    if dimension == .install, column.values.count > 1 {
      let isDevelopment = self.column(.distribution).matcher { $0 == "development" }
      let isDriven = self.column(.scenario).matcher { $0 != nil }
      let none = Int32(column.values.count)
      column = Column(
        column.values + [nil],
        pickedBy: column.codes.indices.map { isDevelopment($0) || isDriven($0) ? none : column.codes[$0] })
    }
    columns.withLock { $0[dimension] = column }
    return column
  }

  func groups(by dimensions: [LaunchDimension], of rows: LaunchTable.Rows) -> [RowGroup] {
    RowGroup.split(rows, by: dimensions.map(column))
  }

  /// A debugger makes a launch several times as slow, so no verdict counts one.
  func withoutDebugger(_ rows: LaunchTable.Rows) -> LaunchTable.Rows {
    let isDebugged = column(.debugger).matcher { $0 == "true" || $0 == "1" }
    return rows.filter { !isDebugged($0) }
  }

  /// Whether nearly all the launches of each side have a value. Holding still what only one side records would compare
  /// that side's best launches with all of the other's.
  func records(_ dimension: LaunchDimension, in sides: [LaunchTable.Rows]) -> Bool {
    let hasValue = column(dimension).matcher { $0 != nil }
    return sides.allSatisfy { !$0.isEmpty && $0.count(where: hasValue) * 10 >= $0.count * 9 }
  }

  func hasInstalls(_ sides: [LaunchTable.Rows]) -> Bool {
    records(.install, in: sides)
      && Levels(of: Array(sides.joined()), in: [column(.install)]).count >= Self.fewestInstalls
  }
}

extension Population {
  /// The launches that count where dates matter, and how many were left out for each reason.
  func usableOverTime(_ rows: LaunchTable.Rows) -> (rows: LaunchTable.Rows, leftOut: (debugged: Int, misdated: Int)) {
    let undisturbed = withoutDebugger(rows)
    let dated = withoutWrongClocks(undisturbed)
    return (dated, (rows.count - undisturbed.count, undisturbed.count - dated.count))
  }

  /// Leaves out the launches that are dated in the future, or long before the rest of their app or version.
  private func withoutWrongClocks(_ rows: LaunchTable.Rows) -> LaunchTable.Rows {
    // A clock that is a little fast, or a zone that was misread, does no harm within the day.
    var zone = table.selection.filter.zone
    let today = zone.day(of: Timestamp.now + Microseconds.hour).number
    let past = rows.filter { days[$0] <= today }
    let kept = groups(by: [.app], of: past).flatMap { app in
      groups(by: [.appVersion], of: withoutStrays(app.rows, share: 0.02, gap: 30)).flatMap {
        $0.values[0] == nil ? $0.rows : withoutStrays($0.rows, share: 0.1, gap: 14)
      }
    }
    let isKept = table.membership(of: kept)
    return past.filter { isKept[$0] }
  }

  /// Without the earliest launches, if they are under `share` of all and then none follows for over `gap` days.
  private func withoutStrays(_ rows: LaunchTable.Rows, share: Double, gap: Int32) -> LaunchTable.Rows {
    let first = (0..<Int(Double(rows.count) * share)).last { days[rows[$0 + 1]] - days[rows[$0]] > gap }
    return first.map { Array(rows[($0 + 1)...]) } ?? rows
  }
}
