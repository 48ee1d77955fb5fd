import LaunchModel
import LaunchStore

/// Gives one input's events their identities, by the table in `docs/events.md`.
struct EventIdentifier {
  /// A file's edition, by which its untimed events are known.
  var edition: Int64?
  private(set) var hasPlacedEvents = false
  var content = ContentIdentity()

  /// Stands in for the edition of a pipe or a socket, which is never read twice.
  private let nonce = Int64.random(in: .min ... .max)
  private var lastPlace = (line: 0, index: Int64(0))
  /// The time of the latest events, and how often each content has come at that time.
  private var twins: (clock: Int64, first: Int64, counts: [Int64: Int64]) = (-1, 0, [:])
  private var anonymousProcess: ProcessKey?

  /// Identity comes from what the input said, so call this before any default is filled in.
  mutating func identify(_ event: inout Event, written: WrittenTime?, line: Int) {
    if written?.instant == nil { event.writtenClock = written?.clock ?? 0 }
    if let id = event.id {
      event.key.hash = Fingerprint { $0.add(id) }.value
    } else if let written {
      let said = content.of(event)
      event.key.hash = hash(ofContent: said, at: written.instant?.microseconds ?? written.clock)
    } else {
      lastPlace = (line, lastPlace.line == line ? lastPlace.index + 1 : 0)
      hasPlacedEvents = true
      event.key.hash = Bookmark.hash(in: edition ?? nonce, line: line, index: lastPlace.index)
      if edition == nil { event.writtenClock = nil }
    }
  }

  /// Like its events, a file's rejects are the same ones when it is read again, and a pipe's are new.
  func hash(ofReject text: Bytes?, line: Int, options: InputOptions) -> Int64 {
    Fingerprint {
      $0.add(edition == nil ? nonce : 0)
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

  /// Two real twins stay two: each is known by its content and by how many like it came before at the same time.
  private mutating func hash(ofContent content: Int64, at clock: Int64) -> Int64 {
    guard clock == twins.clock, twins.counts.count < 100_000 else {
      twins = (clock, content, [:])
      return content
    }
    let earlier = twins.counts[content] ?? (content == twins.first ? 1 : 0)
    twins.counts[content] = earlier + 1
    guard earlier > 0 else { return content }
    return Fingerprint {
      $0.add(content)
      $0.add(earlier)
    }.value
  }
}
