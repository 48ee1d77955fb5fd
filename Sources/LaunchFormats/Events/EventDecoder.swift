import LaunchModel
import LaunchText

/// Reads events from the members of JSON objects, as people really write them. Reuse one, for its buffers.
package struct EventDecoder {
  /// The events of one launch often repeat their properties.
  private var recentProperties = Cache<String?>(limit: 1024)
  /// Why an event is rejected, and what to do about it.
  package struct Problem: Error {
    package let reason: String

    package init(reason: String) {
      self.reason = reason
    }
  }

  package typealias Member = JSONValue.Member

  private struct Slot {
    let field: EventField
    var isAlias = false
  }

  private static let slots = KeywordTable(
    EventField.allCases.map { ($0.name, Slot(field: $0)) }
      + EventField.aliases.map { ($0, Slot(field: $1, isAlias: true)) })

  private let fields = EventField.allCases
  /// For each field, the index of the member that gives it, or -1.
  private var places = [Int32](repeating: -1, count: EventField.count)
  private var others: [Member] = []
  /// Lines mostly repeat the keys of the line before, and a few attributes and labels, so those are worked out once.
  /// The keys alone save a tenth of the time to ingest `launch` lines.
  private var lastKeys: [ShortText] = []
  private var repeatableFields: UInt32?
  private var knownAttributes = Cache<Interned<Event.Attributes>>()
  private var labels = Cache<Interned<Labels>>()

  package init() {}

  /// Returns nil if the object isn't meant as an event.
  package mutating func decode(_ members: [Member]) throws(Problem) -> DecodedEvent? {
    var given = findFields(in: members)
    guard let type = try eventType(in: members) else { return nil }
    var attributesKey = CacheKey()
    var labelsKey = CacheKey()
    attributesKey.add(Bytes(""), as: type == .launch ? 0 : type == .lifecycle ? 1 : 2)
    while given != 0 {
      let number = given.trailingZeroBitCount
      given &= given - 1
      let field = fields[number]
      let member = members[Int(places[number])]
      guard field.belongs(to: type), member.value.kind == .object || !field.isObject else {
        others.append(member)
        places[number] = -1
        repeatableFields = nil
        continue
      }
      guard field.isObject || (member.value.kind != .object && member.value.kind != .array) else {
        throw Problem(reason: "\(field.name) must be one value, not an object or a list.")
      }
      if field.isAttribute { attributesKey.add(member.value.raw, as: number) }
      if field.isLabel { labelsKey.add(member.value.raw, as: number) }
    }
    // Which kind a `deep_link` is depends on its URL's scheme.
    if let url = value(of: .url, in: members) {
      attributesKey.add(url.raw.scheme, as: EventField.url.rawValue)
    }

    var decoded = DecodedEvent(
      event: Event(
        attributes: try attributes(of: type, in: members, key: attributesKey.value),
        labels: labels(in: members, key: labelsKey.value)))
    try readOwnFields(of: &decoded, in: members)
    return decoded
  }

  /// Whether text that isn't valid JSON was meant as an event, or as part of one.
  package static func isAttempted(in text: Bytes) -> Bool {
    var cursor = Cursor(text)
    lazy var isPayload = text.contains("\"aps\"")
    while !cursor.isAtEnd {
      cursor.take { !$0.isLetter }
      let field = slots[Keyword(cursor.take { $0.isLetter || $0 == "_" || $0 == "-" })]?.field
      guard field == .type || field == .route || field == .startState else { continue }
      var ahead = cursor
      guard ahead.take(while: { $0.isOne(of: "\"'“”\\ :") }).contains(":") else { continue }
      let value = Keyword(ahead.take { $0.isLetter || $0 == "_" })
      if field == .startState || (field == .type && EventType.spellings[value] != nil) { return true }
      // Apps have routes of their own: in a push's payload, or on a line of a pretty-printed reply.
      if field == .route, !isPayload, text[0] != "\"" || Route(listed: value) != nil { return true }
    }
    return false
  }

  /// Returns a bit for each field that is given.
  private mutating func findFields(in members: [Member]) -> UInt32 {
    if !others.isEmpty { others.removeAll(keepingCapacity: true) }
    // With the keys of the line before, and a value for each, the fields are where they were.
    if let given = repeatableFields, hasLastKeys(members) { return given }
    places.withUnsafeMutableBufferPointer { $0.update(repeating: -1) }
    lastKeys.removeAll(keepingCapacity: true)
    var given: UInt32 = 0
    var aliased: UInt32 = 0
    for (index, member) in members.enumerated() {
      guard let slot = Self.slots[member.key.keyword] else {
        others.append(member)
        continue
      }
      if member.value.isAbsent { continue }
      // The first of a key wins, and the field's own name over an alias.
      let number = slot.field.rawValue
      let earlier = places[slot.field.rawValue]
      let bit: UInt32 = 1 << UInt32(number)
      if earlier >= 0, slot.isAlias || aliased & bit == 0 {
        others.append(member)
        continue
      }
      if earlier >= 0 { others.append(members[Int(earlier)]) }
      places[number] = Int32(index)
      aliased = slot.isAlias ? aliased | bit : aliased & ~bit
      given |= bit
      if member.key.raw.count <= ShortText.longest { lastKeys.append(ShortText(member.key.raw)) }
    }
    repeatableFields = lastKeys.count == members.count && others.isEmpty ? given : nil
    return given
  }

  private func hasLastKeys(_ members: [Member]) -> Bool {
    guard members.count == lastKeys.count else { return false }
    for (member, last) in zip(members, lastKeys) where ShortText(member.key.raw) != last || member.value.isAbsent {
      return false
    }
    return true
  }

  @inline(__always)
  private func value(of field: EventField, in members: [Member]) -> JSONValue? {
    places[field.rawValue] < 0 ? nil : members[Int(places[field.rawValue])].value
  }

  private func eventType(in members: [Member]) throws(Problem) -> EventType? {
    let hasStartState = places[EventField.startState.rawValue] >= 0
    // A printed push payload may well name a route or a type, and must never be stored.
    if !others.isEmpty, others.contains(where: { $0.key.raw.equals("aps") }) { return nil }
    guard let written = value(of: .type, in: members) else {
      return hasStartState || value(of: .route, in: members).flatMap { Route(listed: $0.keyword) } != nil
        ? .launch : nil
    }
    if let type = EventType.spellings[written.keyword] { return type }
    guard hasStartState else { return nil }
    throw Problem(reason: "the type is \(written.text.quoted), but it has a start_state. Use \"type\":\"launch\".")
  }

  private mutating func labels(in members: [Member], key: Int64) -> Interned<Labels> {
    if let known = labels[key] { return known }
    var read = Labels()
    for field in EventField.allCases {
      if let label = field.label { value(of: field, in: members)?.withText { read.set(label, to: $0) } }
    }
    let shared = Interned(read)
    labels.insert(shared, for: key, weight: shared.weight)
    return shared
  }

  private mutating func attributes(of type: EventType, in members: [Member], key: Int64) throws(Problem) -> Interned<
    Event.Attributes
  > {
    if let known = knownAttributes[key] { return known }
    let shared = Interned(try Event.Attributes(type: type) { value(of: $0, in: members)?.withText(\.trimmed.string) })
    knownAttributes.insert(shared, for: key, weight: shared.weight)
    return shared
  }

  private mutating func readOwnFields(of decoded: inout DecodedEvent, in members: [Member]) throws(Problem) {
    if let time = value(of: .ts, in: members) {
      decoded.time = time.withText { WrittenTime.isCompactDate($0) ? nil : WrittenTime($0.trimmed) }
      if decoded.time == nil {
        throw Problem(
          reason: "ts \(time.text.quoted) isn't a time. Write it like 2026-03-01T10:00:00.123Z, or as Unix time.")
      }
    }
    if let written = value(of: .duration, in: members) {
      guard let duration = written.withText({ Double(plain: $0.trimmed) }), duration >= 0 else {
        throw Problem(
          reason:
            "duration_ms \(written.text.quoted) must be a finite number of milliseconds, zero or more, like 412.5.")
      }
      decoded.event.durationMilliseconds = abs(duration)
    }
    decoded.event.withFields { event in
      if let id = value(of: .id, in: members) { event.id = id.text }
      if let url = value(of: .url, in: members) { event.url = url.withText { $0.trimmed.string } }
      if let detail = value(of: .detail, in: members) { event.detail = detail.text }
      if let process = value(of: .process, in: members) {
        event.process = ProcessKey(name: process.withText { $0.trimmed.string })
      }
    }
    let properties = value(of: .properties, in: members)
    if let properties, others.isEmpty {
      decoded.event.properties = json(ofObject: properties)
    } else if !others.isEmpty {
      // A launch's `phases` are kept among its properties, where they are looked for.
      decoded.otherKeys = others.map(\.key.text).filter { $0 != "phases" }
      decoded.event.properties = Self.json(of: (properties?.members ?? []) + others)
    }
    if let stamp = value(of: .launchdb, in: members) { try ExportStamp.apply(stamp, to: &decoded) }
  }

  /// Keys are sorted, so that their order in the input doesn't change the event's identity.
  private mutating func json(ofObject object: JSONValue) -> String? {
    var key = Fingerprint()
    key.add(object.raw)
    if let known = recentProperties[key.value] { return known }
    let json = Self.json(of: object.members)
    recentProperties.insert(json, for: key.value, weight: object.raw.count)
    return json
  }

  private static func json(of members: [Member]) -> String? {
    let entries = members.map { (key: $0.key.text, json: $0.value.minified { $0 }) }
    let object = JSONObjectWriter {
      for entry in entries.sorted(by: { $0.key < $1.key }) { $0.add(entry.key, json: entry.json) }
    }
    return object.isEmpty ? nil : object.text
  }
}

extension JSONValue {
  @inline(__always)
  fileprivate var isAbsent: Bool { kind == .null || (raw[0] <= 0x20 && raw.trimmed.isEmpty) }
}
