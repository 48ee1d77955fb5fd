import LaunchModel

/// Events packed into a few arrays, for the trip from the reading thread to the writing one.
///
/// Objects that one core makes and another counts references to, or frees, cost more than SQLite takes to store them.
struct PackedEvents: Sendable {
  /// A part of `text`, or none, in a third of the room that an optional range takes.
  struct Stretch {
    fileprivate var start: UInt32 = 0
    fileprivate var count = UInt32.max

    var range: Range<Int>? { count == .max ? nil : Int(start)..<Int(start) + Int(count) }
  }

  struct Row {
    let key: EventKey
    let rank: Int
    let line: Int
    let writtenClock: Int64?
    let textFingerprint: Int64?
    let durationMilliseconds: Double?
    /// Indices into `attributes`, `labels`, `sources` and `processes`.
    let attributes: Int
    let labels: Int
    let source: Int
    var process: Int?
    let id: Stretch
    let url: Stretch
    let detail: Stretch
    let properties: Stretch

    var position: Position { Position(time: key.time, rank: rank, hash: key.hash) }
  }

  struct Distinct<Value: Fingerprinted>: Sendable {
    fileprivate(set) var values: [Value] = []
    fileprivate var weight = 0
    fileprivate var indices = Memo<Int>(limit: .max)

    @inline(__always)
    fileprivate mutating func index(of value: Value) -> Int { indices[value.fingerprint] ?? add(value) }

    private mutating func add(_ value: Value) -> Int {
      indices.insert(values.count, for: value.fingerprint)
      values.append(value)
      weight += value.weight
      return values.count - 1
    }
  }

  private(set) var rows: [Row] = []
  private(set) var text: [UInt8] = []
  private(set) var attributes = Distinct<Interned<Event.Attributes>>()
  private(set) var labels = Distinct<Interned<Labels>>()
  private(set) var processes = Distinct<ProcessKey>()
  private(set) var sources: [String] = []

  private var sourceBytes = 0

  var weight: Int { text.count + attributes.weight + labels.weight + processes.weight + sourceBytes }

  mutating func apply(_ reassignment: Reassignment) {
    guard let from = processes.indices[reassignment.from.fingerprint] else { return }
    let to = reassignment.to.map { processes.index(of: $0) }
    var left = reassignment.count
    for index in rows.indices.reversed() {
      if left == 0 { break }
      guard rows[index].process == from, reassignment.times.contains(rows[index].key.time) else { continue }
      left -= 1
      if to == nil { rows.remove(at: index) } else { rows[index].process = to }
    }
  }

  mutating func reserveCapacity(like other: PackedEvents) {
    rows.reserveCapacity(other.rows.count * 9 / 8)
    text.reserveCapacity(other.text.count * 9 / 8)
  }

  mutating func append(_ event: borrowing Event.Fields) {
    if sources.isEmpty || sources[sources.count - 1] != event.source {
      sources.append(event.source)
      sourceBytes += event.source.utf8.count
    }
    rows.append(
      Row(
        key: event.key, rank: event.rank, line: event.line, writtenClock: event.writtenClock,
        textFingerprint: event.textFingerprint,
        durationMilliseconds: event.durationMilliseconds, attributes: attributes.index(of: event.internedAttributes),
        labels: labels.index(of: event.internedLabels), source: sources.count - 1,
        process: event.process.map { processes.index(of: $0) }, id: pack(event.id),
        url: pack(event.url), detail: pack(event.detail), properties: pack(event.properties)))
  }

  /// The bundle id that the system's lines among these rows give.
  func app(amongRows indices: [Int]) -> String? {
    indices.lazy.compactMap { labels.values[rows[$0].labels].value.bundleID }.first
  }

  /// Of the events that have no process, or of those that have one.
  func times(standalone: Bool) -> ClosedRange<Int64>? {
    var first = Int64.max
    var last = Int64.min
    for row in rows where (row.process == nil) == standalone {
      first = min(first, row.key.time.microseconds)
      last = max(last, row.key.time.microseconds)
    }
    return first <= last ? first...last : nil
  }

  var namesAnyApp: Bool { labels.values.contains { $0.value.bundleID != nil } }

  /// The same events, sharing nothing that deriving uses with the thread that packed them. That saves 6% of the time to
  /// ingest LaunchDBKit's events.
  var detached: PackedEvents {
    var copy = self
    guard !processes.values.isEmpty else { return copy }
    // Deriving jumps about among the rows. One pass in order brings them into this core's cache far faster.
    copy.rows = rows.withUnsafeBufferPointer(Array.init)
    copy.text = text.withUnsafeBufferPointer(Array.init)
    copy.attributes.values = attributes.values.map(Interned.init(copying:))
    copy.labels.values = labels.values.map(Interned.init(copying:))
    return copy
  }

  /// All of an event that its launch can be derived from. Its id, process and origin are left out.
  func outline(at index: Int) -> Event {
    let row = rows[index]
    var event = Event(attributes: attributes.values[row.attributes], labels: labels.values[row.labels])
    event.key = row.key
    event.rank = row.rank
    if row.textFingerprint != nil { event.textFingerprint = row.textFingerprint }
    if row.durationMilliseconds != nil { event.durationMilliseconds = row.durationMilliseconds }
    if row.url.range != nil { event.url = unpack(row.url) }
    if row.detail.range != nil { event.detail = unpack(row.detail) }
    if row.properties.range != nil { event.properties = unpack(row.properties) }
    return event
  }

  func event(at index: Int) -> Event {
    let row = rows[index]
    var event = outline(at: index)
    event.id = unpack(row.id)
    event.process = row.process.map { processes.values[$0] }
    event.writtenClock = row.writtenClock
    event.source = sources[row.source]
    event.line = row.line
    return event
  }

  private func unpack(_ stretch: Stretch) -> String? {
    stretch.range.map { String(decoding: text[$0], as: UTF8.self) }
  }

  @inline(__always)
  private mutating func pack(_ string: String?) -> Stretch {
    guard let string else { return Stretch() }
    let start = text.count
    text += string.utf8
    return Stretch(start: UInt32(start), count: UInt32(text.count - start))
  }
}
