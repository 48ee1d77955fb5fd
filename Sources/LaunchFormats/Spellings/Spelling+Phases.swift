import LaunchModel

/// SwiftUI's `scenePhase`, Flutter's `AppLifecycleState` and React Native's `AppState`.
extension Spelling {
  private static let phases = KeywordTable<Callback>([
    ("active", .didBecomeActive), ("inactive", .inactive), ("background", .didEnterBackground),
  ])
  private static let flutterPhases = KeywordTable<Callback>([
    ("resumed", .didBecomeActive), ("inactive", .inactive), ("hidden", .hidden), ("paused", .didEnterBackground),
    ("detached", .detached),
  ])

  static func phase(in text: Bytes) -> Spelling? {
    if text.count <= 11, let callback = phases[Keyword(text.dropFirst(text[0] == "." ? 1 : 0))],
      text.dropFirst(1).buffer.allSatisfy(\.isLetter)
    {
      return Spelling(callback: callback, isScene: true, range: 0..<text.count)
    }
    guard text.count < 200 else { return nil }
    if let start = text.firstIndex(ofText: "AppLifecycleState") {
      return newPhase(in: text, after: start, among: flutterPhases, isScene: false)
    }
    guard ["hase", "HASE", "ppState", "pp_state", "PP_STATE"].contains(where: text.contains) else { return nil }
    let words = wordRanges(in: text)
    for (first, second) in zip(words, words.dropFirst()) {
      let name = text.slice(first.lowerBound, second.upperBound)
      if Keyword(name) == Keyword("scenePhase") {
        return newPhase(in: text, after: second.lowerBound, among: phases, isScene: true)
      }
      // With other words joined to it, as in `previousAppState`, it is some variable.
      if Keyword(name) == Keyword("AppState"), !text[first.lowerBound - 1].isLetter, !text[second.upperBound].isLetter {
        var spelling = newPhase(in: text, after: first.lowerBound, among: phases, isScene: false)
        spelling?.style = .appState
        return spelling
      }
    }
    return nil
  }

  /// Of `inactive -> active`, the last is the new phase. If the message goes on, it is the last of its first clause.
  private static func newPhase(in text: Bytes, after start: Int, among names: KeywordTable<Callback>, isScene: Bool)
    -> Spelling?
  {
    var cursor = Cursor(text, at: start)
    for clause in [text, text.prefix(start + cursor.take(until: ",;(|").count)] {
      guard let last = wordRanges(in: clause).last, last.lowerBound > start,
        let callback = names[Keyword(text.slice(last.lowerBound, last.upperBound))]
      else { continue }
      return Spelling(callback: callback, isScene: isScene, range: start..<clause.count)
    }
    return nil
  }
}
