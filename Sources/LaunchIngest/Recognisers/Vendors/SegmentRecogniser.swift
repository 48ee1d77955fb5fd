import LaunchFormats
import LaunchModel

/// The events of Segment and RudderStack, alone or in a batch. `AnalyticsOpenings` makes launches of them.
final class SegmentRecogniser: Recogniser {
  private let parseContext: ParseContext

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  static func isWrapper(head: Bytes, list: Bytes) -> Bool { head.contains("\"batch\"") }

  func read(_ record: Record) -> Claim {
    if let batch = record["batch"]?.elements, batch.isEmpty || batch.contains(where: { Self.isEvent($0.members) }) {
      parseContext.forEach(batch, in: record) { read($0.members, line: $1) }
    } else if Self.isEvent(record.members) {
      read(record.members, line: record.number)
    } else {
      return parseContext.rejectIfBroken(record, showing: ["\"messageId\"", "\"anonymousId\""])
    }
    return .done
  }

  private static func isEvent(_ event: [JSONValue.Member]) -> Bool {
    guard let type = event["type"]?.scalar.map({ EventType.spellings[$0] }) else { return false }
    return (type == nil || (type == .track && event["name"]?.scalar == nil))
      && (event["messageId"] ?? event["anonymousId"] ?? event["userId"]) != nil
  }

  private func read(_ record: [JSONValue.Member], line: Int) {
    guard record["type"]?.keyword == Keyword("track") else { return }
    parseContext.read(.segment, line: line) {
      let context = record["context"]?.members ?? []
      let texts: [Label: String?] = [
        .app: context["app"]?["namespace"]?.scalar, .appVersion: context["app"]?["version"]?.scalar,
        .os: context["os"]?["name"]?.scalar, .osVersion: context["os"]?["version"]?.scalar,
        .device: context["device"]?["model"]?.scalar,
      ]
      guard let labels = parseContext.labels(texts, line: line) else { return false }
      guard let name = record["event"]?.scalar else {
        throw RecordProblem(reason: "a track event needs its name, in \"event\". Export the record unchanged.")
      }
      var event = Self.event(named: name, properties: record["properties"])
      event.attributes.reporter = .analytics
      event.labels = labels
      event.id = record["messageId"]?.scalar
      // An id that stands for a person is never stored.
      let person = record["anonymousId"]?.scalar ?? record["userId"]?.scalar ?? event.id
      let installation = "install-" + String(UInt64(bitPattern: Fingerprint { $0.add(person) }.value), radix: 16)
      event.process = ProcessKey(name: context["instanceId"]?.scalar ?? installation)
      // The server rewrites `timestamp`, so that can differ between two copies of an event.
      let time = [record["originalTimestamp"], record["timestamp"]].compactMap { $0 }.first { $0.scalar != nil }
      var decoded = DecodedEvent(event: event, time: try time?.time(named: "the timestamp"))
      parseContext.add(&decoded, line: line)
      return true
    }
  }

  /// Properties may hold whole push payloads and a link's secrets, so only the named ones are read.
  private static func event(named name: String, properties: JSONValue?) -> Event {
    var event: Event
    switch name {
    case "Application Opened":
      event = Event(Event.Attributes(type: .launch))
      event.url = properties?["url"]?.scalar
      event.attributes.route = event.url.map(Route.init(opening:)) ?? .unknown
      event.attributes.startState =
        properties?["from_background"]?.flag.map { $0 ? .backgrounded : .notLoaded } ?? .unknown
    case "Deep Link Opened":
      event = Event(callback: .openURL)
      event.url = properties?["url"]?.scalar
    case "Push Notification Tapped":
      event = Event(callback: .didReceiveNotificationResponse)
      event.attributes.route = .push
      event.detail = properties?["campaign"]?["name"]?.scalar
    case "Application Backgrounded": event = Event(callback: .didEnterBackground)
    default: event = Event(Event.Attributes(type: .track))
    }
    if event.attributes.type == .track { event.attributes.ownName = name }
    return event
  }
}
