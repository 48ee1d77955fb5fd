import LaunchModel

/// An app's latest versions, each beside the release before it.
package struct Releases: Sendable {
  package struct Row: Sendable {
    package let version: String
    package let isBeta: Bool
    /// The first day on which it had a twentieth of the launches, or else its first.
    package let day: Day
    package let launches: Int
    /// Its fraction of the last seven days' launches.
    package let share: Double
    package let starts: StartTimes
    /// How much slower its starts are than the previous release's, by the regression.
    package let change: Change?
  }

  private static let mostRows = 8

  /// The oldest first.
  package let rows: [Row]
  /// The day of each release, to mark on a chart.
  package let marks: [(version: String, day: Day)]

  init?(of app: AppLaunches, threshold: Double) {
    let population = app.population
    let history = app.versions
    guard !history.entries.isEmpty else { return nil }
    let perDay = Dictionary(app.rows.lazy.map { (population.days[$0], 1) }, uniquingKeysWith: +)
    @Sendable func day(of entry: VersionHistory.Entry) -> Day {
      let own = Dictionary(entry.rows.lazy.map { (population.days[$0], 1) }, uniquingKeysWith: +)
      return Day(number: Int(own.filter { $1 * 20 >= perDay[$0] ?? 0 }.keys.min() ?? history.firstDay(of: entry)))
    }
    marks = history.entries.filter(\.isRelease).suffix(40).map { ($0.version.name, day(of: $0)) }
    // Betas come often, and matter only until their release.
    let latest = history.entries.last(where: \.isRelease)?.version
    let betas = history.entries.filter { entry in !entry.isRelease && latest.map { $0 < entry.version } ?? true }
    let releases = history.entries.filter(\.isRelease).suffix(Self.mostRows)
    let isCurrent = population.table.membership(of: app.lastWeek)
    rows = Array(releases + betas.suffix(releases.isEmpty ? Self.mostRows : 2)).mapOnAllCores { entry in
      Row(
        version: entry.version.name, isBeta: !entry.isRelease, day: day(of: entry), launches: entry.rows.count,
        share: Double(entry.rows.count { isCurrent[$0] }) / Double(app.lastWeek.count),
        starts: app.startTimes(of: entry.rows),
        change: app.changeInStarts(of: entry).map { Change($0, alpha: 0.01, threshold: threshold) })
    }
  }
}
