import LaunchFormats
import LaunchModel

/// Reads the application state and the route evidence out of the text printed after a callback's name.
struct PrintedArguments {
  let text: Bytes

  /// The launch keys that show a route, as they follow `LaunchOptions`, with the most telling first.
  private static let launchKeys: [(StaticString, Route)] = [
    ("OptionsRemoteNotificationKey", .push), ("OptionsLocalNotificationKey", .localNotification),
    ("OptionsShortcutItemKey", .quickAction), ("OptionsLocationKey", .location),
    ("OptionsBluetoothCentralsKey", .bluetooth), ("OptionsBluetoothPeripheralsKey", .bluetooth),
  ]

  /// The word straight after the name, or after `state`, as long as no dictionary has opened.
  var state: AppState? {
    var cursor = Cursor(text.prefix(text.firstIndex(of: "{") ?? .max).prefix(400))
    var expectsState = true
    var isLabelled = false
    while !cursor.isAtEnd {
      let gap = cursor.take { !$0.isAlphanumeric }
      if gap.firstIndex(of: "\"") != nil || gap.contains("://") { return nil }
      let word = cursor.take(while: \.isAlphanumeric)
      if expectsState, isLabelled || !word[0].isDigit, cursor.peek != "-", !cursor.rest.hasPrefix("://"),
        let state = AppState.spellings[Keyword(word)]
      {
        return state
      }
      isLabelled = word.hasSuffix("tate") || (isLabelled && word.equals("rawValue"))
      expectsState = isLabelled
    }
    return nil
  }

  /// Whether it prints a payload that wakes the app and shows the user nothing.
  var isSilentPush: Bool { text.contains("content-available") && !text.contains("alert") }

  func describeRoute(of event: inout Event) {
    guard let callback = event.attributes.callback else { return }
    switch callback {
    case _ where callback.role == .startMarker:
      event.attributes.prewarmed = text.after("ActivePrewarm")?.prefix(6).firstIndex(of: "1") != nil
      event.attributes.route = Self.launchKeys.first { text.contains($0.0) }?.1
      if let value = text.after("OptionsURLKey") {
        event.url = Self.url(in: value)
        if event.url == nil, event.attributes.route == nil { event.attributes.route = .urlScheme }
      } else if event.attributes.route == nil, text.contains("OptionsUserActivity") {
        describeActivity(of: &event, fallback: .userActivity)
      }
    case .sceneWillConnect:
      if text.contains("<UNNotificationResponse") || text.contains("NotificationTrigger") {
        event.attributes.route = notificationRoute ?? .notification
      } else if text.contains("<UIApplicationShortcutItem") {
        event.attributes.route = .quickAction
      } else {
        describeActivity(of: &event, fallback: text.contains("<NSUserActivity") ? .userActivity : nil)
      }
    case .openURL, .openURLContexts, .onOpenURL: event.url = Self.url(in: text)
    case .willContinueUserActivity, .continueUserActivity: describeActivity(of: &event, fallback: nil)
    case .didReceiveNotificationResponse: event.attributes.route = notificationRoute
    default: break
    }
    if callback == .performActionFor || event.attributes.route == .quickAction {
      event.detail = value(after: "type") ?? (callback == .performActionFor ? reverseDomainName : nil)
    }
  }

  private func describeActivity(of event: inout Event, fallback: Route?) {
    let apples = Evidence.activityTypes.map(\.0).first { name in name.withBytes { text.firstIndex(ofBytes: $0) != nil }
    }
    let isActivityCallback = event.attributes.callback?.impliedRoute == .userActivity
    event.attributes.activityType =
      apples ?? value(after: "ActivityTypeKey") ?? value(after: "ctivityType")
      ?? (isActivityCallback ? value(after: "type") ?? reverseDomainName : nil)
    event.url = Self.url(in: text)
    if event.attributes.activityType == nil, event.url == nil { event.attributes.route = fallback }
  }

  private var notificationRoute: Route? {
    let payloadKeys: [StaticString] = ["\"aps\"", " aps =", "\taps =", "\naps =", "{aps", "[aps"]
    if text.contains("PushNotificationTrigger") || payloadKeys.contains(where: text.contains) { return .push }
    return text.contains("NotificationTrigger") ? .localNotification : nil
  }

  /// The name in `label: name`, `label = "name"` or `label): Optional("name")`.
  private func value(after label: StaticString) -> String? {
    guard var cursor = text.after(label).map({ Cursor($0) }), cursor.take(while: { $0.isOne(of: " :=)\"") }).count > 0
    else { return nil }
    cursor.skip(text: "Optional(\"")
    let name = cursor.take { $0.isAlphanumeric || $0.isOne(of: "._-") }
    return name.isEmpty || name.equals("nil") ? nil : name.string
  }

  /// The first word like `com.example.shop.order` on the callback's own line.
  private var reverseDomainName: String? {
    var cursor = Cursor(Mention.firstLine(of: text))
    while !cursor.isAtEnd, cursor.peek != "{", cursor.peek != "[" {
      let word = cursor.take { $0.isAlphanumeric || $0.isOne(of: "._-/") }
      let dots = word.buffer.count { $0 == "." }
      if dots >= 2, word[0].isLetter, word.firstIndex(of: "/") == nil { return word.string }
      if word.isEmpty { cursor.position += 1 }
    }
    return nil
  }

  /// The first URL, without the quotes, brackets or punctuation that it was printed in.
  private static func url(in text: Bytes) -> String? {
    guard let colon = text.firstIndex(ofText: ":/") else { return nil }
    var start = colon
    while text[start - 1].isAlphanumeric || text[start - 1].isOne(of: "+-.") { start -= 1 }
    while start < colon, !text[start].isLetter { start += 1 }
    guard start < colon else { return nil }
    var cursor = Cursor(text, at: start)
    var url = cursor.take { !$0.isSpace && !$0.isOne(of: "\"<>") }
    func isUnopened(_ closing: UInt8) -> Bool {
      let opening: Unicode.Scalar = closing == ")" ? "(" : closing == "]" ? "[" : "{"
      return url.firstIndex(of: opening) == nil
    }
    while url.last.isOne(of: ";,'") || (url.last.isOne(of: ")]}") && isUnopened(url.last)) { url = url.dropLast(1) }
    return url.string
  }
}
