import LaunchModel

/// Judges each record by itself: an event, a record of the system log, other JSON, or console text.
final class RecordReader {
  let console: ConsoleReader
  var onRequest: ((InputReader.Request) -> Void)?
  private let builder: BatchBuilder
  @exclusivity(unchecked) private var decoder = EventDecoder()
  @exclusivity(unchecked) private var members: [EventDecoder.Member] = []
  private var uncoloured: [UInt8] = []

  init(builder: BatchBuilder) {
    self.builder = builder
    console = ConsoleReader(builder: builder)
  }

  func read(line: Bytes, number: Int) {
    guard line.trimmed[0] != "{", line.firstIndex(of: "\u{1b}") != nil else { return read(plain: line, number: number) }
    Self.removeColours(from: line, into: &uncoloured)
    uncoloured.withBytes { read(plain: $0, number: number) }
  }

  /// Returns false, having done nothing, if the bytes aren't one valid JSON object.
  func read(object: Bytes, line: Int) -> Bool {
    guard scan(object) == nil else { return false }
    if let record = LogRecord(members) {
      console.noteRuntime(in: record)
      record.withLine { read($0, number: line) }
    } else {
      readMembers(of: object, in: nil, line: line)
    }
    return true
  }

  func rejectOverLimit(_ start: Bytes, line: Int, isTooDeep: Bool) {
    console.release()
    let reason =
      isTooDeep
      ? "the JSON is nested more than \(JSONScanner.deepestNesting) deep. Flatten it."
      : "the record is longer than 1 MiB. Put each event on a line of its own, and keep it small."
    builder.reject(start, line: line, reason: reason)
  }

  func rejectHalfLine(_ text: Bytes, line: Int) {
    console.release()
    builder.reject(
      text, line: line, reason: "the input was cut off in the middle of this line. Send it again, with its newline.")
  }

  private func read(plain line: Bytes, number: Int) {
    let text = line.trimmed
    if text[0] == "{" {
      // With a comma after it, an object is still one of an array whose other lines were lost.
      if read(object: text.last == "," ? text.dropLast(1) : text, line: number) || readSeveral(text, line: number) {
        return
      }
    }
    if let metadata = XcodeMetadataLayout.parse(text) { return console.stampHeldLine(with: metadata, number: number) }
    read(ConsoleLine(parsing: line), number: number)
  }

  /// Reads objects that run together, as they do when files with no last newline are joined. Returns false, having done
  /// nothing, if the text is anything else.
  private func readSeveral(_ text: Bytes, line: Int) -> Bool {
    var (objects, rest) = ([Bytes](), text)
    while rest[0] == "{" {
      var scanner = JSONScanner(rest)
      guard let object = try? scanner.value() else { return false }
      objects.append(object.raw)
      rest = rest.dropFirst(object.raw.count).trimmed
      if rest[0] == "," { rest = rest.dropFirst(1).trimmed }
    }
    return (rest.isEmpty || rest.equals("]")) && objects.allSatisfy { read(object: $0, line: line) }
  }

  private func read(_ line: ConsoleLine, number: Int) {
    guard console.admits(line) else { return builder.drop() }
    var line = line
    line.message = line.message.trimmed
    if line.message.isFromFlutter { line.message = line.message.dropFirst(Bytes.flutterTag.utf8CodeUnitCount) }
    let message = line.message
    guard message.startsLikeJSON else { return console.read(line, number: number) }
    guard let error = scan(message) else {
      if line.hasPrefix || !console.continueHeldLine(with: message) { readMembers(of: message, in: line, line: number) }
      return
    }
    if !line.hasPrefix, console.continueHeldLine(with: message) { return }
    guard error.problem == .tooDeep || EventDecoder.isAttempted(in: message) else {
      return console.read(line, number: number)
    }
    console.pass(line)
    builder.reject(message, line: number, reason: Self.reason(for: error, in: line))
  }

  private func scan(_ object: Bytes) -> JSONError? {
    do {
      try JSONScanner.parse(object, into: &members)
      return nil
    } catch {
      return error
    }
  }

  private func readMembers(of object: Bytes, in consoleLine: ConsoleLine?, line: Int) {
    do throws(EventDecoder.Problem) {
      guard var reading = try decoder.decode(members) else { return readOtherJSON(object, in: consoleLine, line: line) }
      guard object.isUTF8 else {
        throw EventDecoder.Problem(reason: "the line isn't UTF-8. Convert the file, with iconv for example.")
      }
      if !reading.otherKeys.isEmpty { builder.tally.noteOtherKeys(reading.otherKeys) }
      console.take(&reading, in: consoleLine, number: line)
    } catch {
      console.pass(consoleLine)
      builder.reject(object, line: line, reason: error.reason)
    }
  }

  private func readOtherJSON(_ object: Bytes, in consoleLine: ConsoleLine?, line: Int) {
    let type = members.first { $0.key.raw.equals("type") }?.value.raw
    if let onRequest, consoleLine == nil, let type, type.equals("flush") || type.equals("hello") {
      console.release()
      guard type.equals("hello"), let hello = try? JSONScanner.parse(object) else { return onRequest(.flush) }
      return onRequest(.hello(hello))
    }
    if consoleLine == nil, console.continueHeldLine(with: object) { return }
    console.pass(consoleLine)
    let isLogTrailer = members.contains { $0.key.raw.equals("finished") } && members.count == 2
    if !isLogTrailer { builder.note(.otherJSON, line: line) }
    builder.ignore(object, line: line)
  }

  private static func reason(for error: JSONError, in line: ConsoleLine) -> String {
    if line.message[0] == "\"" {
      return "this is part of a JSON object that is broken or cut off. Check the lines around it."
    }
    guard error.problem == .cutOff || line.message.hasSuffix("<…>"), line.hasPrefix else {
      return "\(error). Write each event as one valid JSON object."
    }
    return "the JSON is cut off. The system log cuts messages near 1,024 bytes: log less, or use stdout or the socket."
  }

  /// Drops ANSI control sequences such as `ESC[32m`.
  private static func removeColours(from line: Bytes, into output: inout [UInt8]) {
    output.removeAll(keepingCapacity: true)
    var cursor = Cursor(line)
    while let plain = cursor.take(through: "\u{1b}") {
      output += plain.buffer
      guard cursor.skip("[") else { continue }
      cursor.take { (0x20..<0x40).contains($0) }
      cursor.position += 1
    }
    output += cursor.rest.buffer
  }
}

/// The messages that `RecordReader` looks into, which `NoiseFinder` must therefore never pass over.
extension Bytes {
  fileprivate static var flutterTag: StaticString { "flutter: " }

  var isFromFlutter: Bool { hasPrefix(Self.flutterTag) }
  var startsLikeJSON: Bool { self[0] == "{" || self[0] == "\"" || hasPrefix("[{") }
}
