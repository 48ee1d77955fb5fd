import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchStore

extension Flag {
  fileprivate static let verify = Flag(
    name: "verify", help: "Check the file, the counts, and every launch against its events.")
  fileprivate static let before = Flag(
    name: "before", values: ["TIME"], help: "Remove what is older than a date, a time, or an age such as 90d.")
  fileprivate static let source = Flag(
    name: "source", values: ["NAME"], help: "Remove what came from a source, as the events view names it.",
    completion: .files)
  fileprivate static let run = Flag(name: "run", values: ["TEXT"], help: "Remove what has this run label.")
  fileprivate static let dryRun = Flag(name: "dry-run", help: "Only say what would be removed.")
  fileprivate static let force = Flag(name: "force", help: "Replace FILE if it exists.")
}

extension Command {
  static let rules = Command(
    name: "rules", summary: "Set or print the rules that name an app's own routes.",
    discussion: """
      A rule matches a url or an activity_type, in which * matches anything, and the first match wins. Setting the rules
      replaces the old ones and derives every launch again.
      """,
    operands: .init(synopsis: "[FILE]", count: 0...1), flags: [.db],
    examples: [
      #"echo '{"routes": [{"url": "shop-widget://*", "route": "widget"}]}' > rules.json"#, "launchdb rules rules.json",
    ]
  ) { arguments in
    guard let path = arguments.operands.first else {
      try Terminal.write(arguments.reading(\.totals.rules.json) + "\n")
      return .success
    }
    let rules = try Configuration.read(RouteRules.self, at: path)
    try Store(path: arguments.databasePath).write { try $0.setRules(rules) }
    Terminal.say(["Set \(rules.rules.count.counting("rule")), and derived every launch again."])
    return .success
  }

  static let status = Command(
    name: "status", summary: "Show the database's counts, dates, size and schema version.",
    discussion: "With --verify it reads everything, and exits 74 if anything is wrong.",
    flags: [.db, .verify, .format], examples: ["launchdb status --verify"]
  ) { arguments in
    let status = try arguments.present { try Status(of: $0, verifying: arguments.has(.verify)) }
    guard status.faults?.isEmpty == false else { return .success }
    throw Failure(.storage, "\(status.path) is corrupt. Restore a backup, or ingest the logs into a new database.")
  }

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
    if result.spared > 0 {
      lines.append("Kept \(result.spared.counting("matching event")) that remaining launches need.")
    }
    if result.events + result.rejects == 0, criteria.source != nil {
      lines.append("See the sources with: launchdb sql 'select distinct source from events'")
    }
    Terminal.say(lines)
    return .success
  }

  static let backup = Command(
    name: "backup", summary: "Write a copy of the database.",
    discussion: "Safe while others are writing. The copy gets its name only when it is whole and on disk.",
    operands: .init(synopsis: "FILE", count: 1...1), flags: [.db, .force],
    examples: ["launchdb backup launches-monday.db"]
  ) { arguments in
    try arguments.reading { try $0.backUp(to: arguments.operands[0], replacing: arguments.has(.force)) }
    Terminal.say(["Wrote \(arguments.operands[0])."])
    return .success
  }

  static let merge = Command(
    name: "merge", summary: "Add the events of other launchdb databases.",
    discussion: "Launches are derived by this database's rules. Merging again adds nothing.",
    operands: .init(synopsis: "FILE...", count: 1...Int.max), flags: [.db],
    examples: ["launchdb merge ci-1.db ci-2.db --db all.db"]
  ) { arguments in
    // Every file is checked before anything is changed.
    for path in arguments.operands { _ = try Snapshot(path: path) }
    let store = try Store(path: arguments.databasePath)
    for path in arguments.operands {
      let added = try store.merge(databaseAt: path)
      Terminal.say([
        "\(path): \(added.events.counting("new event")), \(added.duplicates.counting("duplicate")), "
          + "\(max(added.launches, 0).counting("new launch"))."
      ])
    }
    return .success
  }
}
