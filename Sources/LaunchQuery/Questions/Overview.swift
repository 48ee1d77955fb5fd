import LaunchModel
import LaunchStore

/// What the HTML page shows beside the report's table.
package struct Overview: Sendable {
  package struct Spread: Sendable {
    package let label: String?
    package let timed: Int
    /// The 10th, 25th, 50th, 75th and 90th percentiles.
    package let marks: [Double]

    package var p50: Double { marks[2] }
    package var p90: Double { marks[4] }

    init?(label: String?, durations: [Double]) {
      var sample = Sample(durations)
      self.label = label
      timed = sample.count
      marks = [10, 25, 50, 75, 90].compactMap { sample.percentile($0) }
      if marks.isEmpty { return nil }
    }
  }

  /// Durations are only ever charted within one starting state and one measure, since others aren't comparable.
  package struct Timing: Sendable {
    package let startState: String
    package let measure: String
    package let overall: Spread
    package let byOSVersion: [Spread]
  }

  package let report: Report
  package let apps: [String]
  package let days: ClosedRange<String>?
  /// Launches by route and then by starting state.
  package let counts: [String: [String: Int]]
  /// The largest first.
  package let timings: [Timing]

  package let trend: Trend
  /// The latest day that isn't in the future, against the week before it.
  package let latestDay: (day: Day, comparison: Comparison)?
  package let phases: PhaseReport
  /// The links that had no handler, the most opened first.
  package let deadLinks: [(link: String, launches: Int)]

  /// Nil if a filter asks for what histograms don't have.
  package let histograms: HistogramReport?

  package init(around report: Report, in snapshot: Snapshot) throws {
    var (selection, zone) = (report.selection, report.selection.filter.zone)
    // One phone with a wrong clock mustn't decide what the latest day is.
    let tomorrow = zone.instant(showing: zone.day(of: .now).start + Microseconds.day)
    selection.filter.until = min(selection.filter.until ?? tomorrow, tomorrow)
    trend = try Trend(of: selection, settings: Trend.Settings(), in: snapshot)
    phases = try PhaseReport(by: PhaseReport.defaultDimensions, of: selection, in: snapshot)
    latestDay = try trend.periods.compactMap { Day($0) }.max().map {
      ($0, try Self.compare(day: $0, of: selection, in: snapshot))
    }
    deadLinks = try Self.deadLinks(of: report.selection, in: snapshot)

    histograms =
      report.selection.filter.conditions.keys.allSatisfy(HistogramReport.knows)
      ? try HistogramReport(by: HistogramReport.defaultDimensions, of: report.selection, in: snapshot) : nil

    let groups = try snapshot.groups(by: [.startState, .measure, .osVersion, .day], of: report.selection)
    let routes = try snapshot.groups(by: [.route, .startState, .app], of: report.selection)
    self.report = report
    apps = Set(routes.compactMap { $0.values[2] }).sorted()
    let allDays = groups.compactMap { $0.values[3] }.sorted()
    days = allDays.first.flatMap { first in allDays.last.map { first...$0 } }
    counts = routes.reduce(into: [:]) {
      $0[$1.values[0] ?? "", default: [:]][$1.values[1] ?? "", default: 0] += $1.launches
    }
    timings = Dictionary(grouping: groups) { Array($0.values.prefix(2)) }.sorted { precedes($0.key, $1.key) }
      .compactMap { key, groups in
        func spreads(by column: Int) -> [Spread] {
          Dictionary(grouping: groups) { $0.values[column] }.sorted { precedes([$0.key], [$1.key]) }
            .compactMap { Spread(label: $0.key, durations: $0.value.flatMap(\.durations)) }
        }
        return Spread(label: nil, durations: groups.flatMap(\.durations)).map {
          Timing(
            startState: key[0] ?? "", measure: key[1] ?? "", overall: $0, byOSVersion: spreads(by: 2))
        }
      }.sorted { $0.overall.timed > $1.overall.timed }
  }

  private static func compare(day: Day, of selection: Selection, in snapshot: Snapshot) throws -> Comparison {
    var (base, head, settings) = (Filter(), Filter(), Comparison.Settings())
    try base.allow(.day, "\(Day(number: day.number - 7))..\(Day(number: day.number - 1))")
    try head.allow(.day, day.description)
    settings.percents = [50, 90]
    return try Comparison(base: base, head: head, within: selection, settings: settings, in: snapshot)
  }

  private static func deadLinks(of selection: Selection, in snapshot: Snapshot) throws -> [(
    link: String, launches: Int
  )] {
    guard try snapshot.launchKinds().contains(where: { $0.value.handled == false }) else { return [] }
    var (selection, unhandled) = (selection, Filter())
    try unhandled.allow(.handled, "false")
    selection.filter.narrow(to: unhandled)
    return try snapshot.groups(by: [.link, .path], of: selection).sorted { $0.launches > $1.launches }.map {
      (($0.values[0] ?? "") + ($0.values[1] ?? ""), $0.launches)
    }
  }
}
