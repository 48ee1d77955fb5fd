import LaunchModel

/// Cuts a stream of bytes into lines that end in LF, CRLF or CR, holding at most one record's worth of them.
struct LineSplitter {
  /// A line, or a piece of one that is too long to hold or that was handed over early.
  struct Piece {
    let bytes: Bytes
    let line: Int
    let beginsLine: Bool
    let endsLine: Bool
  }

  /// Input to pass over after a line, as a format with binary parts needs.
  enum Skip {
    case bytes(Int)
    case line
  }

  private var pending: [UInt8] = []
  /// If the line before ended in CRLF, the file's line ends were converted, and its lengths don't count the CRs.
  private(set) var skipping: (skip: Skip, after: Int, countsReturns: Bool)?
  private var line = 1
  private var isMidLine = false
  private var followsReturn = false

  var unfinishedLine: [UInt8] { pending }

  /// `skip` is asked after each line.
  mutating func split(_ chunk: Bytes, take: (Piece) -> Void, skip: () -> Skip? = { nil }) {
    var position = 0
    // Each is searched for only when the last one found is used up, so most chunks are searched for a CR just once.
    var nextFeed = -1
    var nextReturn = -1
    while position < chunk.count {
      if followsReturn {
        // A terminal turns CRLF into CR CR LF, which is still one line end.
        followsReturn = chunk[position] == "\r"
        if chunk[position] == "\n" { skipping?.countsReturns = false }
        if followsReturn || chunk[position] == "\n" { position += 1 }
        continue
      }
      if skipping != nil {
        position += passOver(chunk.dropFirst(position))
        continue
      }
      if nextFeed < position { nextFeed = chunk.firstIndex(of: "\n", from: position) ?? chunk.count }
      if nextReturn < position { nextReturn = chunk.firstIndex(of: "\r", from: position) ?? chunk.count }
      let end = min(nextFeed, nextReturn)
      let bytes = chunk.slice(position, end)
      let endsLine = end < chunk.count
      if endsLine, pending.isEmpty {
        emit(bytes, endsLine: true, to: take)
      } else {
        pending += bytes.buffer
        if endsLine || pending.count > pending.withBytes(Limit.bytes(ofRecordBeginning:)) {
          handOver(endsLine: endsLine, to: take)
        }
      }
      followsReturn = endsLine && end == nextReturn
      position = end + 1
      if endsLine, let skip = skip() { skipping = (skip, line - 1, true) }
    }
  }

  /// Returns how many bytes it took. What is left of their last line is a line as any other.
  private mutating func passOver(_ bytes: Bytes) -> Int {
    guard case (.bytes(var left), let after, let countsReturns)? = skipping else {
      let end = bytes.buffer.firstIndex { $0 == "\n" || $0 == "\r" }
      if end != nil { skipping = nil }
      return end ?? bytes.count
    }
    var taken = 0
    while left > 0, taken < bytes.count {
      if bytes[taken] == "\n" { line += 1 }
      if bytes[taken] != "\r" || countsReturns { left -= 1 }
      taken += 1
    }
    skipping = left > 0 ? (.bytes(left), after, countsReturns) : nil
    return taken
  }

  /// At the end of the input: the line that asked for bytes to be skipped which never came.
  func lineWithUnmetSkip(orNew skip: Skip?) -> Int? {
    if case .bytes(1...) = skipping?.skip ?? skip { skipping?.after ?? line - 1 } else { nil }
  }

  /// Counts whole lines that were dealt with elsewhere.
  mutating func skip(lines: Int) {
    line += lines
  }

  /// Passes on the unfinished line, if there is one.
  mutating func handOver(endsLine: Bool, to take: (Piece) -> Void) {
    guard !pending.isEmpty || isMidLine else { return }
    let bytes = pending
    pending = []
    bytes.withBytes { emit($0, endsLine: endsLine, to: take) }
  }

  @inline(__always)
  private mutating func emit(_ bytes: Bytes, endsLine: Bool, to take: (Piece) -> Void) {
    // Joined files have a byte-order mark at the start of each.
    let bytes = isMidLine ? bytes : bytes.withoutByteOrderMark
    take(Piece(bytes: bytes, line: line, beginsLine: !isMidLine, endsLine: endsLine))
    isMidLine = !endsLine
    if endsLine { line += 1 }
  }
}
