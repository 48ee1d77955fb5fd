import LaunchModel

/// The count, percentiles and failures of some starts, with no adjustment by the regression.
package struct StartTimes: Sendable {
  package let timed: Int
  package let p50: Double?
  package let p90: Double?
  package let failures: Failures
}

/// One app's launches, except those with a debugger attached or a wrong clock.
struct AppLaunches: Sendable {
  /// Starts and returns have little in common, so they are assessed apart.
  enum Category: CaseIterable { case starts, returns }

  let name: String?
  /// In order of time, and never empty.
  let rows: LaunchTable.Rows
  let population: Population
  let versions: VersionHistory
  /// The launches of its last seven days.
  let lastWeek: LaunchTable.Rows
  /// The kind of start whose plain figures stand for the app: cold starts, by their commonest measure of late.
  let mainStart: (state: String?, measure: String?)
  private let grouping: Grouping
  private let groupingAcrossSystems: Grouping
  private let isReturn: @Sendable (_ row: Int) -> Bool
  private let isMainStart: @Sendable (_ row: Int) -> Bool

  /// The commonest app first.
  static func all(among rows: LaunchTable.Rows, in population: Population) -> [AppLaunches] {
    let list = ReleaseList(of: rows, in: population)
    return population.groups(by: [.app], of: rows).sorted { $0.rows.count > $1.rows.count }.map {
      AppLaunches(name: $0.values[0], rows: $0.rows, releases: list.releases(of: $0.values[0]), in: population)
    }
  }

  private init(name: String?, rows: LaunchTable.Rows, releases: [AppVersion], in population: Population) {
    self.name = name
    self.rows = rows
    self.population = population
    versions = VersionHistory(of: .appVersion, among: rows, releases: releases, in: population)
    let weekStart = population.days[rows[rows.count - 1]] - 6
    lastWeek = Array(rows[rows.partitioningIndex { population.days[$0] >= weekStart }...])
    grouping = Grouping(adding: [], varying: [], sides: [rows], in: population)
    groupingAcrossSystems = Grouping(adding: [], varying: [.osVersion], sides: [rows], in: population)
    isReturn = population.column(.startState).matcher {
      $0 == StartState.backgrounded.rawValue || $0 == StartState.active.rawValue
    }

    func weight(_ group: RowGroup) -> (Int, Int) {
      (group.values[0] == StartState.notLoaded.rawValue ? 1 : 0, group.rows.count)
    }
    let kinds = population.groups(by: [.startState, .measure], of: lastWeek)
    let main = (kinds.filter { $0.values[1] != nil }.max { weight($0) < weight($1) } ?? kinds[0]).values
    mainStart = (main[0], main[1])
    let hasState = population.column(.startState).matcher { $0 == main[0] }
    let hasMeasure = population.column(.measure).matcher { $0 == main[1] || $0 == nil }
    isMainStart = { hasState($0) && hasMeasure($0) }
  }

  var days: ClosedRange<Int32> {
    population.days[rows[0]]...max(population.days[rows[rows.count - 1]], population.days[rows[0]])
  }

  func rows(of category: Category, among rows: LaunchTable.Rows) -> LaunchTable.Rows {
    rows.filter { isReturn($0) == (category == .returns) }
  }

  /// Controls for everything except `varying`, which is the app's version, the system's or the day.
  func controls(varying: LaunchDimension, in population: Population) -> Controls {
    // Where each night's build has a version of its own, holding those still would hide every change.
    let hasVersions = versions.entries.reduce(0) { $0 + $1.rows.count } * 2 > rows.count
    return Controls(
      population: population, grouping: varying == .osVersion ? groupingAcrossSystems : grouping,
      includesDays: varying != .day,
      includesVersions: varying != .appVersion && hasVersions)
  }

  /// How much slower a version's starts are than those of the release before it, over all launches.
  func changeInStarts(of head: VersionHistory.Entry) -> Estimate? {
    guard let base = versions.base(of: head) else { return nil }
    let sides = versions.sides(base: base, head: head).map { rows(of: .starts, among: $0) }
    let model = SideModel(.logTime, sides: sides, controls: controls(varying: .appVersion, in: population)) {
      population.table.logMilliseconds(of: $0)
    }
    return model.flatMap { min($0.baseCount, $0.rows.count - $0.baseCount) >= 5 ? $0.estimate(of: $0.rest) : nil }
  }

  /// The figures of the app's main kind of start. The times leave out first launches, which would put a bump at every
  /// release.
  func startTimes(of rows: LaunchTable.Rows) -> StartTimes {
    let starts = rows.filter(isMainStart)
    let isFirst = population.column(.firstLaunch).matcher { $0 == "true" }
    var times = Sample(starts.filter { !isFirst($0) }.compactMap(population.table.milliseconds))
    return StartTimes(
      timed: times.count, p50: times.percentile(50), p90: times.percentile(90),
      failures: population.table.failures(among: starts))
  }
}
