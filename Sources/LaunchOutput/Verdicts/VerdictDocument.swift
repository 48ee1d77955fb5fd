import LaunchModel
import LaunchText

/// Which rows a gate shows.
package struct RowChoice: Sendable {
  /// `--overall`.
  package var onlyOverall = false
  /// `--all`.
  package var everyGroup = false
  /// What a suggested command needs to reach the same database.
  package var commandFlags: [String] = []

  package init() {}
}

/// The layout of a gate's output: one sentence, the few rows behind it, and the next command.
struct VerdictDocument {
  static let mostGroups = 20
  private static let mostNews = 5

  let headline: String
  /// Whatever else needs attention, the worst first.
  var otherNews: [String] = []
  var context = ""
  var overall = Table(columns: [], rows: [])
  /// The worst first. In Markdown, those from `firstQuiet` on fold away.
  var groups = Table(columns: [], rows: [])
  var firstQuiet = Int.max
  /// How many rows `groups` leaves out.
  var unshown = 0
  /// More tables, each under its title.
  var details: [(title: String, table: Table)] = []
  /// Sentences that may help to find the cause.
  var clues: [String] = []
  var nextCommand: [String]?

  func text(as format: Format, bold: Bool, notes: [String]) -> String {
    (format == .markdown ? markdown(notes: notes) : terminal(bold: bold)).filter { !$0.isEmpty }.joined(separator: "\n")
  }

  private var shownNews: [String] {
    let more = otherNews.count - Self.mostNews
    return otherNews.prefix(Self.mostNews) + (more > 0 ? ["And \(more.grouped) more."] : [])
  }

  private var remainder: String { unshown > 0 ? "\(unshown.counting("more row")) not shown. See them with --all." : "" }

  private func terminal(bold: Bool) -> [String] {
    func lines(_ texts: [String]) -> String { texts.filter { !$0.isEmpty }.map { $0.forTerminal + "\n" }.joined() }
    let top = bold ? "\u{1b}[1m\(headline.forTerminal)\u{1b}[0m\n" : lines([headline])
    var parts: [String] = [top + lines(shownNews), overall.text(as: .table, bold: bold)]
    parts.append(lines([context]) + groups.text(as: .table, bold: bold) + lines([remainder]))
    for (title, table) in details { parts.append(lines([title]) + table.text(as: .table, bold: bold)) }
    parts.append(lines(clues))
    if let nextCommand { parts.append(lines(["Next: " + nextCommand.commandLine])) }
    return parts
  }

  private func markdown(notes: [String]) -> [String] {
    func paragraph(_ text: String) -> String { text.isEmpty ? "" : text.forMarkdown + "\n" }
    func table(_ table: Table) -> String { table.rows.isEmpty ? "" : table.text(as: .markdown) }
    var shown = groups
    var folded = groups
    shown.rows = Array(groups.rows.prefix(firstQuiet))
    folded.rows = Array(groups.rows.dropFirst(firstQuiet))
    let fold =
      "<details><summary>\(folded.rows.count.counting("other row"))</summary>\n\n\(table(folded))\n</details>\n"
    var parts: [String] = ["### " + paragraph(headline), shownNews.map { "- " + paragraph($0) }.joined()]
    parts += [table(overall), table(shown), folded.rows.isEmpty ? "" : fold, paragraph(remainder)]
    for detail in details { parts += ["#### " + paragraph(detail.title), table(detail.table)] }
    parts += clues.map(paragraph)
    parts.append(paragraph(([context] + notes).filter { !$0.isEmpty }.joined(separator: " ")))
    // An indented line is code whatever it holds.
    if let nextCommand { parts.append("Next:\n\n    \(nextCommand.commandLine.withoutSecrets.forTerminal)\n") }
    return parts
  }
}
