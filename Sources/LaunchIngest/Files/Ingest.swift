import LaunchFormats
import LaunchHost
import LaunchModel
import LaunchStore
import LaunchSystem
import LaunchText

/// One run of `ingest`: reads inputs in turn on this thread while a `Committer` stores them.
package final class Ingest {
  package struct Result {
    /// Counts only what is on disk.
    package var summary = Summary()
    package var failures: [Failure] = []
    package var wasStopped = false
  }

  /// The position in the input that a batch reached. The committer returns it once the batch is on disk.
  private struct Progress: Sendable {
    enum Milestone {
      case beginsFile
      case endsFile(Bookmark, signature: Int64, ReadingTally)
      case passesOverFile(RepeatSummary)
    }

    let tally: ReadingTally
    var milestone: Milestone?
  }

  /// Is given each chunk of input as it is read.
  package var onChunk: ((ArraySlice<UInt8>) -> Void)?
  /// Is given each new launch, once it is settled.
  package var onLaunch: ((Launch) -> Void)?
  /// Is told how many bytes of the files, and how many lines, have been read.
  package var onProgress: ((_ bytes: Int64, _ lines: Int) -> Void)?
  /// Set this to stop reading a pipe, which might otherwise never end.
  package var isPipeUnwanted = false

  /// The longest that what was read waits for its batch to fill.
  private static let batchSeconds = 0.2

  private let store: Store
  private let options: InputOptions
  private let stop: StopRequest?
  private let committer: Committer<Progress>
  private var follower: Follower?
  private var result = Result()
  /// The tally of the inputs that have been read to their end.
  private var earlier = ReadingTally()
  private var earlierBytes: Int64 = 0
  /// How many events the file that is being stored has had, new or not.
  private var eventsOfFile = 0
  private var wholeReadings: [(bookmark: Bookmark, reading: WholeReading)] = []
  private var prunesAtStart: Int64?
  private var hasStoreFailed = false
  private var buffer: [UInt8] = []

  package init(into store: Store, options: InputOptions, stop: StopRequest?) throws {
    self.store = store
    self.options = options.forIngest(into: store)
    self.stop = stop
    committer = try Committer(store: store, policy: .bulk)
  }

  package func run(_ inputs: InputList) -> Result {
    result.failures = inputs.failures
    follower = onLaunch.map { announce in Follower { launch, _ in announce(launch) } }
    committer.listsChanges = follower != nil
    do {
      for (entry, record) in zip(inputs.entries, try records(of: inputs.entries)) where !shouldStop {
        do {
          try read(entry, record: record)
        } catch is CancellationError {
          result.wasStopped = true
        } catch {
          result.failures.append(Failure(error))
        }
      }
    } catch {
      result.failures.append(Failure(error, afterStoring: result.summary))
    }
    collect(waitingForAll: true)
    committer.close()
    // These are only caches, and all that was read is stored, so a failure here is none of this run's.
    if result.summary.stored.events > 0 || !wholeReadings.isEmpty, !hasStoreFailed, !result.wasStopped {
      try? store.write { writer in
        try writer.packLaunches()
        guard try writer.prunes() == prunesAtStart else { return }
        for (bookmark, reading) in wholeReadings { try writer.remember(reading, of: bookmark) }
      }
    }
    follower?.settle(at: nil)
    return result
  }

  /// They are looked up together, so that reading a file never waits for the commit of the one before.
  private func records(of entries: [InputList.Entry]) throws -> [FileRecord?] {
    let files = entries.map { entry -> (name: String, path: String)? in
      guard case .file(let name) = entry, (try? FileInfo(path: name))?.kind == .regular else { return nil }
      return (try? Files.resolve(name)).map { (name, $0) }
    }
    guard files.contains(where: { $0 != nil }) else { return entries.map { _ in nil } }
    let redact = options.secrets.redact(name:)
    return try store.write { writer in
      prunesAtStart = try writer.prunes()
      let known = try writer.knownFiles(run: redact(options.labels.run ?? ""))
      try writer.move(Renames.find(of: known, among: files.compactMap { $0?.path }.filter { redact($0) == $0 }))
      return try files.map { file in
        try file.map {
          try writer.record(path: redact($0.path), run: redact(options.labels.run ?? ""), source: redact($0.name))
        }
      }
    }
  }

  private func read(_ entry: InputList.Entry, record: FileRecord?) throws {
    let source = try ByteSource(entry, stop: stop)
    let signature = record.flatMap { _ in RepeatSummary.signature(ofFile: source.name, readWith: options) }
    if onChunk == nil, let summary = record.flatMap({ RepeatSummary(of: $0, signedAs: signature) }) {
      earlier += summary.tally
      earlierBytes += (try? FileInfo(of: source.descriptor))?.size ?? 0
      committer.submit(Batch(), tag: Progress(tally: earlier, milestone: .passesOverFile(summary)))
    } else {
      committer.submit(Batch(), tag: Progress(tally: earlier, milestone: .beginsFile))
      try read(source, record: record, signature: signature)
    }
  }

  private func read(_ source: ByteSource, record: FileRecord?, signature: Int64?) throws {
    var options = options
    options.source = source.name
    let fileVersion = try record.map { try FileVersion(of: source.name, record: $0, options: options, in: store) }
    if var labels = fileVersion?.formerly?.labels {
      labels.app = nil
      options.labels.addDefaults(from: labels)
    }
    let reader = InputReader(options: options, modified: source.modified)
    if source.isRegularFile {
      reader.findDateOrder { [options] in DateOrder(provedByFile: source.name, options: options) }
    }
    if let fileVersion {
      reader.read(fileVersion: fileVersion.bookmark.fileVersion, firstReading: fileVersion.formerly?.time)
    }
    var isUnfinished: Bool = false
    var milestone: Progress.Milestone? = nil
    defer {
      earlier += reader.tally
      earlierBytes += source.offsetOnDisk
    }

    func submit() throws {
      var batch = reader.drain()
      batch.retraction = fileVersion?.retraction.take()
      batch.isUnfinished = isUnfinished
      batch.isPartOfBulk = source.isRegularFile || batch.recordCount > 1000
      if let fileVersion, !batch.isEmpty, reader.hasPlacedEvents || isUnfinished || fileVersion.isFromOlderRelease {
        batch.bookmark = try fileVersion.advance(to: source.offset)
      }
      var tally = earlier
      tally += reader.tally
      committer.waitForRoom()
      committer.submit(batch, tag: Progress(tally: tally, milestone: milestone))
      collect()
      onProgress?(earlierBytes + source.offsetOnDisk, tally.lines)
    }

    do {
      let hasEnded = try source.isRegularFile ? readFile(source, reader, submit) : readPipe(source, reader, submit)
      // A file's unfinished line, and the one held before it, are read whole when the command is repeated.
      if hasEnded || !source.isRegularFile {
        if fileVersion != nil { try submit() }
        isUnfinished = !reader.finish(cutOff: !hasEnded) && fileVersion != nil
      }
      if hasEnded, let fileVersion, let signature {
        milestone = .endsFile(fileVersion.bookmark, signature: signature, reader.tally)
      }
    } catch let failure as Failure where failure.kind == .badInput {
      result.failures.append(failure)
      reader.finish(cutOff: true)
    }
    try submit()
  }

  /// Returns false if it stopped before the end.
  private func readFile(_ source: ByteSource, _ reader: InputReader, _ submit: () throws -> Void) throws -> Bool {
    var lastSubmitted = steadySeconds()
    while !shouldStop {
      guard try feed(reader, from: source, submit) else { return true }
      if reader.hasFullBatch || steadySeconds() - lastSubmitted > Self.batchSeconds {
        try submit()
        lastSubmitted = steadySeconds()
      }
    }
    return false
  }

  /// Returns false if it stopped before the end.
  private func readPipe(_ source: ByteSource, _ reader: InputReader, _ submit: () throws -> Void) throws -> Bool {
    let input = Poll.Interest(source.descriptor, read: true)
    var lastSubmitted = steadySeconds()
    var lastRead = steadySeconds()
    var hasNews = false
    var isHolding = false
    while !shouldStop, !isPipeUnwanted {
      let isReady = try Poll.wait(for: [input] + (stop.map { [$0.interest] } ?? []), seconds: 0.05)[0]
      if isReady {
        guard try feed(reader, from: source, submit) else { return true }
        lastRead = steadySeconds()
        hasNews = true
        isHolding = true
      } else if isHolding, steadySeconds() - lastRead >= Limit.silenceSeconds {
        reader.noteSilence()
        hasNews = true
        isHolding = false
      }
      if hasNews, !isReady || reader.hasFullBatch || steadySeconds() - lastSubmitted > Self.batchSeconds {
        try submit()
        lastSubmitted = steadySeconds()
        hasNews = false
      } else if !isReady {
        collect()
      }
    }
    // What was written before the signal is in the pipe already, and nobody else will read it.
    for _ in 0..<4 where try !hasStoreFailed && Poll.wait(for: [input], seconds: 0)[0] {
      guard try feed(reader, from: source, submit) else { break }
    }
    return false
  }

  /// Returns false at the end of the input.
  private func feed(_ reader: InputReader, from source: ByteSource, _ submit: () throws -> Void) throws -> Bool {
    let size = reader.bestChunkSize
    if buffer.count < size { buffer = Array(repeating: 0, count: size) }
    guard let count = try source.read(into: &buffer, limit: size) else { return true }
    guard count > 0 else { return false }
    onChunk?(buffer[..<count])
    var submitted = Swift.Result<Void, any Error>.success(())
    buffer.withBytes { reader.feed($0.prefix(count)) { submitted = submitted.flatMap { .init(catching: submit) } } }
    try submitted.get()
    return true
  }

  private var shouldStop: Bool {
    if stop?.hasArrived == true { result.wasStopped = true }
    return result.wasStopped || hasStoreFailed
  }

  private func take(_ receipt: Receipt, _ progress: Progress) {
    result.summary.reading = progress.tally
    result.summary.stored += receipt
    eventsOfFile += receipt.events + receipt.duplicates
    switch progress.milestone {
    case .beginsFile: eventsOfFile = 0
    case .passesOverFile(let summary): result.summary.stored += summary.receipt
    case .endsFile(let bookmark, let signature, let tally):
      let reading = try? RepeatSummary(tally: tally, duplicates: eventsOfFile).reading(signedAs: signature)
      if let reading { wholeReadings.append((bookmark, reading)) }
    case nil: break
    }
  }

  private func collect(waitingForAll: Bool = false) {
    for (progress, outcome) in committer.collect(waitingForAll: waitingForAll) {
      switch outcome {
      case .success(let receipt):
        take(receipt, progress)
        follower?.take(receipt.changes, at: steadySeconds())
      case .failure(let error):
        if !hasStoreFailed { result.failures.append(Failure(error, afterStoring: result.summary)) }
        hasStoreFailed = true
      }
    }
    follower?.settle(at: steadySeconds())
  }
}
