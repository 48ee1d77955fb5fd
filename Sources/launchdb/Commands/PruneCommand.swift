import LaunchModel
import LaunchStore

extension Flag {
  fileprivate static let before = Flag(
    name: "before", values: ["TIME"], help: "Remove what is older than a date, a time, or an age such as 90d.")
  fileprivate static let source = Flag(
    name: "source", values: ["NAME"], help: "Remove what came from a source, as the events view names it.",
    completion: .files)
  fileprivate static let run = Flag(name: "run", values: ["TEXT"], help: "Remove what has this run label.")
  fileprivate static let dryRun = Flag(name: "dry-run", help: "Only say what would be removed.")
}

extension Command {
  static let prune = Command(
    name: "prune", summary: "Remove old launches, or undo an import.",
    discussion: """
      Removes whole launches, never changes one that it keeps, and gives the space back. Several criteria must all
      hold.
      """,
    flags: [.db, .before, .source, .run, .dryRun, .outputZone],
    examples: ["launchdb prune --before 90d", "launchdb prune --source logs/wrong-app.log --dry-run"]
  ) { arguments in
    guard [Flag.before, .source, .run].contains(where: arguments.has) else {
      throw Failure(.usage, "say what to remove, with --before, --source or --run.")
    }
    let criteria = PruneCriteria(
      before: try arguments.time(of: .before), source: arguments[.source], run: arguments[.run])
    let result = try Store(path: arguments.databasePath, creating: false).prune(
      criteria, dryRun: arguments.has(.dryRun))
    let counts =
      "\(result.launches.counting("launch")), \(result.events.counting("event")) and \(result.rejects.counting("reject"))"
    var lines = ["\(arguments.has(.dryRun) ? "Would remove" : "Removed") \(counts)."]
    if result.payloads > 0 { lines.append("Also \(result.payloads.counting("MetricKit payload")).") }
    if result.spared > 0 {
      lines.append("Kept \(result.spared.counting("matching event")) that remaining launches need.")
    }
    if result.isEmpty, criteria.source != nil {
      lines.append("See the sources with: launchdb sql 'select distinct source from events'")
    }
    Terminal.say(lines)
    return .success
  }
}
