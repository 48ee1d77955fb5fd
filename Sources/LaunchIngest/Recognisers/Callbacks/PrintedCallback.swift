import LaunchFormats
import LaunchModel

/// A callback in console text, with all that was printed with it. Only the facts read from that text are stored,
/// never the text, which may hold a notification's payload.
struct PrintedCallback {
  private static let longestText = 64 * 1024

  let callback: Callback
  /// Where in its message the name stands.
  let nameOffset: Int
  private let isScene: Bool
  private let isFromAppDelegate: Bool
  private let isAppState: Bool
  private let textFingerprint: Int64
  /// What follows the name, over all its lines.
  private var text: [UInt8]
  private var openBrackets = 0

  /// Returns nil unless the message reports a callback or prints launch options.
  @inline(__always)
  init?(message: Bytes) {
    if let spelling = Spelling.find(in: message, within: Mention.reach) {
      guard !Mention.isOnlyMentioned(spelling, in: message) else { return nil }
      self.init(spelling, in: message)
    } else if Self.printsLaunchOptions(message) {
      self.init(Spelling(callback: .launchOptions, isScene: false, range: 0..<0), in: message)
    } else {
      return nil
    }
  }

  private init(_ spelling: Spelling, in message: Bytes) {
    callback = spelling.callback
    nameOffset = spelling.range.lowerBound
    isScene = spelling.isScene
    isFromAppDelegate = spelling.isFromAppDelegate
    isAppState = spelling.style == .appState
    textFingerprint = Fingerprint { $0.add(Mention.firstLine(of: message)) }.value
    text = []
    append(message.dropFirst(spelling.range.upperBound))
  }

  /// `launchOptions: nil`, `Launch options {`, or a dictionary that opens with a launch key.
  private static func printsLaunchOptions(_ message: Bytes) -> Bool {
    let head = message.prefix(80)
    guard let found = head.firstIndex(ofText: "aunch"), head.dropFirst(found).prefix(14).contains("ptions") else {
      return false
    }
    if let key = head.firstIndex(ofText: "UIApplicationLaunchOptions") {
      let opening = head.prefix(key).trimmed
      let opensDictionary = opening.hasPrefix("Optional([") || opening.hasPrefix("[__C") || opening.equals("{")
      if opensDictionary || (opening.isEmpty && message.contains(" = ")) { return true }
    }
    var cursor = Cursor(message, at: found)
    cursor.take(while: \.isLetter)
    if cursor.rest.hasPrefix(" options") || cursor.rest.hasPrefix(" Options") { cursor.position += 8 }
    let name = Spelling(callback: .launchOptions, isScene: false, range: found - 1..<message.count)
    guard message.prefix(cursor.position).hasSuffix("ptions"), !Mention.isOnlyMentioned(name, in: message) else {
      return false
    }
    cursor.take { $0.isOne(of: " :=->") }
    let value = cursor.rest
    return value[0].isOne(of: "{[") || value.hasPrefix("nil") || value.hasPrefix("(null)")
      || value.hasPrefix("Optional(")
  }

  var hasOpenBrackets: Bool { openBrackets > 0 }

  /// Whether a line with no prefix is more of what was printed with this callback.
  func isContinued(by line: Bytes) -> Bool {
    if hasOpenBrackets || isState(line) { return true }
    var cursor = Cursor(line)
    let label = Keyword(cursor.take { $0.isLetter || $0 == " " || $0 == "_" })
    guard takesArguments else { return false }
    if Self.argumentLabels[label] != nil { return cursor.isAtEnd || cursor.peek.isOne(of: ":={[(") }
    if callback.role == .startMarker, line.contains("LaunchOptions") { return true }
    if line[0] == "[" {
      return line.count == 1 || ["[__C.", "[AnyHashable(", "[\"", "[:]", "[<"].contains(where: line.hasPrefix)
    }
    return line[0] == "{" || line.hasPrefix("Optional(") || line.hasPrefix("<U") || line.hasPrefix("<NS")
  }

  /// Whether the line only gives the application's state. React Native's own changes of state look the same.
  func isState(_ line: Bytes) -> Bool {
    guard !isAppState else { return false }
    var cursor = Cursor(line)
    let label = Keyword(cursor.take { $0.isLetter || $0 == " " || $0 == "_" })
    return Self.stateLabels[label] != nil && cursor.peek.isOne(of: ":=")
  }

  mutating func append(_ line: Bytes) {
    if text.count < Self.longestText { text += line.prefix(Self.longestText).buffer + [UInt8(ascii: "\n")] }
    for byte in line.buffer {
      if byte == "{" || byte == "[" { openBrackets += 1 }
      if byte == "}" || byte == "]" { openBrackets = max(0, openBrackets - 1) }
    }
  }

  var event: Event {
    text.withBytes { text in
      let arguments = PrintedArguments(text: text)
      var attributes = Event.Attributes(type: .lifecycle)
      attributes.callback = callback
      attributes.isScene = isScene
      attributes.state = arguments.state
      attributes.isFromAppDelegate = isFromAppDelegate
      attributes.isSilentPush = takesArguments && arguments.isSilentPush
      var event = Event(attributes)
      if callback.role == .startMarker { event.textFingerprint = textFingerprint }
      if takesArguments { arguments.describeRoute(of: &event) }
      return event
    }
  }

  private var takesArguments: Bool { [.startMarker, .sceneConnect, .route].contains(callback.role) }

  private static let stateLabels = KeywordTable(["state", "appState", "applicationState"].map { ($0, true) })
  private static let argumentLabels = KeywordTable(
    [
      "options", "launchOptions", "connectionOptions", "url", "urlContexts", "webpageURL", "activity", "activityType",
      "userActivity", "userActivities", "userInfo", "response", "trigger", "shortcutItem",
    ].map { ($0, true) })
}
