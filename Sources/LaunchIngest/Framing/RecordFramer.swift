import LaunchModel

/// Groups lines into records. A record is a line, or an object of an array or of pretty-printed JSON.
final class RecordFramer {
  private enum Mode {
    case lines
    /// Between the objects of an array.
    case array
    case object
    /// Dropping the rest of a line that is too long.
    case skippingLine
  }

  private static let tooDeep = "the JSON is nested more than \(JSONScanner.deepestNesting) deep. Flatten it."
  private static let tooLong =
    "the record is longer than 1 MiB. Put each event on a line of its own, and keep it small."

  private let reader: RecordReader
  private var mode = Mode.lines
  private var isInArray = false
  /// The line of a `[` that no object has followed yet. If none does, it is a line like any other.
  private var emptyArrayLine: Int?
  /// The object so far, with a newline between its lines. Emptied if it is rejected, but still followed to its end.
  private var object: [UInt8] = []
  private var isRejected = false
  private var firstLine = 0
  /// Whether the object has keys on its first line, as a line of JSON that was cut off has too.
  private var mayBeCutOffLine = false
  private var nesting = Nesting()
  /// The wrapper that the array is in.
  private var wrapper: Wrapper?

  init(feeding reader: RecordReader) {
    self.reader = reader
  }

  /// Whether an object is open, so that even an unfinished line may complete a record.
  var isInObject: Bool { mode == .object }
  var isBetweenLines: Bool { mode == .lines && reader.table.header == nil }

  func take(_ piece: LineSplitter.Piece) {
    switch mode {
    case .lines: takeLine(piece)
    case .skippingLine: if piece.endsLine { mode = .lines }
    case .array, .object: takeJSON(piece)
    }
  }

  /// Gives up on an open object as soon as it can't be JSON, so that the lines after a stray `{` aren't held up.
  func checkOpenObject(atEnd: Bool = false) {
    while mode == .object, atEnd || (!isRejected && problemSoFar != .cutOff) {
      if !unwrapObject(endsLine: atEnd) { judgeLinesSingly() }
    }
    if atEnd { leaveJSON() }
  }

  private func takeLine(_ piece: LineSplitter.Piece) {
    let text = piece.bytes.trimmed
    let fits = text.count <= Limit.recordBytes || text.count <= Limit.bytes(ofRecordBeginning: text)
    let isWhole = piece.beginsLine && piece.endsLine && fits
    if isWhole, reader.table.header != nil, reader.table.read(line: piece.bytes, number: piece.line) { return }
    if isWhole, text[0] == "{", reader.read(object: text, line: piece.line) { return }
    if text[0] == "{", let wrapper = Wrapper(beginning: text) {
      mode = .array
      self.wrapper = wrapper
      return takeJSON(.init(bytes: piece.bytes, line: piece.line, beginsLine: false, endsLine: piece.endsLine))
    }
    mayBeCutOffLine = isWhole && Self.opensObjectWithKeys(text)
    let opensJSON = mayBeCutOffLine || Self.opensJSON(text)
    if isWhole, !opensJSON { return reader.read(line: piece.bytes, number: piece.line) }
    if opensJSON {
      mode = .array
      isInArray = text[0] != "{"
      emptyArrayLine = piece.line
      let opening = piece.bytes.dropFirst(piece.bytes.firstIndex(of: Unicode.Scalar(text[0])) ?? 0)
      let start = text[0] == "{" ? opening : opening.dropFirst(1)
      return takeJSON(.init(bytes: start, line: piece.line, beginsLine: false, endsLine: piece.endsLine))
    }
    if !piece.beginsLine, text.count <= Limit.recordBytes {
      reader.read(line: piece.bytes, number: piece.line)
    } else {
      reader.reject(piece.bytes, line: piece.line, reason: Self.tooLong)
    }
    if !piece.endsLine { mode = .skippingLine }
  }

  /// `},{` is how the system log's array goes on, and reading may begin or recover in the middle of that.
  private static func opensJSON(_ text: Bytes) -> Bool {
    // An array is framed even on one line, since that may be longer than any of its records.
    opensArrayOfObjects(text) || text.equals("[") || text.equals("{") || text.equals("},{")
  }

  /// `{"a": 1,` and the like: JSON as far as it goes, which stops between two of its parts.
  private static func opensObjectWithKeys(_ text: Bytes) -> Bool {
    guard text[0] == "{", text.count > 1, problem(in: text) == .cutOff else { return false }
    var cursor = Cursor(text)
    var nesting = Nesting()
    nesting.follow(&cursor)
    return !nesting.isInString
  }

  private static func opensArrayOfObjects(_ text: Bytes) -> Bool {
    text[0] == "[" && text.dropFirst(1).trimmed[0] == "{"
  }

  private func takeJSON(_ piece: LineSplitter.Piece) {
    var cursor = Cursor(piece.bytes)
    if mode == .object, piece.beginsLine {
      if isRejected, Self.cannotContinueObject(piece.bytes) {
        leaveJSON()
        return takeLine(piece)
      }
      if mayBeCutOffLine, Self.cannotContinueObject(piece.bytes), !unwrapObject(endsLine: true) { judgeLinesSingly() }
      guard mode == .object else { return take(piece) }
      append(Bytes("\n"))
    } else if let wrapper, piece.beginsLine, Self.cannotContinueObject(piece.bytes),
      !wrapper.isInList || piece.bytes[0] != "{"
    {
      leaveJSON()
      return takeLine(piece)
    }
    while !cursor.isAtEnd {
      if mode == .object {
        let start = cursor.position
        nesting.follow(&cursor)
        append(piece.bytes.slice(start, cursor.position))
        let isOverLimit =
          !isRejected && (nesting.depth > JSONScanner.deepestNesting || object.count > Limit.recordBytes)
        guard nesting.depth == 0 || isOverLimit else { continue }
        let isRead = !isOverLimit && finishObject()
        if !isRead, unwrapObject(endsLine: false) {
          if mode != .lines { continue }
          if !piece.endsLine { mode = .skippingLine }
          return reader.read(line: cursor.rest, number: piece.line)
        }
        if !isRead, !(isOverLimit ? rejectObject() : rejectWrappedObject()) {
          append(cursor.rest)
          judgeLinesSingly()
          if !piece.endsLine, mode == .lines { mode = .skippingLine }
          return
        }
        if nesting.depth == 0 { mode = .array }
        continue
      }
      if wrapper != nil {
        wrapper?.follow(&cursor)
        if wrapper?.isClosed == true {
          wrapper = nil
          isInArray = false
        }
      }
      cursor.take { $0.isSpace || $0 == "," }
      if cursor.peek == "{" {
        mode = .object
        firstLine = piece.line
        nesting = Nesting()
        isRejected = false
        emptyArrayLine = nil
      } else if isInArray, cursor.skip("]") {
        isInArray = false
      } else if Self.opensArrayOfObjects(cursor.rest) {
        isInArray = cursor.skip("[")
      } else if !cursor.isAtEnd {
        leaveJSON()
        let isWhole = piece.beginsLine && piece.bytes.prefix(cursor.position).trimmed.isEmpty
        let rest = isWhole ? piece.bytes : cursor.rest
        return takeLine(.init(bytes: rest, line: piece.line, beginsLine: true, endsLine: piece.endsLine))
      }
    }
    guard piece.endsLine else { return }
    nesting.endLine()
    wrapper?.endLine()
    if mode == .array, !isInArray, wrapper == nil { leaveJSON() }
  }

  /// An object past a limit isn't kept to be checked, and may never close. So it ends at a line that no JSON writer
  /// would have put in it: a whole object, or anything but a key, a value or a bracket.
  private static func cannotContinueObject(_ line: Bytes) -> Bool {
    if line.hasPrefix("{\"") { return true }
    let text = line.trimmed
    var rest = Cursor(text)
    rest.take { $0.isOne(of: "{}[], ") }
    if rest.isAtEnd || rest.peek == "\"" { return false }
    var value = JSONScanner(rest.rest)
    guard let scalar = try? value.value() else { return true }
    let after = rest.rest.dropFirst(scalar.raw.count).trimmed
    return !after.isEmpty && !after[0].isOne(of: ",]}")
  }

  private func leaveJSON() {
    mode = .lines
    wrapper = nil
    if let line = emptyArrayLine.take() { reader.read(line: Bytes("["), number: line) }
  }

  private func append(_ bytes: Bytes) {
    if !isRejected { object += bytes.buffer }
  }

  /// Returns false if the object isn't valid JSON.
  private func finishObject() -> Bool {
    guard isRejected || object.withBytes({ reader.read(object: $0, line: firstLine) }) else { return false }
    object.removeAll(keepingCapacity: true)
    return true
  }

  /// Reads the object so far again as a wrapper. Returns false if it is none.
  private func unwrapObject(endsLine: Bool) -> Bool {
    guard !isRejected, wrapper == nil, let found = object.withBytes(Wrapper.init) else { return false }
    let lines = object.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    let start = firstLine
    object = []
    mode = .array
    wrapper = found
    for (offset, line) in lines.enumerated() {
      let isEnded = offset < lines.count - 1 || endsLine
      Array(line).withBytes { take(.init(bytes: $0, line: start + offset, beginsLine: offset > 0, endsLine: isEnded)) }
    }
    return true
  }

  /// A wrapper's broken record ends with its brackets, so the others on its line can still be read.
  private func rejectWrappedObject() -> Bool {
    guard wrapper != nil else { return false }
    reader.reject(Bytes(""), line: firstLine, reason: "a record of the list isn't valid JSON. Export it again.")
    object.removeAll(keepingCapacity: true)
    return true
  }

  /// Rejects an object that is past a limit. Returns false if it was broken before that, and so is only lines.
  private func rejectObject() -> Bool {
    let problem = problemSoFar
    guard problem != .unexpectedCharacter else { return false }
    object.withBytes { reader.reject($0, line: firstLine, reason: problem == .tooDeep ? Self.tooDeep : Self.tooLong) }
    object = []
    isRejected = true
    return true
  }

  private var problemSoFar: JSONError.Problem? { object.withBytes(Self.problem) }

  private static func problem(in text: Bytes) -> JSONError.Problem? {
    do { _ = try JSONScanner.parse(text) } catch { return error.problem }
    return nil
  }

  private func judgeLinesSingly() {
    let lines = object.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    let start = firstLine
    object = []
    mode = .lines
    wrapper = nil
    guard !isRejected else { return }
    for (offset, line) in lines.enumerated() {
      Array(line).withBytes { bytes in
        if offset == 0, bytes.count <= Limit.recordBytes { return reader.read(line: bytes, number: start) }
        take(.init(bytes: bytes, line: start + offset, beginsLine: true, endsLine: true))
      }
    }
  }
}
