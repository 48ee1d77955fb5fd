import LaunchFormats
import LaunchModel
import LaunchStore

/// The last stage of reading, which every record goes through. It counts the record, gives each event its time, identity,
/// process and labels, redacts its secrets, and collects the batch to be stored.
final class BatchBuilder {
  /// What the surrounding log lines say about an event: its process, app and OS.
  struct Context {
    /// The process of the event's line, or the input's current one.
    var process: String?
    /// Whether the event's own line named that process, which is then part of its identity.
    var isOwnProcess = false

    var app: String?
    var runtime: Runtime?
    var keepsOrder = false
  }

  @exclusivity(unchecked) var options: InputOptions {
    didSet {
      clock.zone = options.zone
      clock.dateOrder = options.dateOrder
      scope = options.processScope
      defaultProperties = Properties.json(of: options.properties)
      defaulted = Cache()
      redactor = Redactor(options.secrets)
      source = redactor.redact(name: options.source)
    }
  }
  @exclusivity(unchecked) var clock: InputClock
  @exclusivity(unchecked) var identifier = EventIdentifier()
  /// Added to line numbers, so that they are those of the source when a hello came before it.
  @exclusivity(unchecked) var lineOffset = 0
  @exclusivity(unchecked) private(set) var tally = ReadingTally()

  @exclusivity(unchecked) private var batch = Batch()
  @exclusivity(unchecked) private var scope: String
  private var defaultProperties: String?
  @exclusivity(unchecked) private var source: String
  @exclusivity(unchecked) private var redactor: Redactor
  /// Labels with their defaults filled in, by the fingerprint of what went into them.
  @exclusivity(unchecked) private var defaulted = Cache<Interned<Labels>?>()
  /// The events that wait for a date which shows whether the day or the month comes first.
  private var undated: [(decoded: DecodedEvent, line: Int, context: Context)] = []
  private var wholeSecond: (time: Timestamp?, count: Int) = (nil, 0)
  /// What the current record has produced so far.
  @exclusivity(unchecked) private var record = (hasEvent: false, isRejected: false)

  init(options: InputOptions, modified: Timestamp?) {
    self.options = options
    scope = options.processScope
    defaultProperties = Properties.json(of: options.properties)
    redactor = Redactor(options.secrets)
    source = redactor.redact(name: options.source)
    clock = InputClock(zone: options.zone, modified: modified)
    clock.dateOrder = options.dateOrder
  }

  var pendingCount: Int { batch.recordCount }
  var pendingBytes: Int { batch.weight }

  func drain() -> Batch {
    var next = Batch(sizedLike: batch)
    swap(&next, &batch)
    next.keptNames = options.secrets.keptNames
    return next
  }

  // MARK: Events

  func add(_ decoded: inout DecodedEvent, line: Int, context: Context) {
    record.hasEvent = true
    if let time = decoded.time, !clock.canRead(time) { return undated.append((decoded, line, context)) }
    addUndatedIfSettled()
    addToBatch(&decoded, line: line, context: context)
  }

  private func addToBatch(_ decoded: inout DecodedEvent, line: Int, context: Context) {
    let type = decoded.event.internedAttributes.value.type
    if type == .lifecycle { tally.lifecycleEvents += 1 }
    if decoded.time?.dayFirstClock != nil { batch.resolvedRejects.append(hash(ofUndated: decoded, line: line)) }
    if !decoded.isExported {
      if decoded.event.process == nil, context.isOwnProcess {
        decoded.event.process = context.process.map { ProcessKey(name: $0) }
      }
      place(&decoded.event, written: decoded.time, line: line, keepsOrder: context.keepsOrder)
      if let former = identifier.identify(&decoded, line: line), options.findsFormerIdentities {
        batch.formerIdentities[decoded.event.key] = former
      }
      if decoded.time == nil, decoded.event.id == nil { tally.placedEvents += 1 }
      decoded.event.source = source
      decoded.event.line = line + lineOffset
    } else {
      decoded.event.source = redactor.redact(name: decoded.event.source)
      batch.foreignBookmarks += decoded.bookmarks
      // An export doesn't say which release stored its events.
      batch.hasLegacyEvents = true
    }
    if let detail = decoded.lateDetail { decoded.event.detail = detail }
    // A `launch` event is whole, so it takes no labels from its neighbours unless it shares a named process.
    if type != .launch, decoded.event.process == nil, let name = context.process {
      decoded.event.process = ProcessKey(name: name)
    } else if type != .launch, decoded.event.process == nil {
      decoded.event.process = identifier.anonymousProcess(of: decoded.event)
    }
    if !scope.isEmpty, !decoded.isExported { decoded.event.process?.scope = scope }
    if let defaultProperties { decoded.event.fillIn(properties: defaultProperties) }
    decoded.event.withFields { event in
      if let labels = withDefaults(event.internedLabels, context: context) { event.internedLabels = labels }
      redactor.redact(&event)
      // An event whose zone or date was filled in may have been stored before, at another time.
      tally.earliest = min(
        tally.earliest, event.key.time.microseconds - (event.writtenClock == nil ? 0 : Microseconds.day))
      batch.add(event)
    }
  }

  func add(_ payload: MetricKitPayload, line: Int?) {
    var payload = payload
    if let line {
      payload.source = source
      payload.line = line + lineOffset
      payload.labels.addDefaults(from: options.labels)
    }
    redactor.redact(&payload)
    record.hasEvent = true
    tally.earliest = min(tally.earliest, payload.start.microseconds)
    batch.add(payload)
  }

  /// For a process that has turned out to be an app that isn't wanted. The events that this batch has are taken back.

  func leaveOut(_ events: EventSpan, of name: String) {
    let process = ProcessKey(name: redactor.redact(name: name), scope: scope)
    let removed = batch.removeEvents(of: process, at: events.times, atMost: events.count)
    let lines = min(removed, tally.eventLines)
    tally.eventLines -= lines
    tally.ignored += lines
    tally.lifecycleEvents -= min(removed, tally.lifecycleEvents)
    add(Event(system: .otherApp, of: nil), to: process, after: events)
  }

  /// For a runtime that the input shows only after some events of its process. Those that this batch has get it.
  func noteLate(_ runtime: Runtime, for events: EventSpan, of process: ProcessKey) {
    var event = Event(system: .osVersion, of: nil)
    event.labels.os = redactor.redact(name: runtime.os)
    event.labels.osVersion = redactor.redact(name: runtime.version)
    batch.relabelEvents(of: process) { labels in
      for label in [Label.os, .osVersion] { labels.setDefault(label, to: event.labels[label]) }
    }
    add(event, to: process, after: events)
  }

  private func add(_ fact: Event, to process: ProcessKey, after events: EventSpan) {
    var event = fact
    event.process = process
    event.key = EventKey(time: events.times.upperBound, hash: identifier.content.of(event))
    event.rank = event.lifeCycleRank
    event.source = source
    batch.lateFacts.append(event)
  }

  /// Nil if no default applies.
  private func withDefaults(_ said: Interned<Labels>, context: borrowing Context) -> Interned<Labels>? {
    var key = Fingerprint()
    key.add(said.fingerprint)
    if context.app != nil || context.runtime != nil {
      for text in [context.app, context.runtime?.os, context.runtime?.version] { key.add(text) }
    }
    if let known = defaulted[key.value] { return known }
    var labels = said.value
    labels.setDefault(.os, to: context.runtime?.os)
    labels.setDefault(.osVersion, to: context.runtime?.version)
    labels.addDefaults(from: options.labels)
    labels.osVersion = labels.osVersion?.withBytes(Version.normalized)
    if labels.app == nil { labels.setDefault(.app, to: context.app) }
    // A name that the user gave to the app outranks its bundle id.
    if labels.bundleID != nil, options.labels.app?.isBundleID == false { labels.confirm(.app) }
    let interned = labels == said.value ? nil : Interned(labels)
    defaulted.insert(interned, for: key.value, weight: interned?.weight ?? 0)
    return interned
  }

  /// Sets where the event stands among those of its process.
  private func place(_ event: inout Event, written: WrittenTime?, line: Int, keepsOrder: Bool) {
    event.key.time = written.map { clock.instant(of: $0) } ?? clock.next(keepingOrder: keepsOrder)
    event.rank = event.lifeCycleRank
    guard written != nil else {
      event.attributes.precision = .untimed
      if event.textFingerprint == nil, event.attributes.callback?.role == .startMarker {
        event.textFingerprint = identifier.content.of(event)
      }
      return
    }
    if event.attributes.reporter != .system { event.textFingerprint = nil }
    if event.internedAttributes.value.precision == .seconds {
      // An input may begin in the middle of a second, whose earlier lines are in the log before it.
      let first = wholeSecond.time == nil ? 1000 * max(event.rank, 0) : 0
      wholeSecond = (event.time, wholeSecond.time == event.time ? wholeSecond.count + 1 : first)
      event.rank = wholeSecond.count
    }
  }

  // MARK: Day or month first

  private static let mostUndated = 100_000
  private static let adviceOnDateOrder = "Give --date-order dmy or --date-order mdy."

  /// Ends the wait for a date that proves the order. Without one, the lines that needed it are rejected.
  func settleDates() {
    addUndatedIfSettled()
    let inHand = record
    for (index, waiting) in undated.enumerated() where index == 0 || undated[index - 1].line != waiting.line {
      let days = [waiting.decoded.time?.clock, waiting.decoded.time?.dayFirstClock].map { Day(containing: $0 ?? 0) }
      tally.eventLines -= 1
      reject(
        nil, line: waiting.line,
        reason: "the date could be \(days[0]) or \(days[1]), and no other date shows which. " + Self.adviceOnDateOrder,
        hash: hash(ofUndated: waiting.decoded, line: waiting.line))
    }
    undated = []
    record = inHand
  }

  /// The identity of the line's reject, by which that goes once the line can be read. A pipe's is told from those of other
  /// pipes by what it says.
  private func hash(ofUndated decoded: DecodedEvent, line: Int) -> Int64 {
    let said = identifier.content.of(decoded.event) &+ (decoded.time?.clock ?? 0)
    return identifier.hash(ofReject: nil, line: line + lineOffset, options: options, knownInPipesBy: said)
  }

  @inline(__always)
  private func addUndatedIfSettled() {
    guard !undated.isEmpty, clock.dateOrder != nil else { return }
    for var waiting in undated { addToBatch(&waiting.decoded, line: waiting.line, context: waiting.context) }
    undated = []
  }

  // MARK: Counting

  /// Counts the record by what it gave.
  @inline(__always)
  func endRecord(line: Int) {
    if !record.hasEvent, !record.isRejected, options.isStrict {
      // The text could be anything that the app printed, so it isn't kept.
      reject(nil, line: line, reason: "the line holds no event, and --strict was given.")
    }
    if record.hasEvent, !record.isRejected { tally.eventLines += 1 } else if !record.isRejected { tally.ignored += 1 }
    record = (false, false)
    if undated.count >= Self.mostUndated { settleDates() }
  }

  /// Counts lines that even `--strict` lets pass.
  func countIgnored(_ lines: Int = 1) {
    tally.ignored += lines
  }

  func note(_ inputNote: InputNote, line: Int) {
    tally.inputNotes[inputNote, default: .init(count: 0, first: place(at: line))].count += 1
  }

  func note(otherKeys keys: [String]) {
    if !tally.otherKeys.isFull { tally.otherKeys.add(keys.map(redactor.excerpt)) }
  }

  func note(unknownCallback name: String) {
    guard !tally.unknownCallbacks.isFull, !tally.unknownCallbacks.all.contains(name) else { return }
    tally.unknownCallbacks.add([redactor.excerpt(name)])
  }

  // MARK: Rejects

  func reject(_ text: Bytes?, line: Int, reason: String, hash: Int64? = nil) {
    let place = place(at: line)
    let reason = redactor.redact(text: reason)
    record.isRejected = true
    tally.rejected += 1
    if tally.firstRejects.count < 5 { tally.firstRejects.append(.init(place: place, reason: reason)) }
    // A reject keeps the time of its first reading, which isn't known here.
    tally.earliest = .min
    batch.add(
      Reject(
        hash: hash ?? identifier.hash(ofReject: text, line: place.line, options: options), time: .now,
        source: place.source,
        line: place.line, run: options.labels.run.map(redactor.redact(name:)), reason: reason,
        text: text.flatMap(keptText)))
  }

  /// Only the start of what was meant as one of our events is kept. Any other text may hold a token, a notification or
  /// a vendor's record of a person, which no rule could find.
  private func keptText(of text: Bytes) -> String? {
    let personal: [StaticString] = [
      "\"aps\"", "aps =", "messageId", "anonymousId", "userId", "device_id", "deviceId", "\"contexts\"", "\"event_id\"",
      "\"batch\"", "\"metaData\"",
    ]
    guard text.trimmed.startsLikeJSON, !personal.contains(where: text.contains) else { return nil }
    // It is redacted before it is cut, since half a password no longer looks like one.
    return redactor.redact(text: text.prefix(2 * Limit.keptBytes).string).withBytes { bytes in
      var end = min(bytes.count, Limit.keptBytes)
      while bytes[end] & 0xc0 == 0x80 { end -= 1 }
      return bytes.prefix(end).string
    }
  }

  private func place(at line: Int) -> ReadingTally.Place {
    ReadingTally.Place(source: source, line: line + lineOffset)
  }
}
