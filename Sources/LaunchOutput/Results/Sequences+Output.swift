import LaunchModel
import LaunchQuery
import LaunchText

extension Sequences.Subject {
  fileprivate var values: [Value] { [.text(kind.rawValue), Value(route), Value(startState)] }
  fileprivate var title: String { route.map { "\($0) from \(startState ?? "unknown")" } ?? kind.rawValue }
}

extension Sequences: Presentable {
  package var data: Table {
    Table(
      columns: ["kind", "route", "start_state", "os_version", "count", "callbacks"],
      rows: rows.map { $0.subject.values + [Value($0.osVersion), .integer($0.count), .list($0.callbacks)] })
  }

  /// A numbered list for each order, since a dozen callbacks don't fit in a row.
  package func readable(as format: Format, bold: Bool) -> String {
    rows.indices.map { index in
      let row = rows[index]
      let seen = "OS \(row.osVersion ?? "version unknown"), seen \(row.count.counting("time"))"
      let isMarkdown = format == .markdown
      let list = row.callbacks.enumerated().map { number, name in
        isMarkdown
          ? "\(number + 1). \(name.forMarkdown)\n" : "\(number < 9 ? "   " : "  ")\(number + 1). \(name.forTerminal)\n"
      }
      guard isMarkdown else {
        let title = row.subject.title.forTerminal
        return (bold ? "\u{1b}[1m\(title)\u{1b}[0m" : title) + " (\(seen.forTerminal))\n" + list.joined()
      }
      let heading = index > 0 && rows[index - 1].subject == row.subject ? "" : "## \(row.subject.title.forMarkdown)\n\n"
      return heading + seen.forMarkdown + ":\n\n" + list.joined()
    }.joined(separator: "\n")
  }

  package var notes: [String] {
    rows.isEmpty ? ["No sequences match. They come from logged callbacks: a launch event has none." + suggestion] : []
  }
}

extension SequenceDiff: Presentable {
  package var data: Table {
    Table(
      columns: ["kind", "route", "start_state", "change", "callbacks"],
      rows: rows.map { $0.subject.values + [.text($0.change.rawValue), .list($0.callbacks)] })
  }

  package func readable(as format: Format, bold: Bool) -> String {
    var table = data
    for (index, row) in rows.enumerated() where row.change == .swapped {
      table.rows[index][4] = .text("\(row.callbacks[0]) now comes after \(row.callbacks[1])")
    }
    return table.text(as: format, bold: bold)
  }

  package var notes: [String] {
    guard missing.isEmpty else {
      return [
        "Nothing to compare: no callbacks were logged on \(missing.joined(separator: " or ")). See launchdb sequences."
      ]
    }
    var notes =
      unmatched > 0 ? ["Left out, for being seen on only one of the two: \(unmatched.counting("sequence"))."] : []
    if rows.isEmpty, compared > 0 {
      notes.append("No difference between \(old) and \(new) in \(compared.counting("sequence")).")
    }
    return notes
  }
}
