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
    package let byDay: [Spread]
  }

  package let report: Report
  package let apps: [String]
  package let days: ClosedRange<String>?
  /// Launches by route and then by starting state.
  package let counts: [String: [String: Int]]
  /// The largest first.
  package let timings: [Timing]

  package init(around report: Report, in snapshot: Snapshot) throws {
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
            startState: key[0] ?? "", measure: key[1] ?? "", overall: $0, byOSVersion: spreads(by: 2),
            byDay: spreads(by: 3))
        }
      }.sorted { $0.overall.timed > $1.overall.timed }
  }
}
