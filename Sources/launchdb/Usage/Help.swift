/// Help, worded from the table of commands.
enum Help {
  private static let width = 100

  static var overview: String {
    """
    OVERVIEW: How was the app opened, from what state, on which OS, and how long did it take?

    USAGE: launchdb COMMAND [OPTIONS]

    \(commandGroups)

    OPTIONS:
    \(columns([("--version", "Show the version."), ("-h, --help", "Show this help. Each command has its own.")]))

    EXAMPLES:
      launchdb ingest simulator.log
      launchdb health
      launchdb report --by route,start_state --since 7d

    EXIT CODES (the highest wins):
    \(columns(ExitCode.allCases.map { (String($0.rawValue), $0.meaning + ".") }))

    """
  }

  private static var commandGroups: String {
    let width = Program.commands.map(\.name.count).max()
    return Program.groups.map { "\($0):\n" + columns($1.map { ($0.name, $0.summary) }, width: width) }.joined(
      separator: "\n\n")
  }

  private static let aboutFilters =
    "Each takes a comma-separated list. The word none picks launches that have no value. --os-version 17 includes 17.x, "
    + "and --day takes a range such as 2026-03-01..2026-03-07."

  static func text(for command: Command) -> String {
    page(
      of: command, options: [options(command.flags, adding: [("-h, --help", "Show this help.")]), filters(of: command)])
  }

  /// The whole of `docs/commands.md`. What several commands have in common is explained once.
  static var markdown: String {
    let all = Program.commands.flatMap(\.flags).filter { !$0.isFilter }
    func uses(of flag: Flag) -> Int { all.count { $0.synopsis == flag.synopsis && $0.help == flag.help } }
    // Where a flag has several meanings, only the commonest is shared.
    var seen: Set<String> = []
    let common = all.filter { flag in
      uses(of: flag) > 1 && all.allSatisfy { $0.name != flag.name || uses(of: $0) <= uses(of: flag) }
        && seen.insert(flag.name).inserted
    }
    func isCommon(_ flag: Flag) -> Bool { common.contains { $0.synopsis == flag.synopsis && $0.help == flag.help } }
    let pages = Program.commands.map { command in
      let names =
        command.flags.filter(isCommon).map { "--" + $0.name }
        + (command.flags.contains(where: \.isFilter) ? ["and the filters"] : [])
      let also = names.isEmpty ? "" : wrapped("SHARED OPTIONS: " + names.joined(separator: " "), indent: 2)
      return (command.name, page(of: command, options: [options(command.flags.filter { !isCommon($0) }), also]))
    }
    let sections = [("Shared options", options(common) + "\n\n" + filters(of: .report) + "\n")] + pages
    return "# Commands\n\nThis page is the output of `launchdb help --markdown`.\n\n```text\n\(overview)```\n"
      + sections.map { "\n## \($0)\n\n```text\n\($1)```\n" }.joined()
  }

  private static func page(of command: Command, options: [String]) -> String {
    let usage = ["launchdb", command.name, command.operands.synopsis, "[OPTIONS]"].filter { !$0.isEmpty }
    let top = [
      "OVERVIEW: \(command.summary)", wrapped(command.discussion, indent: 0), "USAGE: \(usage.joined(separator: " "))",
    ]
    let examples = "EXAMPLES:\n" + command.examples.map { "  " + $0 }.joined(separator: "\n")
    return (top + options + [examples]).filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
  }

  private static func options(_ flags: [Flag], adding more: [(String, String)] = []) -> String {
    let rows = flags.filter { !$0.isFilter }.map { ($0.synopsis, $0.help) } + more
    return rows.isEmpty ? "" : "OPTIONS:\n" + columns(rows)
  }

  private static func filters(of command: Command) -> String {
    let names = command.flags.filter(\.isFilter).map { "--" + $0.name }.joined(separator: " ")
    return names.isEmpty ? "" : "FILTERS:\n  \(wrapped(names, indent: 2))\n  \(wrapped(aboutFilters, indent: 2))"
  }

  private static func columns(_ rows: [(String, String)], width: Int? = nil) -> String {
    let indent = (width ?? rows.map(\.0.count).max() ?? 0) + 4
    return rows.map { "  " + $0 + String(repeating: " ", count: indent - 2 - $0.count) + wrapped($1, indent: indent) }
      .joined(separator: "\n")
  }

  private static func wrapped(_ text: String, indent: Int) -> String {
    var lines = [""]
    for word in text.split(whereSeparator: \.isWhitespace) {
      let last = lines.count - 1
      if lines[last].isEmpty {
        lines[last] = String(word)
      } else if indent + lines[last].count + word.count < width {
        lines[last] += " " + word
      } else {
        lines.append(String(word))
      }
    }
    return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
  }
}
