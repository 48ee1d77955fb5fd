import LaunchFormats
import LaunchModel
import LaunchStore

/// Gives one input's events their identities, by the table in `docs/events.md`.
struct EventIdentifier {
  /// A file's version, by which its untimed events are known.
  var fileVersion: Int64?
  private(set) var hasPlacedEvents = false
  var content = ContentIdentity()

  /// Stands in for the version of a pipe or a socket, which is never read twice.
  private let nonce = Int64.random(in: .min ... .max)
  private var lastPlace = (line: 0, index: Int64(0))
  /// The time of the latest events, and how often each content has come at that time.
  private var identicalEvents: (clock: Int64, first: Int64, counts: [Int64: Int64]) = (-1, 0, [:])
  private var anonymousProcess: ProcessKey?
  /// How often each row has come in the table so far. A table needn't be in order of time.
  private var rowCounts: [Int64: Int64] = [:]

  /// Identity comes from what the input said, so call this before any default is filled in. Returns the identity that
  /// an earlier release gave the event, if that is another.
  mutating func identify(_ decoded: inout DecodedEvent, line: Int) -> FormerIdentity? {
    if decoded.event.internedAttributes.value.reporter == .system { return identify(systemLine: &decoded, line: line) }
    identify(&decoded.event, written: decoded.time, line: line, isCounted: decoded.distinction == nil)
    // A launch that launchdb itself wrote out is that launch.
    if decoded.event.id?.utf8.count == EventKey.length, let key = decoded.event.id?.withBytes(EventKey.init),
      key.time == decoded.time?.instant,
      decoded.event.attributes.type == .launch
    {
      defer {
        decoded.event.key = key
        decoded.event.process = nil
      }
      return .key(decoded.event.key, writtenClock: nil)
    }
    switch decoded.distinction {
    case nil: return nil
    case .measurement(let fingerprint):
      decoded.event.key.hash = fingerprint
      return .measurement
    case .row(let others, let formerly):
      guard decoded.time != nil || decoded.event.id != nil else { return nil }
      decoded.event.key.hash = hash(ofRow: decoded.event, at: decoded.time, others: others)
      guard case (var event, let time)? = formerly, time != nil || event.id != nil else { return nil }
      identify(&event, written: time, line: line, isCounted: true)
      let key = EventKey(time: time?.instant ?? decoded.event.time, hash: event.key.hash)
      return key == decoded.event.key ? nil : .key(key, writtenClock: event.writtenClock)
    }
  }

  /// The state that earlier lines showed is left out, since another log may begin after those.
  private mutating func identify(systemLine decoded: inout DecodedEvent, line: Int) -> FormerIdentity? {
    let whole = decoded.event.internedAttributes
    if whole.value.state != nil { decoded.event.attributes.state = nil }
    identify(&decoded.event, written: decoded.time, line: line, isCounted: true)
    decoded.event.internedAttributes = whole
    return decoded.time == nil ? nil : decoded.event.attributes.callback.map(FormerIdentity.systemLine)
  }

  /// Joined copies of a table repeat its rows, and each begins with its header.
  mutating func beginTable() {
    rowCounts = [:]
  }

  /// An id is enough only for a row with nothing beside it, and only if it is more than the row's number.
  private mutating func hash(ofRow event: Event, at written: WrittenTime?, others: Int64) -> Int64 {
    if others == 0, let id = event.id, UInt32(id) == nil { return event.key.hash }
    var identity = Fingerprint()
    identity.add(content.of(event))
    identity.add(event.id)
    identity.add(others)
    guard event.id == nil else { return identity.value }
    var place = identity
    place.add(written?.instant?.microseconds ?? written?.clock ?? 0)
    if rowCounts.count >= 500_000 { rowCounts = [:] }
    rowCounts[place.value, default: 0] += 1
    identity.add(rowCounts[place.value] ?? 0)
    return identity.value
  }

  /// With `isCounted`, it counts among the identical events of its time.
  private mutating func identify(_ event: inout Event, written: WrittenTime?, line: Int, isCounted: Bool) {
    if written?.instant == nil { event.writtenClock = written?.clock ?? 0 }
    if let id = event.id {
      event.key.hash = Fingerprint { $0.add(id) }.value
    } else if let written {
      guard isCounted else { return }
      let said = content.of(event)
      event.key.hash = hash(ofContent: said, at: written.instant?.microseconds ?? written.clock)
    } else {
      lastPlace = (line, lastPlace.line == line ? lastPlace.index + 1 : 0)
      hasPlacedEvents = true
      event.key.hash = Bookmark.hash(in: fileVersion ?? nonce, line: line, index: lastPlace.index)
      if fileVersion == nil { event.writtenClock = nil }
    }
  }

  /// Like its events, a file's rejects are the same ones when it is read again, and a pipe's are new.
  func hash(ofReject text: Bytes?, line: Int, options: InputOptions, knownInPipesBy content: Int64? = nil) -> Int64 {
    Fingerprint {
      $0.add(fileVersion == nil ? content ?? nonce : 0)
      $0.add(options.source)
      $0.add(options.labels.run)
      $0.add(Int64(line))
      $0.add(text?.prefix(Limit.keptBytes) ?? Bytes(""))
    }.value
  }

  /// The process of events that name none, in an input that names none. The first such event gives it its name, so a
  /// log that is read again goes on with the same process.
  mutating func anonymousProcess(of event: Event) -> ProcessKey {
    if let anonymousProcess { return anonymousProcess }
    let fingerprint = Fingerprint {
      $0.add(event.key.hash)
      $0.add(event.writtenClock ?? event.time.microseconds)
    }
    let process = ProcessKey(name: "input-" + String(UInt64(bitPattern: fingerprint.value), radix: 16))
    anonymousProcess = process
    return process
  }

  /// Identical events count separately as long as no event of another time comes between them. Each is identified by its
  /// content and by how many like it came before it in that run.
  private mutating func hash(ofContent content: Int64, at clock: Int64) -> Int64 {
    guard clock == identicalEvents.clock, identicalEvents.counts.count < 100_000 else {
      identicalEvents = (clock, content, [:])
      return content
    }
    let earlier = identicalEvents.counts[content] ?? (content == identicalEvents.first ? 1 : 0)
    identicalEvents.counts[content] = earlier + 1
    guard earlier > 0 else { return content }
    return Fingerprint {
      $0.add(content)
      $0.add(earlier)
    }.value
  }
}
