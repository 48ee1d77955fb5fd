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

  private static let mostFindingsWithEvidence = 12
  private static let mostDays: Int32 = 120
  private static let campaigns = [LaunchDimension(named: "query.utm_campaign"), .property("campaign")].compactMap { $0 }

  /// By the dimensions that were asked for.
  package var report: Report
  /// The commonest first. The releases, the days and the routes' times are that one's.
  package let apps: [String]
  package let days: ClosedRange<Day>?
  /// How many days ago the newest launch was, unless a filter asks for the past.
  package let daysSinceLatest: Int?
  package let releases: Releases?
  package let health: Health
  /// For the first of the health's findings.
  package let evidence: [FindingEvidence]
  /// The kind of start that the figures are of.
  package let mainStart: (state: String?, measure: String?)
  /// Whether those figures leave out first launches.
  package let marksFirstLaunches: Bool
  /// The latest days.
  package let daily: [(day: Day, starts: StartTimes)]
  package let startsByRoute: [String?: StartTimes]
  /// The phases of the main kind of start, in the last seven days.
  package let phases: [PhaseSummary]
  package let scenarios: ScenarioReport?
  package let routes: Report
  package let campaigns: Report
  /// The most opened first.
  package let deadLinks: [DeadLink]
  /// Nil if a filter asks for what histograms don't have.
  package let histograms: HistogramReport?

  package init(
    by dimensions: [LaunchDimension], of selection: Selection, goal: Conversions.Goal?, threshold: Double,
    in snapshot: Snapshot
  ) throws {
    let table = try Scan(
      of: selection, reading: dimensions + Health.dimensions(in: snapshot) + Self.campaigns,
      with: .sampledPhases, in: snapshot
    ).table()
    let all = table.rows()
    var zone = selection.filter.zone
    let today = zone.day(of: .now)
    let population = Population(table)
    // Whatever the charts show must have its finding, so this looks further back than the command does.
    health = Health(of: population, lookingBack: Self.mostDays, threshold: threshold, rules: snapshot.totals.rules)
    evidence = Array(health.findings.prefix(Self.mostFindingsWithEvidence)).mapOnAllCores(FindingEvidence.init)
    let conversions = try goal.map {
      try Conversions(of: $0, since: selection.filter.timeRange.lowerBound, in: snapshot)
    }

    report = Report(table.groups(by: dimensions, of: all), by: dimensions, in: table)
    if all.isEmpty { report.noResults = try NoResults(of: snapshot, filter: selection.filter) }
    let ends = health.apps.flatMap { [$0.days.lowerBound, $0.days.upperBound] }.map { Day(number: Int($0)) }
    days = ends.min().flatMap { first in ends.max().map { first...$0 } }
    let asksForPast = selection.filter.timeRange.upperBound < Timestamp.now.microseconds
    daysSinceLatest = asksForPast ? nil : days.map { Int(today.number - $0.upperBound.number) }
    apps = health.apps.compactMap(\.name)
    let main = health.apps.first
    releases = main.flatMap { Releases(of: $0, threshold: threshold) }
    mainStart = main?.mainStart ?? (nil, nil)
    marksFirstLaunches = population.column(.firstLaunch).values.contains("true")
    daily = main.map(Self.daily) ?? []
    startsByRoute =
      main.map { app in
        Dictionary(
          uniqueKeysWithValues: population.groups(by: [.route], of: app.rows).map {
            ($0.values[0], app.startTimes(of: $0.rows))
          })
      } ?? [:]
    phases =
      main.map { app in
        table.phaseSummaries(
          of: population.groups(by: [.startState, .measure], of: app.lastWeek).first {
            $0.values == [app.mainStart.state, app.mainStart.measure]
          }?.rows ?? [])
      } ?? []
    let driven = table.column(.scenario)
    scenarios =
      all.contains { driven[$0] != nil }
      ? ScenarioReport(of: all.filter { driven[$0] != nil }, by: [.startState], order: [], in: table) : nil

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

  private static func daily(of app: AppLaunches) -> [(day: Day, starts: StartTimes)] {
    let days = app.population.days
    let rows = app.rows[app.rows.partitioningIndex { days[$0] > app.days.upperBound - mostDays }...]
    return Dictionary(grouping: rows) { days[$0] }.sorted { $0.key < $1.key }.map {
      (Day(number: Int($0)), app.startTimes(of: $1))
    }
  }

  private static func deadLinks(among rows: LaunchTable.Rows, in table: LaunchTable, rules: RouteRules) -> [DeadLink] {
    let paths = table.groups(by: [.link, .path], of: rows.filter(table.column(.handled).matcher { $0 == "false" }))
    return Dictionary(grouping: paths) { rules.pattern(ofPath: $0.values[1] ?? "", at: $0.values[0] ?? "") }
      .map { name, paths in DeadLink(name: name, launches: paths.reduce(0) { $0 + $1.rows.count }, paths: paths.count) }
      .sorted { ($1.launches, $0.name) < ($0.launches, $1.name) }
  }
}
