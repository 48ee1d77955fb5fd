import LaunchFormats
import LaunchModel

/// A message that is only a version, such as `iOS 13.500000`, labels its process.
final class OSVersionRecogniser: Recogniser {
  static let isUnmistakable = false
  private let parseContext: ParseContext
  private var held: Event?

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  static func couldMatch(_ line: ConsoleLine) -> Bool {
    var cursor = Cursor(line.message)
    guard cursor.skip(text: "iOS ") || cursor.skip(text: "iPadOS ") || cursor.skip(text: "Version "),
      cursor.take(while: { $0.isDigit || $0 == "." })[0].isDigit
    else { return false }
    // `operatingSystemVersionString` names its build. A plain `Version 5.2` is more likely the app's.
    let namesBuild = cursor.rest.hasPrefix(" (Build ") && cursor.rest.count < 20 && cursor.rest.last == ")"
    return namesBuild || (cursor.isAtEnd && line.message[0] == "i")
  }

  func read(_ record: Record) -> Claim {
    guard !record.isFromSystem, Self.couldMatch(record.line) else { return .none }
    let runtime = Runtime(name: record.message)
    var event = Event(callback: .osVersion)
    event.labels.os = record.message[0] == "i" ? runtime.os : nil
    event.labels.osVersion = runtime.version
    held = event
    return .open
  }

  func close(at origin: Origin) {
    if let event = held.take(), !origin.isFromSystem { parseContext.add(DecodedEvent(event: event), loggedAt: origin) }
  }
}
