import LaunchModel
import LaunchStore

/// All that the page shows, from one scan of the launches.
package struct Overview: Sendable {
  package struct DeadLink: Sendable {
    package let name: String
    package let launches: Int
    /// How many different paths it stands for.
    package let paths: Int
  }

  private static let campaigns = [LaunchDimension(named: "query.utm_campaign"), .property("campaign")].compactMap { $0 }

  /// By the dimensions that were asked for.
  package var report: Report
  /// The commonest first. The releases are that one's.
  package let apps: [String]
  package let days: ClosedRange<Day>?
  /// How many days ago the newest launch was, unless a filter asks for the past.
  package let daysSinceLatest: Int?
  package let releases: Releases?
  package let trend: Trend
  /// Of the commonest kind of start, where there are no two releases to set side by side.
  package let phases: [PhaseSummary]
  package let scenarios: ScenarioReport?
  package let routes: Report
  package let campaigns: Report
  /// The most opened first.
  package let deadLinks: [DeadLink]
  /// Nil if a filter asks for what histograms don't have.
  package let histograms: HistogramReport?

  package init(
    by dimensions: [LaunchDimension], of selection: Selection, goal: Conversions.Goal?, in snapshot: Snapshot
  ) throws {
    let hasDeadLinks = try snapshot.launchKinds().contains { $0.value.handled == false }
    let table = try Scan(
      of: selection, reading: dimensions + Likeness.texts + Self.campaigns + (hasDeadLinks ? [.path] : []),
      with: .sampledPhases, in: snapshot
    ).table()
    let all = table.rows()
    var zone = selection.filter.zone
    let today = zone.day(of: .now)
    // One phone with a wrong clock mustn't decide what the latest day is.
    let tomorrow = zone.instant(showing: today.start + Microseconds.day)
    var dated = all
    while let last = dated.last, table.time(of: last) >= tomorrow { dated.removeLast() }
    let rows = dated
    let conversions = try goal.map {
      try Conversions(of: $0, since: selection.filter.timeRange.lowerBound, in: snapshot)
    }

    report = Report(table.groups(by: dimensions, of: all), by: dimensions, in: table)
    if all.isEmpty { report.emptiness = try Emptiness(of: snapshot, filter: selection.filter) }
    days = rows.first.map { zone.day(of: table.time(of: $0))...zone.day(of: table.time(of: rows[rows.count - 1])) }
    let asksForPast = selection.filter.timeRange.upperBound < Timestamp.now.microseconds
    daysSinceLatest = asksForPast ? nil : days.map { Int(today.number - $0.upperBound.number) }
    let byApp = table.groups(by: [.app], of: rows).sorted { $0.rows.count > $1.rows.count }
    apps = byApp.compactMap { $0.values[0] }
    let releases = byApp.first.flatMap { Releases(of: $0.rows, in: table) }
    self.releases = releases
    trend = Trend(of: rows, settings: .init(), in: table)
    phases = releases?.phases.isEmpty == false ? [] : Self.phasesOfCommonestStart(among: rows, in: table)
    let driven = table.column(.scenario)
    scenarios =
      rows.contains { driven[$0] != nil }
      ? ScenarioReport(of: rows.filter { driven[$0] != nil }, by: [.startState], order: [], in: table) : nil

    routes = Report(table.groups(by: [.route], of: all), by: [.route], in: table, conversions: conversions)
    let named = table.groups(by: Self.campaigns, of: all).compactMap { group in
      (group.values[0] ?? group.values[1]).map { ($0, group.rows) }
    }
    campaigns = Report(
      Dictionary(named, uniquingKeysWith: +).sorted { $0.key < $1.key }.map { RowGroup(values: [$0], rows: $1) },
      by: [Self.campaigns[0]], in: table, conversions: conversions)
    deadLinks = Self.deadLinks(among: all, in: table, rules: snapshot.totals.rules)
    histograms =
      selection.filter.conditions.keys.allSatisfy(HistogramReport.knows)
      ? try HistogramReport(by: HistogramReport.defaultDimensions, of: selection, in: snapshot) : nil
  }

  private static func phasesOfCommonestStart(among rows: LaunchTable.Rows, in table: LaunchTable) -> [PhaseSummary] {
    let starts = table.groups(by: [.startState, .measure], of: rows).filter {
      $0.values[0] == StartState.notLoaded.rawValue && $0.values[1] != nil
    }
    return table.phaseSummaries(of: starts.max { $0.rows.count < $1.rows.count }?.rows ?? [])
  }

  private static func deadLinks(among rows: LaunchTable.Rows, in table: LaunchTable, rules: RouteRules) -> [DeadLink] {
    let paths = table.groups(by: [.link, .path], of: rows.filter { table.kind(of: $0).handled == false })
    return Dictionary(grouping: paths) { rules.family(ofPath: $0.values[1] ?? "", at: $0.values[0] ?? "") }
      .map { name, paths in DeadLink(name: name, launches: paths.reduce(0) { $0 + $1.rows.count }, paths: paths.count) }
      .sorted { ($1.launches, $0.name) < ($0.launches, $1.name) }
  }
}
