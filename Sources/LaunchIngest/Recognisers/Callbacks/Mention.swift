import LaunchModel

/// Tells a message that reports a callback from one that only mentions it. One false launch costs more trust than a
/// missed one, so a report may have only a few words around its name, and none that talks *about* it.
enum Mention {
  /// How far into a message a reported callback can start.
  static let reach = 200

  private static let wordsBefore = 5
  private static let wordsAfter = 4

  private static let talk = KeywordTable(
    """
    warning error note fatal exception assertion crash crashed failed failure deprecated unavailable implement implemented
    implements implementing func override selector unrecognized swizzle swizzled swizzling proxy frame breakpoint
    not never no cannot can't couldn't didn't doesn't don't won't isn't wasn't hasn't without missing skip skipped
    skipping ignore ignored ignoring should must need needs please would could if when whenever unless until before
    after during inside outside since waiting wait awaiting expected expecting expects call add adding added remove
    removing removed register registering registered subscribe subscribed subscribing observing listening listen
    use see todo fixme filtering predicate contains test testing compiling took forwarding responds
    defer deferred deferring postponed postponing scheduled scheduling queued pending slow
    """.split(whereSeparator: \.isWhitespace).map { (String($0), true) })

  static func isOnlyMentioned(_ spelling: Spelling, in message: Bytes) -> Bool {
    let before = message.prefix(spelling.range.lowerBound)
    let after = firstLine(of: message.dropFirst(spelling.range.upperBound))
    return before.firstIndex(of: "\n") != nil || isCode(before: before, after: after) || namesAnOccasion(before)
      || isTalk(before, limit: wordsBefore) || isTalk(prose(in: after), limit: wordsAfter)
      || isTalk(message.slice(spelling.range.lowerBound, spelling.range.upperBound), limit: wordsBefore + wordsAfter)
  }

  /// Stack frames, source code, quotations and the values of JSON or of a printed dictionary.
  private static func isCode(before: Bytes, after: Bytes) -> Bool {
    let quotes = before.buffer.count { $0 == "\"" }
    if quotes % 2 == 1 || before.last == "'" || before.firstIndex(of: "`") != nil { return true }
    if before.hasSuffix("‘") || before.hasSuffix("“") || before.hasPrefix("//") || before.last == "/" { return true }
    if after.hasPrefix(".swift") || after.hasPrefix("(_ ") || before.contains("(void)") || before.contains("(BOOL)")
      || after.hasSuffix(") {")
    {
      return true
    }
    if before.hasSuffix(" = "), after.equals(";") { return true }
    if before.hasSuffix("super.") || before.hasSuffix("[super ") { return true }

    // A frame has an address before its name, but so has an object's description: `<Shop.Cart: 0x7f8>`.
    if let address = before.firstIndex(ofText: "0x"), before.dropFirst(address).firstIndex(of: ">") == nil {
      return true
    }
    let offset = after.after(" + ") ?? Bytes("")
    return offset[0].isDigit || after.contains("_block_invoke") || (after.contains(" at ") && after.contains(".swift:"))
  }

  /// `The timer restarts on applicationDidBecomeActive` tells of a time to come, where `Now in …` tells of this one.
  private static func namesAnOccasion(_ before: Bytes) -> Bool {
    guard [" on ", " upon ", " at ", " for "].contains(where: before.hasSuffix) else { return false }
    return isTalk(before, limit: 2)
  }

  /// What follows a name, up to where its printed arguments begin.
  private static func prose(in after: Bytes) -> Bytes {
    var cursor = Cursor(after)
    cursor.take { $0.isOne(of: ":()_]") }
    let start = cursor.position
    cursor.take { !$0.isOne(of: "{[(<=:\"") }
    return after.slice(start, cursor.position)
  }

  /// Bracketed tags such as `[AppDelegate.swift:31]` count as one word, and what has no letters as none.
  private static func isTalk(_ text: Bytes, limit: Int) -> Bool {
    var cursor = Cursor(text)
    var count = 0
    while !cursor.isAtEnd {
      cursor.skipSpaces()
      var token = Cursor(cursor.take { !$0.isSpace })
      let isTag = token.peek == "["
      token.take { !$0.isLetter }
      let word = token.take { $0.isLetter || $0 == "'" }
      if !word.isEmpty { count += 1 }
      // `Test` in `TestApp.AppDelegate` or `Error` in `[Error]` is a name or a level, not talk.
      if count > limit || (!isTag && token.rest.count <= 1 && token.peek != "." && talk[Keyword(word)] != nil) {
        return true
      }
    }
    return false
  }

  static func firstLine(of text: Bytes) -> Bytes {
    text.prefix(text.firstIndex(of: "\n") ?? .max)
  }
}
