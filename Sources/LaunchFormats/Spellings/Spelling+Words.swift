import LaunchModel

extension Spelling {
  /// The callbacks whose words are unmistakable. `open URL` and `view did load` are anybody's.
  static let spelledInWords: Set<Callback> = [
    .willFinishLaunching, .didFinishLaunching, .willEnterForeground, .didBecomeActive, .willResignActive,
    .didEnterBackground, .willTerminate, .continueUserActivity, .willContinueUserActivity,
    .didReceiveRemoteNotification,
  ]

  /// A prefix that makes a name into a question or a test, where a vendor's would only rename it.
  private static let questioning = KeywordTable(
    "test should is has can was if wait for mock simulate register observe add remove skip before after until"
      .split(separator: " ").map { (String($0), true) })

  /// The subjects that a sentence about the app can have. `Player did become active` is about something else.
  private static let subjects = KeywordTable(["app", "application", "scene", "delegate"].map { ($0, true) })

  /// .NET's names for the delegate's methods, which count only as they are spelled there.
  static let dotNetNames: [String: Callback] = [
    "FinishedLaunching": .didFinishLaunching, "OnActivated": .didBecomeActive, "OnResignActivation": .willResignActive,
  ]

  /// Finds a name as a sequence of words, with any spacing, or after a vendor's prefix.
  static func inWords(_ text: Bytes) -> Spelling? {
    let words = wordRanges(in: text)
    func word(_ index: Int) -> Bytes { text.slice(words[index].lowerBound, words[index].upperBound) }
    func isJoined(_ index: Int) -> Bool {
      index > 0 && index < words.count && words[index].lowerBound - words[index - 1].upperBound <= 1
        && text[words[index].lowerBound - 1].isAlphanumericOr("_")
    }
    func isSpaced(_ index: Int) -> Bool {
      index > 0 && words[index].lowerBound - words[index - 1].upperBound == 1
        && text[words[index].lowerBound - 1].isOne(of: " -")
    }
    for first in words.indices where table.mayBeginInWords(word(first)) {
      var keyword = Keyword(word(first))
      var best: Spelling?
      var hasSpaces = false
      for last in words.indices.dropFirst(first + 1).prefix(7) {
        guard isJoined(last) || isSpaced(last) else { break }
        hasSpaces = hasSpaces || isSpaced(last)
        keyword.append(word(last))
        guard !isJoined(last + 1) else { continue }
        let range = words[first].lowerBound..<words[last].upperBound
        if let match = table.printed[keyword], spelledInWords.contains(match.callback) {
          best = Spelling(match, at: range, in: text)
        } else if !hasSpaces, !isJoined(first), word(first)[0].isOne(of: "FO"),
          let callback = dotNetNames[text.slice(range.lowerBound, range.upperBound).string]
        {
          best = Spelling(callback: callback, isScene: false, range: range)
        }
      }
      guard let found = best else { continue }
      var start = first
      while isJoined(start) { start -= 1 }
      if first - start > 3 || (start..<first).contains(where: { questioning[Keyword(word($0))] != nil }) { return nil }
      let isSentence = text.slice(found.range.lowerBound, found.range.upperBound).firstIndex(of: " ") != nil
      let hasOtherSubject = (isSpaced(first) || isJoined(first)) && subjects[Keyword(word(first - 1))] == nil
      if isSentence, found.style != .selector, hasOtherSubject { return nil }
      var spelling = Spelling(
        callback: found.callback, isScene: found.isScene, range: words[start].lowerBound..<found.range.upperBound)
      spelling.style = .words
      return spelling
    }
    return nil
  }

  /// Runs of letters, also split before a capital: `UISceneDid` is `UI`, `Scene` and `Did`.
  static func wordRanges(in text: Bytes) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    ranges.reserveCapacity(32)
    var cursor = Cursor(text)
    while true {
      cursor.take { !$0.isLetter }
      guard !cursor.isAtEnd else { return ranges }
      let start = cursor.position
      let capitals = cursor.take(while: \.isUppercase).count
      if capitals > 1, cursor.peek.isLowercase { cursor.position -= 1 } else { cursor.take(while: \.isLowercase) }
      ranges.append(start..<cursor.position)
    }
  }
}

extension UInt8 {
  fileprivate func isAlphanumericOr(_ character: Unicode.Scalar) -> Bool { isAlphanumeric || self == character }
}
