import LaunchModel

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
  private let installs: Column
  private let appVersions: Column

  init(_ table: LaunchTable) {
    self.table = table
    var zone = table.selection.filter.zone
    days = table.keys.map { Int32(zone.day(of: $0.time).number) }
    appVersions = table.column(.appVersion).map { $0.map { AppVersion($0).name } }
    let isDevelopment = table.column(.distribution).matcher { $0 == "development" }
    let isDriven = table.column(.scenario).matcher { $0 != nil }
    installs = table.column(.install).clearing { isDevelopment($0) || isDriven($0) }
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
    dimension == .install ? installs : dimension == .appVersion ? appVersions : table.column(dimension)
  }

  func groups(by dimensions: [LaunchDimension], of rows: LaunchTable.Rows) -> [RowGroup] {
    RowGroup.split(rows, by: dimensions.map(column))
  }

  /// A debugger makes a launch several times as slow, so no verdict counts one.
  func withoutDebugger(_ rows: LaunchTable.Rows) -> LaunchTable.Rows {
    let isDebugged = column(.debugger).matcher { $0 == "true" || $0 == "1" }
    return rows.removing(where: isDebugged)
  }

  /// Whether nearly all the launches of each side have a value. Controlling for what only one side records would
  /// compare that side's best launches with all of the other's.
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
    let past = rows.removing { days[$0] > today }
    var strays: Set<Int> = []
    for app in groups(by: [.app], of: past) {
      strays.formUnion(earlyStrays(among: app.rows, share: 0.02, gap: 30))
      for version in groups(by: [.appVersion], of: app.rows) where version.values[0] != nil {
        strays.formUnion(earlyStrays(among: version.rows, share: 0.1, gap: 14))
      }
    }
    return past.removing(where: strays.contains)
  }

  /// The earliest launches, if they are under `share` of all and no other follows them for over `gap` days.
  private func earlyStrays(among rows: LaunchTable.Rows, share: Double, gap: Int32) -> ArraySlice<Int> {
    let last = (0..<Int(Double(rows.count) * share)).last { days[rows[$0 + 1]] - days[rows[$0]] > gap }
    return last.map { rows[...$0] } ?? []
  }
}

extension LaunchTable.Rows {
  /// Shares this array's storage if there is nothing to remove, which is the usual case.
  fileprivate func removing(where isRemoved: (_ row: Int) -> Bool) -> Self {
    contains(where: isRemoved) ? filter { !isRemoved($0) } : self
  }
}
