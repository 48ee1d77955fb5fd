import LaunchModel

/// Console messages that are neither callbacks nor JSON, but tell of launches all the same.
enum ConsoleFacts {
  /// Each value of XCTest's `measured [Duration (AppLaunch), s] average: ..., values: [0.95, 0.901]` is one launch.
  static func xctestLaunches(in message: Bytes) -> [Event] {
    guard let bracket = message.firstIndex(of: "["), let metric = message.dropFirst(bracket).after("[Duration (App"),
      metric.hasPrefix("Launch), s]") || metric.hasPrefix("licationLaunch), s]"),
      var cursor = metric.after("values: [").map({ Cursor($0) }), let list = cursor.take(through: "]")
    else { return [] }
    return list.string.split(separator: ",").compactMap { text in
      guard let seconds = String(text).withBytes({ Double(plain: $0.trimmed) }), (0..<1e9).contains(seconds) else {
        return nil
      }
      var event = Event(Event.Attributes(type: .launch))
      event.attributes.route = .direct
      event.attributes.startState = .notLoaded
      event.attributes.measure = "xctest"
      event.durationMilliseconds = (seconds * 1e6).rounded() / 1000
      return event
    }
  }

  /// A message that is only a version, such as `iOS 13.500000`, labels its process.
  static func osVersion(in message: Bytes) -> Event? {
    var cursor = Cursor(message)
    guard cursor.skip(text: "iOS ") || cursor.skip(text: "iPadOS ") || cursor.skip(text: "Version "),
      cursor.take(while: { $0.isDigit || $0 == "." })[0].isDigit
    else { return nil }
    // `operatingSystemVersionString` names its build. A plain `Version 5.2` is more likely the app's.
    let namesBuild = cursor.rest.hasPrefix(" (Build ") && cursor.rest.count < 20 && cursor.rest.last == ")"
    guard namesBuild || (cursor.isAtEnd && message[0] == "i") else { return nil }
    let runtime = Runtime(name: message)
    var event = Event(Event.Attributes(type: .lifecycle))
    event.attributes.callback = .osVersion
    event.labels.os = message[0] == "i" ? runtime.os : nil
    event.labels.osVersion = runtime.version
    return event
  }
}
