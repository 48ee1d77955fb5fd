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
    var labels: Int
    let source: Int
    let process: Int?
    let pid: Int32?
    let loggedBy: Stretch
    let id: Stretch
    let url: Stretch
    let detail: Stretch
    let properties: Stretch

    var position: Position { Position(time: key.time, rank: rank, hash: key.hash) }
  }

  struct Distinct<Value: Fingerprinted>: Sendable {
    fileprivate(set) var values: [Value] = []
    fileprivate var weight = 0
    fileprivate var indices = Cache<Int>(limit: .max)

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

  mutating func remove(of process: ProcessKey, at times: ClosedRange<Timestamp>, atMost count: Int) -> Int {
    guard let number = processes.indices[process.fingerprint] else { return 0 }
    let found = Array(
      rows.indices.reversed().lazy.filter { [rows] in rows[$0].process == number && times.contains(rows[$0].key.time) }
        .prefix(count))
    for index in found { rows.remove(at: index) }
    return found.count
  }

  mutating func relabel(_ process: ProcessKey, by change: (inout Labels) -> Void) {
    guard let number = processes.indices[process.fingerprint] else { return }
    for index in rows.indices where rows[index].process == number {
      var value = labels.values[rows[index].labels].value
      change(&value)
      rows[index].labels = labels.index(of: Interned(value))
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
        process: event.process.map { processes.index(of: $0) }, pid: event.pid.map(Int32.init(clamping:)),
        loggedBy: pack(event.loggedBy), id: pack(event.id),
        url: pack(event.url), detail: pack(event.detail), properties: pack(event.properties)))
  }

  /// The indices in the order of their events, which is how they nearly always come.
  func sorted(_ indices: [Int]) -> [Int] {
    let rows = rows
    let isSorted = indices.indices.dropFirst().allSatisfy {
      rows[indices[$0 - 1]].position < rows[indices[$0]].position
    }
    return isSorted ? indices : indices.sorted { rows[$0].position < rows[$1].position }
  }

  /// The bundle id that these rows give, and whether joining has anything to go on in them.
  func joiningFacts(ofRows indices: [Int]) -> (app: String?, needsJoin: Bool) {
    let needsJoin = indices.contains {
      rows[$0].loggedBy.range != nil || attributes.values[rows[$0].attributes].value.reporter == .system
    }
    return (
      needsJoin ? indices.lazy.compactMap { labels.values[rows[$0].labels].value.bundleID }.first : nil, needsJoin
    )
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
    event.loggedBy = unpack(row.loggedBy)
    event.pid = row.pid.map(Int.init)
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
