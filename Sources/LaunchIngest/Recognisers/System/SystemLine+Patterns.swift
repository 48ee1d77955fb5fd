import LaunchModel

/// Apple's wording, which is private and can change with any release. `docs/system-lines.md` says where each was seen.
extension SystemLine {
  /// A message must begin as its wording does. Each `*` stands for any text, and they are numbered from 0.
  private static let patterns: [LinePattern] = [
    LinePattern(.app, "Deactivation reason added: *; deactivation reasons: * -> *") { reasons(isAdded: true, $0) },
    LinePattern(.app, "Deactivation reason removed: *; deactivation reasons: * -> *") { reasons(isAdded: false, $0) },
    LinePattern(.app, "sceneOfRecord: sceneID: * ") { SceneOwner(sceneID: $0[0]).map(scene) },
    LinePattern(.app, "[*] Received action(s)*: *") { action(in: $0[2], scene: $0[0]) },
    LinePattern(.app, "Received action(s)*: *") { action(in: $0[1], scene: Bytes("")) },
    LinePattern(.app, "<nw_activity 50:1*complete with reason 2 (success), duration *ms") { parts in
      parts[0][0].isDigit ? nil : parts[1].number.map { .measured(milliseconds: Double($0)) }
    },

    LinePattern(.springBoard, "Bootstrapping app*<*>*") { parts in
      appEvent(.bootstrap, about: parts[1]) { $0.isInBackground = parts[2].hasPrefix(" with intent background") }
    },
    LinePattern(.springBoard, "[*<*>:*] Bootstrap success!") { appEvent(.bootstrapSuccess, aboutProcess: $0) },
    // In iOS 13 a star follows the bracket.
    LinePattern(.springBoard, "[*<*>:*]* Process exited") {
      $0[3].count > 1 ? nil : appEvent(.processExited, aboutProcess: $0)
    },
    LinePattern(.springBoard, "[*] scene content state changed: ready") { appEvent(.sceneReady, aboutScene: $0[0]) },
    LinePattern(.springBoard, "[*] scene content state changed: preparing") {
      appEvent(.scenePreparing, aboutScene: $0[0])
    },
    LinePattern(.springBoard, "[*] Scene action [Logical Activate]*completed with success: 1") {
      appEvent(.sceneActivated, aboutScene: $0[0])
    },
    LinePattern(.springBoard, "[FBSystemService]*Received request to open \"*\" with url \"*\"") { parts in
      // Only the scheme shows: `shop:<private>`.
      appEvent(.request, about: parts[1]) { $0.route = Route(opening: parts[2].string) }
    },
    LinePattern(.springBoard, "[FBSystemService]*Received request to open \"*\" from *:") { parts in
      // A name is cut to 15 letters.
      let isDirect = ["testmanagerd", "debugserver", "DTServiceHub", "CoreSimulatorBr"].contains(
        where: parts[2].string.hasPrefix)
      return appEvent(.request, about: parts[1]) { $0.route = isDirect ? .direct : nil }
    },
    LinePattern(.springBoard, "SBIconView touches began with event:") { _ in .iconTouch },

    LinePattern(.simulator, "Opening URL (*) with *") { parts in
      parts[0].count > 8192 ? nil : appEvent(.linkRequest, about: parts[1]) { $0.url = parts[0].string }
    },
    LinePattern(.simulator, "Requesting launch of * with options") { appEvent(.launchRequest, about: $0[0]) },
  ]

  /// The actions that show a route, between `UI` or `UIS` and `Action`. All others are passed over.
  private static let actions: [String: Callback] = [
    "OpenURL": .openURL,
    "NotificationResponse": .didReceiveNotificationResponse,
    "ActivityContinuation": .continueUserActivity,
    "FetchContentInBackground": .performFetch,
    "HandleRemoteNotification": .didReceiveRemoteNotification,
    "HandleApplicationShortcut": .performActionFor,
  ]

  init?(_ line: ConsoleLine) {
    let message = line.message
    guard Self.firstBytes[Int(message[0] >> 6)] >> UInt64(message[0] & 63) & 1 == 1 else { return nil }
    let speaker = Speaker(line.process)
    for pattern in Self.patterns where pattern.speaker == speaker {
      guard let found = pattern.read(message) else { continue }
      self = found
      return
    }
    return nil
  }

  /// Whether the message tells of UIKit's reasons, but neither in a wording above nor in one known to change nothing.
  static func isReworded(_ line: ConsoleLine) -> Bool {
    let message = line.message
    guard message.hasPrefix("Deactivation") || line.subsystem.equals("com.apple.UIKit") else { return false }
    return message.contains("eactivation reason") && !message.hasPrefix("Ignoring already")
      && !message.contains("Setting deactivation") && Speaker(line.process) == .app
  }

  /// The app that an icon's description names.
  static func icon(in message: Bytes) -> SystemLine? {
    message.after("<SBApplicationIcon")?.after("bundleID: ").flatMap {
      appEvent(.iconTouch, about: $0) { $0.route = .direct }
    }
  }

  /// A bit for each byte that a wording begins with, which spares most messages the table.
  private static let firstBytes = patterns.reduce(into: SIMD4<UInt64>()) { bits, pattern in
    bits[Int(pattern.firstByte >> 6)] |= 1 << UInt64(pattern.firstByte & 63)
  }

  private static func reasons(isAdded: Bool, _ parts: [Bytes]) -> SystemLine? {
    guard let reason = parts[0].number, let old = parts[1].number, let new = parts[2].number else { return nil }
    return .reasons(ReasonsChange(isAdded: isAdded, reason: reason, old: old, new: new))
  }

  private static func action(in list: Bytes, scene: Bytes) -> SystemLine? {
    for name in list.string.split(whereSeparator: { !$0.isLetter })
    where name.hasPrefix("UI") && name.hasSuffix("Action") {
      let stem = name.dropFirst(2).dropLast(6)
      if let callback = actions[String(stem)] ?? (stem.first == "S" ? actions[String(stem.dropFirst())] : nil) {
        return .action(callback, SceneOwner(sceneID: scene))
      }
    }
    return nil
  }

  private static func appEvent(_ callback: Callback, about app: Bytes, describe: (inout AppEvent) -> Void = { _ in })
    -> SystemLine?
  {
    guard var appEvent = bundleID(app).map({ AppEvent(callback: callback, app: $0) }) else { return nil }
    describe(&appEvent)
    return .appEvent(appEvent)
  }

  private static func appEvent(_ callback: Callback, aboutScene id: Bytes) -> SystemLine? {
    if case .app(let app) = SceneOwner(sceneID: id) { .appEvent(AppEvent(callback: callback, app: app)) } else { nil }
  }

  /// Reads `app`, `com.example.shop` and `4101`. Apple's own services are of interest too, to be left out.
  private static func appEvent(_ callback: Callback, aboutProcess parts: [Bytes]) -> SystemLine? {
    guard parts[0].equals("app") || parts[0].equals("application") || parts[1].hasPrefix("com.apple."),
      let pid = parts[2].number
    else { return nil }
    return appEvent(callback, about: parts[1]) { $0.pid = pid }
  }
}

/// One of the system's log messages, with `*` for the parts that vary. It points only into a literal, so it is Sendable.
private struct LinePattern: @unchecked Sendable {
  let speaker: SystemLine.Speaker
  private let opening: Bytes
  /// The text after each `*`. After a last one, that is empty.
  private var pieces: [Bytes] = []
  private let meaning: ([Bytes]) -> SystemLine?

  init(_ speaker: SystemLine.Speaker, _ pattern: StaticString, meaning: @escaping ([Bytes]) -> SystemLine?) {
    self.speaker = speaker
    self.meaning = meaning
    var cursor = Cursor(Bytes(pattern))
    opening = cursor.take(until: "*")
    while cursor.skip("*") { pieces.append(cursor.take(until: "*")) }
  }

  var firstByte: UInt8 { opening[0] }

  func read(_ message: Bytes) -> SystemLine? {
    guard message[0] == opening[0], message.prefix(opening.count).equals(opening) else { return nil }
    // Most messages that begin alike fail here, before anything is allocated.
    guard split(message, into: { _ in }) else { return nil }
    var parts: [Bytes] = []
    _ = split(message) { parts.append($0) }
    return meaning(parts)
  }

  @inline(__always)
  private func split(_ message: Bytes, into take: (Bytes) -> Void) -> Bool {
    var rest = message.dropFirst(opening.count)
    for piece in pieces {
      guard let end = piece.isEmpty ? rest.count : rest.firstIndex(ofBytes: piece) else { return false }
      take(rest.prefix(end))
      rest = rest.dropFirst(end + piece.count)
    }
    return true
  }
}

extension Bytes {
  /// The whole number that it begins with.
  fileprivate var number: Int? {
    var cursor = Cursor(self)
    return cursor.number(digits: 1...18)
  }
}
