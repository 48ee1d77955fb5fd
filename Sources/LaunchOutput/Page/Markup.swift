import LaunchModel

extension String {
  /// A user's text, cut short so that the page's size stays bounded.
  var forPage: String { shortened(to: 80).forHTML }

  /// A sentence that has users' text in it.
  var asSentence: String { shortened(to: 500).forHTML }

  /// A starting state, with what people call it.
  var asStartState: String { self == StartState.notLoaded.rawValue ? "not_loaded (cold start)" : self }
}

/// `title` is markup already.
func card(_ title: String, _ content: String) -> String {
  "<section class=\"card\"><h3>\(title)</h3>\n\(content)</section>"
}

func scrollingTable(head: String, rows: [String]) -> String {
  "<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>\(head)</tr></thead><tbody>\n\(rows.joined(separator: "\n"))</tbody></table></div>"
}

/// Says how much of a list the page leaves out, and which command has it.
func remainder(_ count: Int, _ noun: String, see command: String) -> String {
  count > 0 ? "<p class=\"legend\">Not shown: \(count.counting(noun)). See <code>launchdb \(command)</code>.</p>" : ""
}
