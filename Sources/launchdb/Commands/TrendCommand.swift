import LaunchModel
import LaunchOutput
import LaunchQuery

extension Flag {
  fileprivate static let every = Flag(
    name: "every", values: ["DIM"], help: "What one point is, such as week, run or property.commit. Default: day.",
    completion: .words(LaunchDimension.named.map(\.name)))
}

extension Command {
  static let trend = Command(
    name: "trend", summary: "Find steps and slow creeps in launch times.",
    discussion: """
      Groups and pools as compare does, and compares the latest level with the best one that held before it. It says since
      when launches have been slower or broken, and in which version and phase. It exits 1 on that only with --fail-over.
      """,
    flags: [.db, .moreGrouping, .every, .failOver, .phase, .overall, .all, .gateFormat, .maxDuration] + Flag.filtering,
    examples: ["launchdb trend --run main --since 30d --fail-over 5%", "launchdb trend --every property.commit"]
  ) { arguments in
    var settings = Trend.Settings()
    settings.period = try arguments[.every].map(LaunchDimension.init(typed:)) ?? settings.period
    settings.threshold = try arguments.threshold() ?? settings.threshold
    settings.moreDimensions = try arguments.dimensions()
    let selection = try arguments.selection()
    let trend = try arguments.present(gate: {
      TrendView(try Trend(of: selection, settings: settings, in: $0), choice: arguments.rowChoice)
    }).trend
    return arguments.has(.failOver) && trend.hasFailed ? .failed : .success
  }
}
