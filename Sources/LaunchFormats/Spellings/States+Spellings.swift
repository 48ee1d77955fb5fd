import LaunchModel
import LaunchText

extension StartState {
  package static let spellings = KeywordTable<StartState>(aliases: [
    ("cold", .notLoaded), ("not_running", .notLoaded),
    ("background", .backgrounded), ("resume", .backgrounded), ("hot", .backgrounded),
  ])

  /// Why `text` isn't a starting state, and what to use.
  package static func complaint(about text: String) -> String {
    guard Keyword(text) == Keyword("warm") else {
      let names = allCases.map(\.rawValue)
      return "\(text.quoted) isn't a start_state. Use one of \(names.joined(separator: ", "))."
        + text.suggestion(among: names)
    }
    return "start_state \"warm\" is ambiguous: vendors use it for opposite things. "
      + "Use not_loaded for a new process, or backgrounded for one that was still in memory."
  }
}

extension Outcome {
  package static let spellings = KeywordTable<Outcome>()

  package static func complaint(about text: String) -> String {
    "\(text.quoted) isn't an outcome. Use foreground, background or incomplete."
  }
}

extension AppState {
  package static let spellings = KeywordTable<AppState>(aliases: [
    ("0", .active), ("UIApplicationStateActive", .active), ("foregroundActive", .active),
    ("1", .inactive), ("UIApplicationStateInactive", .inactive), ("foregroundInactive", .inactive),
    ("2", .background), ("UIApplicationStateBackground", .background), ("backgrounded", .background),
  ])
}

extension EventType {
  package static let spellings = KeywordTable<EventType>()
}
