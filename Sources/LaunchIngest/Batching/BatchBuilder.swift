import LaunchModel
import LaunchStore

/// Gives each event of an input its time, identity, process and labels, and collects the batch to be stored.
final class BatchBuilder {
  /// What the console says about an event, beyond the event itself.
  struct Context {
    /// The process of the event's line, or the input's current one.
    var process: String?
    /// Whether the event's own line named that process.
    var isOwnProcess = false
    var app: String?
    var runtime: Runtime?
    var keepsOrder = false
  }

  @exclusivity(unchecked) var options: InputOptions {
    didSet { (clock.zone, scope, defaulted) = (options.zone, options.processScope, Memo()) }
  }
  @exclusivity(unchecked) var clock: InputClock
  @exclusivity(unchecked) var tally = ReadingTally()
  @exclusivity(unchecked) var identifier = EventIdentifier()

  /// Added to line numbers, so that they are those of the source when a hello came before it.
  @exclusivity(unchecked) var lineOffset = 0

  @exclusivity(unchecked) private var batch = Batch()
  @exclusivity(unchecked) private var scope: String
  /// Labels with their defaults filled in, by the fingerprint of what went into them.
  @exclusivity(unchecked) private var defaulted = Memo<Interned<Labels>>()
  private var wholeSecond: (time: Timestamp?, count: Int) = (nil, 0)

  init(options: InputOptions, modified: Timestamp?) {
    self.options = options
    scope = options.processScope
    clock = InputClock(zone: options.zone, modified: modified)
  }

  var pendingCount: Int { batch.recordCount }

  func drain() -> Batch {
    var next = Batch(sizedLike: batch)
    swap(&next, &batch)
    return next
  }

  /// Returns the process that the event was given to.
  @discardableResult
  func record(_ reading: inout DecodedEvent, line: Int, context: Context) -> ProcessKey? {
    let type = reading.event.internedAttributes.value.type
    if type == .lifecycle { tally.lifecycleEvents += 1 }
    if !reading.isExported {
      if reading.event.process == nil, context.isOwnProcess {
        reading.event.process = context.process.map { ProcessKey(name: $0) }
      }
      place(&reading.event, written: reading.time, keepsOrder: context.keepsOrder)
      identifier.identify(&reading.event, written: reading.time, line: line)
      reading.event.source = options.source
      reading.event.line = line + lineOffset
    }
    // A `launch` event is whole, so it takes no labels from its neighbours unless it shares a named process.
    if type != .launch, reading.event.process == nil {
      reading.event.process =
        context.process.map { ProcessKey(name: $0) } ?? identifier.anonymousProcess(of: reading.event)
    }
    if !scope.isEmpty, !reading.isExported { reading.event.process?.scope = scope }
    reading.event.internedLabels = withDefaults(reading.event.internedLabels, context: context)
    if !options.keepsSecrets { reading.event.redactSecrets() }
    batch.add(reading.event)
    return reading.event.process
  }

  private func withDefaults(_ said: Interned<Labels>, context: borrowing Context) -> Interned<Labels> {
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
    if labels.app == nil { labels.setDefault(.app, to: context.app) }
    let shared = Interned(labels)
    if labels.isSmall { defaulted.insert(shared, for: key.value) }
    return shared
  }

  func noteLate(_ runtime: Runtime, of process: ProcessKey) {
    batch.lateRuntimes.append((process, runtime.os, runtime.version))
  }

  func note(_ sighting: ReadingTally.Sighting, line: Int) {
    tally.sightings[sighting, default: (0, .init(source: options.source, line: line))].count += 1
  }

  /// Counts a line that the user asked to have left out.
  func drop() {
    tally.ignored += 1
    note(.otherProcess, line: 0)
  }

  func ignore(_ text: Bytes, line: Int) {
    if options.isStrict, !text.isEmpty {
      // The text could be anything that the app printed, so it isn't kept.
      return reject(nil, line: line, reason: "the line holds no event, and --strict was given.")
    }
    tally.ignored += 1
  }

  func reject(_ text: Bytes?, line: Int, reason: String) {
    let line = line + lineOffset
    func safe(_ text: String) -> String { options.keepsSecrets ? text : Secrets.redact(text: text) }
    let kept = text.map { Self.keptText(of: $0, redactedBy: safe) }
    tally.rejected += 1
    if tally.firstRejects.count < 5 {
      tally.firstRejects.append((.init(source: options.source, line: line), safe(reason)))
    }
    batch.rejects.append(
      Reject(
        hash: identifier.hash(ofReject: text, line: line, options: options), time: .now, source: options.source,
        line: line, run: options.labels.run, reason: safe(reason),
        text: kept))
  }

  /// The start of a rejected record. It is redacted before it is cut, since half a password no longer looks like one.
  private static func keptText(of text: Bytes, redactedBy redact: (String) -> String) -> String {
    redact(text.prefix(2 * Limit.keptBytes).string).withBytes { bytes in
      var end = min(bytes.count, Limit.keptBytes)
      while bytes[end] & 0xc0 == 0x80 { end -= 1 }
      return bytes.prefix(end).string
    }
  }

  /// Sets where the event stands among those of its process.
  private func place(_ event: inout Event, written: WrittenTime?, keepsOrder: Bool) {
    event.key.time = written.map { clock.instant(of: $0) } ?? clock.next(keepingOrder: keepsOrder)
    event.rank = event.lifeCycleRank
    guard written != nil else {
      event.attributes.precision = .untimed
      if event.textFingerprint == nil, event.attributes.callback?.role == .startMarker {
        event.textFingerprint = event.contentFingerprint
      }
      return
    }
    event.textFingerprint = nil
    if event.internedAttributes.value.precision == .seconds {
      wholeSecond = (event.time, wholeSecond.time == event.time ? wholeSecond.count + 1 : 0)
      event.rank = wholeSecond.count
    }
  }
}
