import LaunchFormats
import LaunchModel

/// Parses each record's prefix or JSON, and offers it to the recognisers. It knows nothing of what any of them looks
/// for.
final class RecordReader {
  var onRequest: ((InputReader.Request) -> Void)?
  let table: TableReader
  private let parseContext: ParseContext
  private let ofJSON: [any Recogniser]
  private let ofText: [any Recogniser]
  @exclusivity(unchecked) private var open: (recogniser: any Recogniser, origin: Origin)?
  @exclusivity(unchecked) private var members: [JSONValue.Member] = []
  private var signposts = SignpostReader()
  private var cleaned: [UInt8] = []
  /// Whether the last prefix was of a process that `--only-process` leaves out.
  private var isDropping = false

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
    ofJSON = Recognisers.ofJSON.map { $0.init(parseContext: parseContext) }
    ofText = Recognisers.ofText.map { $0.init(parseContext: parseContext) }
    table = TableReader(parseContext: parseContext)
    table.readText = { [unowned self] in read(line: $0, number: $1) }
  }

  func read(line: Bytes, number: Int) {
    if number <= TableReader.lastHeaderLine, open == nil, table.header == nil, !parseContext.hasFoundAnything,
      !parseContext.hasSeenPrefix,
      table.begin(withHeader: line, number: number)
    {
      return
    }
    guard line.trimmed[0] != "{", LineCleaner.mayChange(line) else { return read(plain: line, number: number) }
    LineCleaner.clean(line, into: &cleaned)
    cleaned.withBytes { read(plain: $0, number: number) }
  }

  /// Returns false, having done nothing, if the bytes aren't one valid JSON object.
  func read(object: Bytes, line: Int) -> Bool {
    guard scan(object) == nil else { return false }
    if let record = LogRecord(members) {
      if let runtime = record.runtimeName {
        closeRecord()
        parseContext.note(runtime: runtime, pid: record.pid)
      }
      record.withLine { text in
        guard let signpost = record.signpost else { return read(text, number: line) }
        closeRecord()
        signposts.read(signpost, on: text, number: line, into: parseContext)
        parseContext.endRecord(line: line)
      }
    } else if onRequest == nil || !readRequest(object) {
      offer(Record(line: ConsoleLine(message: object), number: line, content: .object, members: members))
    }
    return true
  }

  func reject(_ text: Bytes, line: Int, reason: String) {
    closeRecord()
    parseContext.reject(text, line: line, reason: reason)
    parseContext.endRecord(line: line)
  }

  /// Ends the open record as it stands.
  @inline(__always)
  func closeRecord() {
    if open != nil { closeOpenRecord() }
  }

  /// Returns false if more of the input could change what was found.
  func finish() -> Bool {
    closeRecord()
    defer { signposts.finish(into: parseContext) }
    return ([table.finish()] + (ofJSON + ofText).map { $0.finish() }).allSatisfy { $0 }
  }

  private func closeOpenRecord() {
    guard let (recogniser, origin) = open.take() else { return }
    recogniser.close(at: origin)
    parseContext.endRecord(line: origin.line)
  }

  private func read(plain line: Bytes, number: Int) {
    let text = line.trimmed.hasPrefix(",{") ? line.trimmed.dropFirst(1) : line.trimmed
    if text[0] == "{" {
      // With a comma before or after it, an object is still one of an array whose other lines were lost.
      if read(object: text.last == "," ? text.dropLast(1) : text, line: number) || readSeveral(text, line: number) {
        return
      }
    }
    if let metadata = XcodeMetadataLayout.parse(text) { return read(metadata: metadata, number: number) }
    read(ConsoleLine(parsing: line), number: number)
  }

  /// Reads objects that run together, as they do when files with no last newline are joined. Returns false, having done
  /// nothing, if the text is anything else.
  private func readSeveral(_ text: Bytes, line: Int) -> Bool {
    var objects = [Bytes]()
    var rest = text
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
    // A line with no prefix goes the way of the last one with.
    if line.hasPrefix { isDropping = !parseContext.wants(process: line.process) }
    if isDropping {
      closeRecord()
      return parseContext.drop()
    }
    var record = Record(line: line, number: number)
    record.line.tidyMessage()
    if record.message.isEmpty, line.isBare { return parseContext.countIgnored() }
    record.isIndented = line.message[0] == "\t" || line.message[1] == " "
    record.isFromSystem = line.isBare ? parseContext.followsSystemsLine : line.isFromSystem
    if record.message.startsLikeJSON {
      record.content = scan(record.message).map(Record.Content.broken) ?? .object
      if record.isObject { record.members = members }
    }
    offer(record)
  }

  private func offer(_ record: Record) {
    if let open {
      if !beginsRecord(record), open.recogniser.readMore(record) { return }
      closeOpenRecord()
    }
    if !record.line.isBare { parseContext.pass(record.line) }
    parseContext.markIfReady(record)
    if !record.isObject, let runtime = Runtime.name(in: record.message) {
      parseContext.note(runtime: runtime, pid: record.line.pid)
    }
    if case .text = record.content {} else if claim(record, among: ofJSON) { return }
    if !record.isObject, claim(record, among: ofText) { return }
    parseContext.ignore(record)
  }

  @inline(__always)
  private func claim(_ record: Record, among recognisers: [any Recogniser]) -> Bool {
    for recogniser in recognisers {
      switch recogniser.read(record) {
      case .none: continue
      case .done: parseContext.endRecord(line: record.number)
      case .open: open = (recogniser, record.origin)
      }
      return true
    }
    return false
  }

  /// The system log can cut a message with its brackets open, so even such a record ends where another begins.
  private func beginsRecord(_ record: Record) -> Bool {
    if record.line.hasPrefix { return true }
    if record.isObject || record.message.hasPrefix("{\"") { return EventDecoder.isAttempted(in: record.message) }
    let line = record.line
    return Recognisers.ofText.contains { $0.isUnmistakable && $0.couldMatch(line) }
  }

  /// Gives the open record the time and process that Xcode printed after it.
  private func read(metadata: ConsoleLine, number: Int) {
    if let origin = open?.origin, origin.time == nil, origin.process == nil {
      open?.origin = Origin(
        line: origin.line, time: metadata.time, process: ProcessName(of: metadata), isFromSystem: metadata.isFromSystem)
    } else {
      parseContext.countIgnored()
    }
    closeRecord()
    parseContext.pass(metadata)
  }

  /// Returns false if the object is no line of the socket protocol.
  private func readRequest(_ object: Bytes) -> Bool {
    guard let type = members.first(where: { $0.key.raw.equals("type") })?.value.raw,
      type.equals("flush") || type.equals("hello")
    else { return false }
    closeRecord()
    let hello = type.equals("hello") ? try? JSONScanner.parse(object) : nil
    onRequest?(hello.map(InputReader.Request.hello) ?? .flush)
    return true
  }

  private func scan(_ object: Bytes) -> JSONError? {
    do {
      try JSONScanner.parse(object, into: &members)
      return nil
    } catch {
      // `export` puts an event's other keys inside `properties`, one level deeper than they came.
      guard error.problem == .tooDeep, object.contains(#""launchdb":{"#) else { return error }
      return (try? JSONScanner.parse(object, into: &members, leeway: 1)) == nil ? error : nil
    }
  }
}
