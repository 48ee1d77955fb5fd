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

  private var pending: [UInt8] = []
  private var line = 1
  private var isMidLine = false
  private var followsReturn = false

  var unfinishedLine: [UInt8] { pending }

  mutating func split(_ chunk: Bytes, take: (Piece) -> Void) {
    var position = 0
    // Each is searched for only when the last one found is used up, so most chunks are searched for a CR just once.
    var (nextFeed, nextReturn) = (-1, -1)
    while position < chunk.count {
      if followsReturn {
        // A terminal turns CRLF into CR CR LF, which is still one line end.
        followsReturn = chunk[position] == "\r"
        if followsReturn || chunk[position] == "\n" { position += 1 }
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
    }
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
