import LaunchModel
import LaunchStore

/// Turns the bytes of one input into batches for the store. It does no I/O: bytes are pushed in as they come.
///
/// bytes → `LineSplitter` → `RecordFramer` → `RecordReader` (JSON, or `ConsoleReader`) → `BatchBuilder` → batch
package final class InputReader {
  /// A line of the socket protocol.
  package enum Request {
    case flush
    case hello(JSONValue)
  }

  private var splitter = LineSplitter()
  private let framer: RecordFramer
  private let records: RecordReader
  let builder: BatchBuilder
  /// Judged by the last chunk. Looking for noise first only pays when there is a lot of it.
  private var isMostlyNoise = false
  /// The input since the last batch, less the noise that was passed over.
  private var pendingBytes = 0

  /// `modified` stands in for a date that the input leaves out. Without it, the time of reading does.
  package init(options: InputOptions, modified: Timestamp? = nil) {
    builder = BatchBuilder(options: options, modified: modified)
    records = RecordReader(builder: builder)
    framer = RecordFramer(feeding: records)
  }

  package var tally: ReadingTally { builder.tally }
  /// Noise is shared out among the cores, which pays in large chunks. Events are read in ones that fit a core's cache.
  var bestChunkSize: Int { isMostlyNoise ? 1 << 22 : 1 << 18 }
  var hasFullBatch: Bool { builder.pendingCount >= 12_000 || pendingBytes >= 4 << 20 }

  /// Set this to have protocol lines handed over instead of ignored.
  var onRequest: ((Request) -> Void)? {
    get { records.onRequest }
    set { records.onRequest = newValue }
  }

  package func feed(_ chunk: Bytes) {
    let (lines, ignored) = (tally.lines, tally.ignored)
    var position = 0
    pendingBytes += chunk.count
    if isMostlyNoise, chunk.count >= 1 << 14 {
      NoiseFinder.forEachRun(in: chunk) { run in
        splitter.split(chunk.slice(position, run.range.lowerBound), take: framer.take)
        position = run.range.lowerBound
        guard framer.isBetweenLines else { return }
        splitter.skip(lines: run.lines)
        builder.tally.ignored += run.lines
        pendingBytes -= run.range.count
        position = run.range.upperBound
      }
    }
    splitter.split(chunk.dropFirst(position), take: framer.take)
    framer.checkOpenObject()
    isMostlyNoise = !builder.options.isStrict && (tally.ignored - ignored) * 5 > (tally.lines - lines) * 4
  }

  /// Lets go of whatever was held back for what might follow it.
  package func noteSilence() {
    // In a live `log stream --style json`, the newest object's `}` has no newline after it.
    if framer.isInObject, splitter.unfinishedLine.withBytes({ $0.trimmed.equals("}") }) {
      splitter.handOver(endsLine: false, to: framer.take)
    }
    records.console.release()
  }

  /// Ends the input. If it was `cutOff`, a last line with no newline counts only if it is whole JSON.
  package func finish(cutOff: Bool = false) {
    let isHalfLine = splitter.unfinishedLine.withBytes { line in
      cutOff && !framer.isInObject && !line.trimmed.isEmpty && (try? JSONScanner.parse(line))?.kind != .object
    }
    splitter.handOver(endsLine: true) { piece in
      guard isHalfLine, piece.beginsLine else { return framer.take(piece) }
      records.rejectHalfLine(piece.bytes, line: piece.line)
    }
    framer.checkOpenObject(atEnd: true)
    records.console.release()
  }

  /// What has been read since the last call.
  package func drain() -> Batch {
    var batch = builder.drain()
    batch.inputBytes = batch.isEmpty ? 0 : pendingBytes
    pendingBytes = 0
    return batch
  }
}
