import LaunchModel
import LaunchText

extension String {
  /// A user's text, cut short so that the page's size stays bounded.
  var forPage: String { shortened(to: 80).forHTML }

  /// A sentence that has users' text in it.
  var asSentence: String { shortened(to: 500).forHTML }
}

/// A table whose first column names its rows, and whose others are figures. Its cells are markup already.
struct HTMLTable {
  var columns: [String]
  var rows: [[String?]]

  /// A column that no row has a value for is left out.
  var html: String {
    let kept = columns.indices.filter { column in rows.contains { $0[column] != nil } }
    func line(_ cells: [String?], tag: String) -> String {
      "<tr>" + kept.map { "<\(tag)\($0 == 0 ? "" : " class=\"number\"")>\(cells[$0] ?? "–")</\(tag)>" }.joined()
        + "</tr>"
    }
    return "<div class=\"scroll\" tabindex=\"0\"><table><thead>\(line(columns, tag: "th"))</thead><tbody>\n"
      + rows.map { line($0, tag: "td") }.joined(separator: "\n") + "</tbody></table></div>"
  }
}

/// `title`, `caption` and `content` are markup already.
func card(_ title: String, caption: String = "", _ content: String) -> String {
  "<section class=\"card\"><h2>\(title)</h2>\(caption.isEmpty ? "" : "<p class=\"caption\">\(caption)</p>")\n\(content)</section>"
}

/// Says how much of a list the page leaves out, and which command has it.
func remainder(_ count: Int, _ noun: String, see command: String) -> String {
  count > 0 ? "<p class=\"caption\">Not shown: \(count.counting(noun)). See <code>launchdb \(command)</code>.</p>" : ""
}
