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

  static func text(for command: Command) -> String {
    let options =
      command.flags.filter { !$0.isFilter }.map { ($0.synopsis, $0.help) } + [("-h, --help", "Show this help.")]
    let filters = command.flags.filter(\.isFilter).map { "--" + $0.name }.joined(separator: " ")
    let aboutFilters =
      "Each takes a comma-separated list. The word none picks launches that have no value. --os-version 17 takes in 17.x, "
      + "and --day takes a range such as 2026-03-01..2026-03-07."
    let usage = ["launchdb", command.name, command.operands.synopsis, "[OPTIONS]"].filter { !$0.isEmpty }
    let sections = [
      "OVERVIEW: \(command.summary)", wrapped(command.discussion, indent: 0), "USAGE: \(usage.joined(separator: " "))",
      "OPTIONS:\n\(columns(options))",
      filters.isEmpty ? "" : "FILTERS:\n  \(wrapped(filters, indent: 2))\n  \(wrapped(aboutFilters, indent: 2))",
      "EXAMPLES:\n" + command.examples.map { "  " + $0 }.joined(separator: "\n"),
    ]
    return sections.filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
  }

  /// The whole of `docs/commands.md`.
  static var markdown: String {
    let pages = Program.commands.map { "## \($0.name)\n\n```text\n\(text(for: $0))```\n" }
    let top = "# Commands\n\nThis page is the output of `launchdb help --markdown`.\n\n```text\n\(overview)```\n"
    return ([top] + pages).joined(separator: "\n")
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
