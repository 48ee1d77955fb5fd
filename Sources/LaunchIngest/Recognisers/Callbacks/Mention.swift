import LaunchFormats
import LaunchModel

/// Distinguishes a log message that reports a callback from one that only mentions it. One false launch costs more
/// trust than a missed one, so a report may have only a few words around its name, and none that talks *about* it.
enum Mention {
  /// How far into a message a reported callback can start.
  static let reach = 1024

  private static let wordsBefore = 5
  private static let wordsAfter = 4

  /// The words with which tools and apps complain about a callback, or look ahead to it.
  private static let complaints = """
    warning error note fatal exception assertion crash crashed failed failure deprecated unavailable implement implemented
    implements implementing func override selector unrecognized swizzle swizzled swizzling proxy frame breakpoint
    missing skip skipped skipping ignore ignored ignoring waiting wait awaiting expected expecting expects
    register registering registered subscribe subscribed subscribing observing listening listen never
    todo fixme filtering predicate contains compiling took responds defer deferred deferring postponed postponing slow
    """
  /// Everyday words, which count only around a name in prose: `Moved from Not Running to Inactive: ...` is a report.
  private static let prose = """
    not no cannot can't couldn't didn't doesn't don't won't isn't wasn't hasn't without should must need needs please
    would could if when whenever unless until before after during inside outside since call add adding added remove
    removing removed use see test testing forwarding scheduled scheduling queued pending
    """
  private static let complaining = table(of: complaints)
  private static let talk = table(of: complaints + " " + prose)

  private static func table(of words: String) -> KeywordTable<Bool> {
    KeywordTable(words.split(whereSeparator: \.isWhitespace).map { (String($0), true) })
  }

  static func isOnlyMentioned(_ spelling: Spelling, in message: Bytes) -> Bool {
    let before = message.prefix(spelling.range.lowerBound)
    let name = message.slice(spelling.range.lowerBound, spelling.range.upperBound)
    let after = firstLine(of: message.dropFirst(spelling.range.upperBound))
    if before.firstIndex(of: "\n") != nil || isCode(before: before, after: after) { return true }
    if spelling.callback.impliedRoute == .urlScheme, !isIncomingURL(spelling, before: before, name: name, after: after)
    {
      return true
    }
    if spelling.style == .selector, isField(before: before, after: after) || beginsWithLineNumber(after) {
      return isTalk(before, limit: .max, among: complaining)
    }
    return namesAnOccasion(before) || isTalk(before, limit: wordsBefore) || isTalk(prose(in: after), limit: wordsAfter)
      || isTalk(name, limit: wordsBefore + wordsAfter)
  }

  /// Whether the name stands apart: after a colon, in brackets or between commas. The very start of a message is no
  /// field, since prose begins there too.
  private static func isField(before: Bytes, after: Bytes) -> Bool {
    var tail = Cursor(after)
    tail.take { $0.isOne(of: ":()_ ") }
    var head = before
    // The class of `-[AppDelegate applicationDidBecomeActive:]` or `AppDelegate.applicationDidBecomeActive(_:)`.
    if head.last == "." || (head.last == " " && tail.peek == "]") {
      head = head.dropLast(1)
      while head.last.isAlphanumeric || head.last.isOne(of: "._") { head = head.dropLast(1) }
    }
    let isClosed = tail.isAtEnd || tail.peek.isOne(of: "],|") || (head.last == "(" && after.firstIndex(of: ")") != nil)
    return isClosed && (head.trimmed.last.isOne(of: ":[(,|") || head.hasSuffix(" - "))
  }

  /// Loggers put `#function:#line` before whatever the app had to say: `applicationDidBecomeActive(_:):52, ready`.
  private static func beginsWithLineNumber(_ after: Bytes) -> Bool {
    var tail = Cursor(after)
    let closing = tail.take { $0.isOne(of: ":()_]") }
    return closing.last == ":" && tail.number(digits: 1...6) != nil && (tail.isAtEnd || tail.peek.isOne(of: " ,]|:"))
  }

  /// Apps open URLs as well as receive them, and name plugins for that, so the name alone proves little.
  private static func isIncomingURL(_ spelling: Spelling, before: Bytes, name: Bytes, after: Bytes) -> Bool {
    let senders: [StaticString] = ["UIApplication.", "shared.", "sharedApplication] ", "Linking.", "UIApplication "]
    let isApplications = name.hasPrefix("UIApplication") || name.contains("completionHandler")
    if isApplications || senders.contains(where: before.hasSuffix) { return false }
    if spelling.style == .selector || after.contains(":/") { return true }
    let isProperlyCased = name.contains("penURL") || name.hasPrefix("open(") || name.hasPrefix("open:")
    return isProperlyCased && !isTalk(prose(in: after), limit: 1) && !isTalk(before, limit: 2)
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
    if before.hasSuffix("super.") || before.hasSuffix("[super ") || before.contains("#selector(") { return true }
    // A statement, or a key of a printed dictionary.
    if after.hasSuffix("];") || after.hasSuffix(");") || (after.hasPrefix(" = ") && after.last == ";") { return true }
    // WebKit's C++ repeats the callbacks' names at other times. A game engine's app delegate is the real thing.
    if before.hasSuffix("::"), !before.hasSuffix("AppDelegate::") { return true }
    // A measure or a span, as launchdb's own reports name them.
    if before.hasSuffix("..") && before[before.count - 3].isLetter || after.hasPrefix("..") && after[2].isLetter {
      return true
    }
    if before.contains("ApplicationStateTracker") { return true }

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
  private static func isTalk(_ text: Bytes, limit: Int, among talk: KeywordTable<Bool> = talk) -> Bool {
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
