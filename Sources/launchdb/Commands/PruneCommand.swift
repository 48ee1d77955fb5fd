import LaunchModel
import LaunchStore
import LaunchText

extension Flag {
  fileprivate static let before = Flag(
    name: "before", values: ["TIME"], help: "Remove what is older than a date, a time, or an age such as 90d.")
  fileprivate static let source = Flag(
    name: "source", values: ["NAME"], help: "Remove what came from a source, as the events view names it.",
    completion: .files)
  fileprivate static let run = Flag(name: "run", values: ["TEXT"], help: "Remove what has this run label.")
  fileprivate static let secrets = Flag(
    name: "secrets", help: "Redact what is stored by today's rules, and remove nothing else.")
  fileprivate static let dryRun = Flag(name: "dry-run", help: "Only say what would be removed.")
}

extension Command {
  static let prune = Command(
    name: "prune", summary: "Remove old launches or secrets, or undo an import.",
    discussion: """
      Removes whole launches, never changes one that it keeps, and gives the space back. Several criteria must all
      hold.
      """,
    flags: [.db, .before, .source, .run, .secrets, .keepParam, .dryRun, .outputZone],
    examples: ["launchdb prune --before 90d", "launchdb prune --source logs/wrong-app.log --dry-run"]
  ) { arguments in
    let hasCriteria = [Flag.before, .source, .run].contains(where: arguments.has)
    guard hasCriteria != arguments.has(.secrets) else {
      throw Failure(.usage, "say what to remove, with --before, --source or --run, or with --secrets alone.")
    }
    guard hasCriteria else { return try scrub(arguments) }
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

  private static func scrub(_ arguments: Arguments) throws -> ExitCode {
    let store = try Store(path: arguments.databasePath, creating: false)
    _ = StoreActivity.shared.takeDatabasesWithSecrets()
    let count = try store.scrub(keeping: arguments.list(.keepParam), dryRun: arguments.has(.dryRun))
    let advice = count > 0 && !arguments.has(.dryRun) ? " Backups and exports still have them." : ""
    Terminal.say([
      "\(arguments.has(.dryRun) ? "Would redact" : "Redacted") secrets in \(count.counting("record")).\(advice)"
    ])
    return .success
  }
}
