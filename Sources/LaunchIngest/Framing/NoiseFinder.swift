import LaunchModel

/// Finds, on all cores, the runs of lines in a chunk that can be counted as ignored without being read in order.
///
/// A line is plain noise if it has a prefix of its own and no recogniser could match it. Such a line matters only as the
/// latest time and process, so all but the last of a run can be passed over.
struct NoiseFinder {
  struct Run {
    let range: Range<Int>
    let lines: Int
  }

  private var members: [JSONValue.Member] = []
  /// The first record that shows a process's runtime is news, so it isn't noise.
  private var runtimesSeen = Cache<Void>()

  static func forEachRun(in chunk: Bytes, body: (Run) -> Void) {
    let parts = min(chunk.count / (1 << 15) + 1, 32)
    // Each part starts after a newline. The chunk's first line may be the end of a longer one, so it is left out.
    let starts = (0...parts).map {
      chunk.firstIndex(of: "\n", from: chunk.count * $0 / parts).map { $0 + 1 } ?? chunk.count
    }
    WorkAhead.perform(parts) { part in
      var finder = NoiseFinder()
      return finder.runs(in: chunk.prefix(starts[part + 1]), from: starts[part])
    } inOrder: { runs in
      runs.forEach(body)
    }
  }

  private mutating func runs(in text: Bytes, from start: Int) -> [Run] {
    var runs: [Run] = []
    var first = start
    var last = start
    var count = 0
    var cursor = Cursor(text, at: start)
    let hasOddBytes = text.firstIndex(of: "\r", from: start) != nil || LineCleaner.mayChange(text.dropFirst(start))
    while true {
      let position = cursor.position
      let line = cursor.take(through: "\n")
      if let line, !(hasOddBytes && Self.needsCleaning(line)), isNoise(line) {
        last = position
        count = count + 1
        continue
      }
      if count > 1 { runs.append(Run(range: first..<last, lines: count - 1)) }
      guard line != nil else { return runs }
      first = cursor.position
      count = 0
    }
  }

  private static func needsCleaning(_ line: Bytes) -> Bool {
    line.dropLast(1).firstIndex(of: "\r") != nil || LineCleaner.mayChange(line)
  }

  private mutating func isNoise(_ line: Bytes) -> Bool {
    guard line.count <= Limit.recordBytes else { return false }
    guard line[0] == "{" else { return line[0].isAlphanumeric && ConsoleLine(parsing: line).isPlainNoise }
    guard (try? JSONScanner.parse(line, into: &members)) != nil, let record = LogRecord(members), record.signpost == nil
    else { return false }
    if let runtime = record.runtimeName {
      var key = Fingerprint()
      key.add(runtime)
      key.add(Int64(record.pid ?? -1))
      guard runtimesSeen[key.value] != nil else {
        runtimesSeen.insert((), for: key.value)
        return false
      }
    }
    var isNoise = false
    record.withLine { isNoise = $0.isPlainNoise }
    return isNoise
  }
}

extension ConsoleLine {
  fileprivate var isPlainNoise: Bool {
    guard hasPrefix, let time, time.provenOrder == nil else { return false }
    var line = self
    line.tidyMessage()
    return !line.message.startsLikeJSON && Runtime.name(in: line.message) == nil
      && !Recognisers.ofText.contains { $0.couldMatch(line) }
  }
}
