/// One callback, track event or reported launch, as an input gave it. Events are the record, and launches are derived
/// from them.
///
/// An event is passed along many times, so its fields are in one box that is copied only when it is changed.
@dynamicMemberLookup @usableFromInline
package struct Event: Sendable {
  @usableFromInline
  package struct Fields: Sendable {
    package var internedAttributes: Interned<Attributes>
    package var internedLabels: Interned<Labels>
    package var key = EventKey(time: Timestamp(microseconds: 0), hash: 0)
    /// When a zone, a date or the whole time was filled in, the clock as written (0 for none). Another ingest may fill
    /// it in differently, so duplicates are found by this in place of the key's time.
    package var writtenClock: Int64?
    /// Orders events of the same time: in life-cycle order, or as they were written when times are in whole seconds.
    package var rank = 0
    /// For an untimed start marker, a fingerprint of its text, which shows when it repeats word for word. For one end of a
    /// signpost, a fingerprint of its id.
    package var textFingerprint: Int64?
    /// The sender's id.
    package var id: String?
    package var process: ProcessKey?
    /// The process that wrote the line, where that isn't `process`: `SpringBoard[34]`, or `Shop[4101]` for an event that
    /// names its process itself.
    package var loggedBy: String?
    /// The app's pid, in the few of SpringBoard's lines that give it.
    package var pid: Int?
    package var durationMilliseconds: Double?
    package var url: String?
    package var detail: String?
    /// A JSON object.
    package var properties: String?
    package var source = ""
    package var line = 0
  }

  /// It is only ever changed through a unique reference, which is what makes it Sendable.
  @usableFromInline
  final class Box: @unchecked Sendable {
    @usableFromInline @exclusivity(unchecked) var fields: Fields

    @usableFromInline init(_ fields: Fields) {
      self.fields = fields
    }
  }

  @usableFromInline var box: Box

  @inlinable @inline(__always)
  package subscript<Value>(dynamicMember field: WritableKeyPath<Fields, Value>) -> Value {
    get { box.fields[keyPath: field] }
    set {
      if !isKnownUniquelyReferenced(&box) { copyBox() }
      box.fields[keyPath: field] = newValue
    }
  }

  @inlinable package var fields: Fields { box.fields }

  /// Works on the fields in place, where the subscript copies each.
  @inlinable @inline(__always)
  package mutating func withFields<Result>(_ use: (inout Fields) -> Result) -> Result {
    if !isKnownUniquelyReferenced(&box) { copyBox() }
    return use(&box.fields)
  }

  @usableFromInline @inline(never) mutating func copyBox() {
    box = Box(box.fields)
  }

  package init(_ attributes: Attributes) {
    self.init(attributes: Interned(attributes), labels: Interned(Labels()))
  }

  package init(attributes: Interned<Attributes>, labels: Interned<Labels>) {
    box = Box(Fields(internedAttributes: attributes, internedLabels: labels))
  }

  package init(callback: Callback) {
    var attributes = Attributes(type: .lifecycle)
    attributes.callback = callback
    self.init(attributes)
  }

  package var attributes: Attributes {
    get { self.internedAttributes.value }
    set { self.internedAttributes = Interned(newValue) }
  }

  package var labels: Labels {
    get { self.internedLabels.value }
    set { self.internedLabels = Interned(newValue) }
  }

  package var time: Timestamp { self.key.time }
  package var position: Position { Position(time: self.key.time, rank: self.rank, hash: self.key.hash) }

  /// The rank that puts events of the same time in life-cycle order.
  package var lifeCycleRank: Int {
    switch self.internedAttributes.value.type {
    case .launch: 0
    case .lifecycle: self.internedAttributes.value.callback?.rank ?? Callback.unknownRank
    case .track: 100
    }
  }

  /// About how many bytes of text it holds.
  package var weight: Int {
    self.internedAttributes.weight + self.internedLabels.weight
      + byteCount(of: self.url, self.detail, self.properties, self.id)
  }
}
