import LaunchModel
import LaunchOutput
import LaunchQuery

extension Flag {
  fileprivate static let every = Flag(
    name: "every", values: ["PERIOD"], help: "What one point is: day, week, app_version or run. Default: day.",
    completion: .words(Trend.periods.map(\.name)))
}

extension Command {
  static let trend = Command(
    name: "trend", summary: "Find steps and slow creeps in launch times.",
    discussion: """
      Groups as compare does, and takes each period's median as one point. It says since when a group has been slower,
      and in which phase. It exits 1 on a slowdown only if --fail-over is given.
      """,
    flags: [.db, .moreGrouping, .every, .failOver, .gateFormat, .maxDuration] + Flag.filtering,
    examples: ["launchdb trend --run main --since 30d --fail-over 5%", "launchdb trend --every app_version"]
  ) { arguments in
    let period = try arguments.value(of: .every, expected: "day, week, app_version or run") { name in
      LaunchDimension(named: name).flatMap { Trend.periods.contains($0) ? $0 : nil }
    }
    let (dimensions, threshold, selection) = (
      try arguments.dimensions(), try arguments.threshold(), try arguments.selection()
    )
    let trend = try arguments.present(gate: {
      try Trend(by: dimensions, every: period ?? .day, threshold: threshold ?? 0.05, of: selection, in: $0)
    })
    return threshold != nil && trend.count(.slower) > 0 ? .failed : .success
  }
}
