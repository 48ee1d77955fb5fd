import LaunchModel

/// A callback, found in text by one rule: join the parts of a name or selector, and look them up without case or
/// punctuation. So `application(_:open:options:)`, `application:open:options:` and `applicationOpenOptions` are alike.
package struct Spelling: Equatable, Sendable {
  package enum Style: Sendable {
    /// With whose callback it is: `applicationDidBecomeActive`, `scene(_:continue:)`.
    case selector
    /// `didBecomeActive`, or a change of phase.
    case name
    /// `Application did become active`.
    case words
    /// React Native's `AppState: active`.
    case appState
  }

  package let callback: Callback
  package let isScene: Bool
  /// Where in the text the name stands, with any selector parts after it.
  package let range: Range<Int>
  package var style = Style.name
  /// Whether it is `applicationWillEnterForeground` itself, and not a scene's or a notification.
  package var isFromAppDelegate = false

  package init(callback: Callback, isScene: Bool, range: Range<Int>) {
    self.callback = callback
    self.isScene = isScene
    self.range = range
  }

  init(_ match: SpellingTable.Match, at range: Range<Int>, in text: Bytes) {
    let owner = text.prefix(range.lowerBound)
    let isScene =
      match.isScene || (!match.namesOwner && (owner.contains("SceneDelegate") || owner.hasSuffix("UIScene.")))
    self.init(callback: match.callback, isScene: isScene, range: range)
    style = match.namesOwner ? .selector : .name
    isFromAppDelegate = match.isFromAppDelegate
  }

  /// The first callback named within the first `limit` bytes of `text`, or else a change of phase.
  package static func find(in text: Bytes, within limit: Int = .max) -> Spelling? {
    var cursor = Cursor(text)
    let end = min(text.count, limit)
    var mayBeInWords = false
    var mayBePhase = false
    while true {
      cursor.take { !$0.isLetter }
      let start = cursor.position
      guard start < end else { break }
      cursor.position = endOfWord(in: text, from: start)
      let word = text.slice(start, cursor.position)
      if table.mayBegin(word), let (match, nameEnd) = longestMatch(word, then: cursor) {
        return Spelling(match, at: start..<nameEnd, in: text)
      }
      // Whatever else can match has one of a few words in it, which spares most messages the searches below.
      switch text.word(at: cursor.position &- 4) & 0xffff_ffff | 0x2020_2020 {
      case ending("tive"), ending("ound"):
        mayBeInWords = true
        mayBePhase = true
      case ending("hing"), ending("ated"), ending("nate"), ending("vity"): mayBeInWords = true
      case ending("ions"), ending("tion"): if word.count > 16 || text[start &- 1] == " " { mayBeInWords = true }
      case ending("umed"), ending("used"), ending("dden"), ending("ched"): mayBePhase = true
      default: break
      }
    }
    return (mayBeInWords ? inWords(text.prefix(end)) : nil) ?? (mayBePhase ? phase(in: text) : nil)
  }

  /// The callback that the `name` of a lifecycle event stands for. There, every short name counts.
  package static func named(_ name: Bytes) -> Spelling? {
    if let match = table.names[Keyword(name)] { return Spelling(match, at: 0..<name.count, in: name) }
    // An app's own name, such as `cartWillEnterForeground`, stays its own: it is part of the event's identity.
    guard let found = find(in: name), found.style != .words, found.style != .appState else { return nil }
    return found
  }

  @inline(__always)
  private static func ending(_ letters: StaticString) -> UInt64 { Bytes(letters).word(at: 0) }

  /// The first byte that is no letter, digit or underscore. Taking eight at a time saves a mispredicted branch a word.
  @inline(__always)
  private static func endOfWord(in text: Bytes, from start: Int) -> Int {
    let ones: UInt64 = 0x0101_0101_0101_0101
    let tops: UInt64 = 0x8080_8080_8080_8080
    // Adding sets the top bit of an ASCII byte exactly when the byte is at least `low`, or above `high`.
    func between(_ bytes: UInt64, _ low: UInt64, _ high: UInt64) -> UInt64 {
      (bytes &+ ones &* (0x80 - low)) & ~(bytes &+ ones &* (0x7f - high))
    }
    var position = start
    while true {
      let word = text.word(at: position)
      let ascii = word & ~tops
      let inside =
        (between(ascii | ones &* 0x20, 0x61, 0x7a) | between(ascii, 0x30, 0x39) | between(ascii, 0x5f, 0x5f)) & ~word
      if ~inside & tops != 0 { return position &+ (~inside & tops).trailingZeroBitCount >> 3 }
      position &+= 8
    }
  }

  private static func longestMatch(_ word: Bytes, then cursor: Cursor) -> (SpellingTable.Match, end: Int)? {
    var cursor = cursor
    var keyword = Keyword(word)
    var best = table.printed[keyword]
    var end = cursor.position
    for _ in 0..<6 {
      let joint = cursor.take { $0.isOne(of: "(_:.") }
      let part = cursor.take(while: \.isAlphanumeric)
      guard !joint.isEmpty, !part.isEmpty else { break }
      keyword.append(part)
      let longer = table.printed[keyword]
      // Unknown parts with their colon belong to the selector, but `didBecomeActive:Active` ends before the state.
      if longer != nil || cursor.peek == ":" { end = cursor.position }
      best = longer ?? best
    }
    return best.map { ($0, end) }
  }

  static let table = SpellingTable()
}
