import LaunchModel
import LaunchStore

/// What is wrong, since when, for whom, and why.
package struct Health: Sendable {
  /// Data that the launches don't have, and that would make findings more precise.
  package enum MissingData: Sendable { case versions, devices, context, phases }

  /// The smallest slowdown that would have shown, as a fraction: in an app's latest release, or else on its latest day.
  package struct Sensitivity: Sendable {
    package let app: String?
    package let release: String?
    package let slowdown: Double
  }

  package static let usualThreshold = 0.05
  private static let usualDays: Int32 = 42
  /// Versions are followed from this long before the first day that is reported. What is still wrong from then has to be
  /// controlled for, or it would be found again as an OS update's or a date's doing.
  private static let leadInDays: Int32 = 70
  /// It is asked every night about every version, so each answer must be wrong very rarely.
  private static let alpha = 0.001

  /// The open ones first, and of those the worst.
  package private(set) var findings: [Finding] = []
  /// The first day of each finding that is still open, but that began too early to be listed.
  package private(set) var olderOpenFindings: [Day] = []
  /// One for each app that has enough data.
  package private(set) var sensitivities: [Sensitivity] = []
  package private(set) var missingData: [MissingData] = []
  package let threshold: Double
  /// The days in which a finding may have begun.
  package private(set) var days: ClosedRange<Day>?
  package let hasSeveralApps: Bool
  /// How many launches were left out for having a debugger attached, and for coming from a wrong clock.
  package let leftOut: (debugged: Int, misdated: Int)
  package private(set) var noResults: NoResults?
  /// The commonest first.
  let apps: [AppLaunches]

  package var isOpen: Bool { findings.contains(where: \.isOpen) }

  /// The selection's `since` is when a finding may have begun. Earlier launches are still read, as the baseline.
  package init(of selection: Selection, threshold: Double, in snapshot: Snapshot) throws {
    var whole = selection
    whole.filter.since = nil
    let table = try Scan(of: whole, reading: Self.dimensions(in: snapshot), with: .sampledPhases, in: snapshot).table()
    var zone = selection.filter.zone
    self.init(
      of: Population(table), since: selection.filter.since.map { zone.day(of: $0) }, threshold: threshold,
      rules: snapshot.totals.rules)
    if apps.isEmpty { noResults = try NoResults(of: snapshot, filter: whole.filter) }
  }

  /// What a scan must read for it.
  static func dimensions(in snapshot: Snapshot) throws -> [LaunchDimension] {
    Population.dimensions + (try snapshot.launchKinds().contains { $0.value.handled == false } ? [.path] : [])
  }

  init(
    of population: Population, since: Day? = nil, lookingBack daysBack: Int32 = usualDays,
    threshold: Double = usualThreshold, rules: RouteRules = RouteRules()
  ) {
    self.threshold = threshold
    let usable = population.usableOverTime(population.table.rows())
    leftOut = usable.leftOut
    apps = AppLaunches.all(among: usable.rows, in: population)
    hasSeveralApps = apps.count > 1
    guard let first = usable.rows.first.map(population.day), let last = usable.rows.last.map(population.day) else {
      return
    }
    let firstDay = since.map { Int32($0.number) } ?? Int32(last.number) - daysBack + 1
    days = min(max(first, Day(number: Int(firstDay))), last)...last
    for app in apps { examine(app, since: firstDay, rules: rules) }
    olderOpenFindings = findings.filter { $0.since.number < firstDay && $0.isOpen }.map(\.since).sorted()
    findings.removeAll { $0.since.number < firstDay }
    findings.sort { $0.isOpen != $1.isOpen ? $0.isOpen : $0.isOpen ? $0.harm > $1.harm : $0.since > $1.since }
    missingData = Self.missingData(of: apps[0])
  }

  private mutating func examine(_ app: AppLaunches, since firstDay: Int32, rules: RouteRules) {
    let systems = VersionHistory(of: .osVersion, among: app.rows, in: app.population)
    // One incident can show in several of these. It is reported from the first.
    let views: [(AppLaunches.Category, Population)] =
      [(.starts, app.population), (.returns, app.population)]
      + (app.population.untilReady.map { [(.starts, $0)] } ?? [])
    let results = views.mapOnAllCores { [threshold] category, population in
      // Nearly every incident shows in the starts, so the other views get less of the chance of error.
      let isMain = category == .starts && population.table.selection.phase == nil
      let criteria = Assessment.Criteria(threshold: threshold, alpha: isMain ? Self.alpha : Self.alpha / 10)
      var found: [Finding] = []
      func controls(varying: LaunchDimension) -> Controls {
        var controls = app.controls(varying: varying, in: population)
        controls.incidents = found.filter { $0.effect.who != .everyone }.map { $0.matcher(in: population) }
        return controls
      }
      found += VersionSearch(
        app: app, category: category, source: .release, history: app.versions, controls: controls(varying: .appVersion),
        criteria: criteria
      ).findings(since: firstDay - Self.leadInDays)
      found += VersionSearch(
        app: app, category: category, source: .system, history: systems, controls: controls(varying: .osVersion),
        criteria: criteria
      ).findings(since: firstDay - Self.leadInDays)
      let dates = DateSearch(app: app, category: category, controls: controls(varying: .day), criteria: criteria)
        .findings(since: firstDay)
      return (findings: (found + dates.findings).sorted { $0.isPreferred(to: $1) }, detectable: dates.detectable)
    }
    var distinct: [Finding] = []
    for var finding in results.flatMap(\.findings) where !distinct.contains(where: finding.isSame) {
      finding.share =
        Double(app.lastWeek.count(where: finding.matcher(in: app.population))) / Double(app.lastWeek.count)
      distinct.append(finding)
    }
    findings += distinct + DeadLinkSearch(app: app, rules: rules).findings(since: firstDay - Self.leadInDays)

    if let latest = app.versions.entries.last(where: \.isRelease), let estimate = app.changeInStarts(of: latest) {
      let slowdown = Assessment.Criteria(threshold: threshold, alpha: Self.alpha).detectableSlowdown(
        given: estimate.logRatio)
      sensitivities.append(Sensitivity(app: app.name, release: latest.version.name, slowdown: slowdown))
    } else if let slowdown = results.lazy.compactMap(\.detectable).first {
      sensitivities.append(Sensitivity(app: app.name, release: nil, slowdown: slowdown))
    }
  }

  private static func missingData(of app: AppLaunches) -> [MissingData] {
    func has(_ dimension: LaunchDimension) -> Bool {
      app.lastWeek.contains(where: app.population.column(dimension).matcher { $0 != nil })
    }
    let hasSteps = app.population.table.phases.names.contains { $0.kind == .step }
    let all: [(MissingData, Bool)] = [
      (.versions, has(.appVersion)), (.devices, has(.device)),
      (.context, has(.firstLaunch) && (has(.install) || has(.distribution))), (.phases, hasSteps),
    ]
    return all.filter { !$0.1 }.map(\.0)
  }
}

extension Finding {
  /// For ranking. A launch that never finishes costs its user much more than a slow one.
  fileprivate var harm: Double { max(share, 0.001) * effect.change * (kind == .slower ? 1 : kind == .fails ? 10 : 3) }

  /// Where a slowdown and stalls have one cause, only one is reported: the slowdown if it is large, and otherwise the
  /// stalls.
  fileprivate func isPreferred(to other: Finding) -> Bool {
    func rank(_ finding: Finding) -> Int { finding.kind != .slower ? 1 : finding.effect.change > 0.1 ? 0 : 2 }
    return rank(self) < rank(other)
  }
}
