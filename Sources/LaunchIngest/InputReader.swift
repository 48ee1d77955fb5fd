import LaunchFormats
import LaunchModel
import LaunchStore

/// Turns the bytes of one input into batches for the store. It does no I/O: bytes are pushed in as they come.
///
/// bytes → `LineSplitter` → `RecordFramer` → `RecordReader` → a `Recogniser` → `ParseContext` → `BatchBuilder` → batch
package final class InputReader {
  /// A line of the socket protocol.
  package enum Request {
    case flush
    case hello(JSONValue)
  }

  private var splitter = LineSplitter()
  private let framer: RecordFramer
  private let records: RecordReader
  private let parseContext: ParseContext
  private let builder: BatchBuilder
  private var hasBegun = false
  /// Judged by the last chunk. Looking for noise first only pays when there is a lot of it.
  private var isMostlyNoise = false

  /// `modified` stands in for a date that the input leaves out. Without it, the time of reading does.
  package init(options: InputOptions, modified: Timestamp? = nil) {
    builder = BatchBuilder(options: options, modified: modified)
    parseContext = ParseContext(builder: builder)
    records = RecordReader(parseContext: parseContext)
    framer = RecordFramer(feeding: records)
  }

  package var tally: ReadingTally { builder.tally }
  /// Noise is shared out among the cores, which pays in large chunks. Events are read in ones that fit a core's cache.
  var bestChunkSize: Int { isMostlyNoise ? 1 << 22 : 1 << 18 }
  var hasFullBatch: Bool { builder.pendingCount >= 12_000 || builder.pendingBytes >= 3 << 20 }
  var hasPendingRecords: Bool { builder.pendingCount > 0 }
  /// Whether any event so far is known only by its place.
  var hasPlacedEvents: Bool { builder.identifier.hasPlacedEvents }
  var options: InputOptions { builder.options }

  /// For a file. Untimed events are known by their place in this version of it, and are dated from `firstReading`.
  func read(fileVersion: Int64, firstReading: Timestamp? = nil) {
    builder.identifier.fileVersion = fileVersion
    builder.clock.firstReading = firstReading
  }

  /// What the input has proved so far, or was said to have.
  var dateOrder: DateOrder? { builder.clock.dateOrder }

  /// For an input that can be read twice. Without this, ambiguous dates wait in memory for one that proves the order.
  func findDateOrder(by search: @escaping () -> DateOrder?) {
    builder.clock.findDateOrder = search
  }

  /// Stores or rejects whatever waits for later input to explain it.
  func settle() {
    records.table.settle()
    builder.settleDates()
  }

  /// Is told of each link that the simulator opens, and the app that it goes to.
  package var onLink: ((_ url: String, _ app: String) -> Void)? {
    get { parseContext.onLink }
    set { parseContext.onLink = newValue }
  }

  /// With `namesSource`, line numbers start after the hello.
  func apply(helloOptions options: InputOptions, namesSource: Bool) {
    builder.options = options
    builder.lineOffset = namesSource ? -1 : 0
  }

  func reject(_ text: Bytes, reason: String) {
    records.reject(text, line: tally.lines + 1, reason: reason)
  }

  /// Set this to have protocol lines handed over instead of ignored.
  var onRequest: ((Request) -> Void)? {
    get { records.onRequest }
    set { records.onRequest = newValue }
  }

  package func feed(_ chunk: Bytes) {
    feed(chunk) {}
  }

  /// A large chunk can hold more than a batch should, so this calls `drain` on the way.
  func feed(_ chunk: Bytes, whenBatchIsFull drain: () -> Void) {
    func split(_ text: Bytes) {
      for start in stride(from: 0, to: text.count, by: 1 << 18) {
        splitter.split(text.dropFirst(start).prefix(1 << 18), take: framer.take) { parseContext.skip.take() }
        if chunk.count > 1 << 18, hasFullBatch { drain() }
      }
    }
    let lines = tally.lines
    let ignored = tally.ignored
    var position = 0
    if !hasBegun, let kind = InputNote.FileKind(beginning: chunk) { builder.note(.notText(kind), line: 1) }
    hasBegun = true

    if isMostlyNoise, chunk.count >= 1 << 14 {
      NoiseFinder.forEachRun(in: chunk) { run in
        split(chunk.slice(position, run.range.lowerBound))
        position = run.range.lowerBound
        guard framer.isBetweenLines, splitter.skipping == nil else { return }
        splitter.skip(lines: run.lines)
        builder.countIgnored(run.lines)
        position = run.range.upperBound
      }
    }
    split(chunk.dropFirst(position))
    framer.checkOpenObject()
    isMostlyNoise =
      !options.isStrict && options.readyText == nil && (tally.ignored - ignored) * 5 > (tally.lines - lines) * 4
  }

  /// Lets go of whatever was held back for what might follow it.
  package func noteSilence() {
    // In a live `log stream --style json`, the newest object's `}` has no newline after it.
    if framer.isInObject, splitter.unfinishedLine.withBytes({ $0.trimmed.equals("}") }) {
      splitter.handOver(endsLine: false, to: framer.take)
    }
    records.closeRecord()
  }

  /// Ends the input. If it was `cutOff`, a last line with no newline counts only if it is whole JSON. Returns false if
  /// the input ended in the middle of something, so that what this found may change when more is written.
  @discardableResult
  package func finish(cutOff: Bool = false) -> Bool {
    defer { settle() }
    let isWhole =
      !framer.isInObject
      && splitter.unfinishedLine.withBytes { line in
        line.trimmed.isEmpty || (try? JSONScanner.parse(line))?.kind == .object
      }
    let isHalfLine = cutOff && !framer.isInObject && !isWhole
    splitter.handOver(endsLine: true) { piece in
      guard isHalfLine, piece.beginsLine else { return framer.take(piece) }
      let reason = "the input was cut off in the middle of this line. Send it again, with its newline."
      records.reject(piece.bytes, line: piece.line, reason: reason)
    }
    framer.checkOpenObject(atEnd: true)
    guard let line = splitter.lineWithUnmetSkip(orNew: parseContext.skip) else { return records.finish() && isWhole }
    let reason = "the input ends before the length that this line gives. Copy the envelope again, as a binary file."
    records.reject(Bytes(""), line: line, reason: reason)
    _ = records.finish()
    return false
  }

  /// What has been read since the last call.
  package func drain() -> Batch {
    builder.drain()
  }
}
