import LaunchFormats
import LaunchModel

/// What every recogniser of one input reports its events and rejects to. It adds what the surrounding lines show, such as
/// the process and the OS version, and passes each event on to the `BatchBuilder`.
final class ParseContext {
  let apps = AppDirectory()
  /// Set this to have the bytes after the current line passed over unread.
  @exclusivity(unchecked) var skip: LineSplitter.Skip?
  /// Is told of each link that the simulator opens, and the app that it goes to.
  var onLink: ((_ url: String, _ app: String) -> Void)?
  private let readyText: String?
  private let builder: BatchBuilder
  @exclusivity(unchecked) private var current = CurrentProcess()
  @exclusivity(unchecked) private var runtimes = Runtimes()

  init(builder: BatchBuilder) {
    self.builder = builder
    readyText = builder.options.readyText
    apps.parseContext = self
  }

  var options: InputOptions { builder.options }
  var hasFoundAnything: Bool { builder.tally.eventLines > 0 }

  // MARK: For recognisers

  /// An event that owes nothing to the lines around it.
  func add(_ decoded: inout DecodedEvent, line: Int) {
    builder.add(&decoded, line: line, context: .init())
  }

  /// An event of no process, which takes only the simulator's runtime from the lines before it.
  func add(fromSimulator decoded: inout DecodedEvent, line: Int) {
    builder.add(&decoded, line: line, context: .init(runtime: runtimes.runtime(ofPID: nil)))
  }

  /// An event of the process that logged it. Its line gives it a time if it has none.
  func add(_ decoded: DecodedEvent, loggedAt origin: Origin) {
    var decoded = decoded
    guard origin.process.map({ wants(process: $0.name) }) ?? true else { return }
    let attributes = decoded.event.attributes
    if attributes.reporter == .app, decoded.isPrinted, let callback = attributes.callback {
      current.see(callback, hasPrefix: origin.process != nil)
    }
    let process = origin.process ?? current.identity
    let context = BatchBuilder.Context(
      process: process?.key, isOwnProcess: origin.process != nil, app: (process ?? current.latest)?.name,
      runtime: runtimes.runtime(ofPID: process?.pid), keepsOrder: current.isInPrintedStart)
    guard let process, attributes.type != .launch, !decoded.isExported else {
      add(&decoded, at: origin, context: context, pid: process?.pid)
      return
    }
    if let named = decoded.event.process {
      if attributes.type == .lifecycle, origin.process != nil, named.name != process.key {
        decoded.event.loggedBy = process.key
      }
      add(&decoded, at: origin, context: context, pid: process.pid)
    } else if !apps.isLeftOut(process) {
      let time = add(&decoded, at: origin, context: context, pid: process.pid)
      apps.note(eventOf: process, at: time)
    }
  }

  /// An event that another process logged about an app. It is stored under the bundle id, as a placeholder.
  func add(_ decoded: DecodedEvent, about bundleID: String, at origin: Origin) {
    var decoded = decoded
    decoded.event.loggedBy = origin.process?.key
    let context = BatchBuilder.Context(
      process: bundleID, isOwnProcess: true, runtime: runtimes.runtime(ofPID: origin.process?.pid))
    add(&decoded, at: origin, context: context, pid: origin.process?.pid)
  }

  /// For `--ready`.
  @inline(__always)
  func markIfReady(_ record: Record) {
    guard let text = readyText, !record.isFromSystem, text.withBytes({ record.message.firstIndex(ofBytes: $0) }) != nil
    else { return }
    add(DecodedEvent(event: Event(system: .ready, of: nil)), loggedAt: record.origin)
  }

  /// With no `line`, it was exported, and has its source and labels already.
  func add(_ payload: MetricKitPayload, line: Int?) {
    builder.add(payload, line: line)
  }

  /// Has each of a record's parts count as a record, on the line where it begins.
  func forEach(_ parts: [JSONValue], in record: Record, _ read: (JSONValue, _ line: Int) -> Void) {
    var line = record.number
    var position = 0
    for (index, part) in parts.enumerated() {
      if index > 0 { endRecord(line: line) }
      let start = record.message.offset(of: part.raw)
      line += record.message.slice(position, start).buffer.count { $0 == "\n" }
      position = start
      read(part, line)
    }
  }

  /// `text` is kept only if it is safe to keep.
  func reject(_ text: Bytes?, line: Int, reason: String) {
    builder.reject(text, line: line, reason: reason)
  }

  func note(_ inputNote: InputNote, line: Int) {
    builder.note(inputNote, line: line)
  }

  func note(otherKeys keys: [String]) {
    builder.note(otherKeys: keys)
  }

  func note(unknownCallback name: String) {
    builder.note(unknownCallback: name)
  }

  /// For the events that were found in a process which isn't wanted after all.
  func leaveOut(_ events: EventSpan, of process: String) {
    builder.leaveOut(events, of: process)
  }

  /// Dates the lines that follow, where they have no date or no time at all.
  func dateLines(from time: WrittenTime) {
    builder.clock.dateLines(from: time)
  }

  func beginTable() {
    builder.identifier.beginTable()
  }

  func instant(of time: WrittenTime?) -> Timestamp? {
    time.map { builder.clock.instant(of: $0) }
  }

  /// Whether `--only-process` lets an app's process through.
  func wants(process name: String) -> Bool { builder.options.onlyProcess.map { $0 == name } ?? true }

  // MARK: For the record reader

  var hasSeenPrefix: Bool { current.latest != nil }
  var followsSystemsLine: Bool { current.isSystem }

  /// The processes that speak about others are always read, for what they say of the one that is wanted.
  func wants(process name: Bytes) -> Bool {
    builder.options.onlyProcess.map { $0.withBytes(name.equals) || SystemLine.Speaker(name) != .app } ?? true
  }

  /// Moves on to `line`, whose prefix becomes the current time and process.
  func pass(_ line: ConsoleLine) {
    if let time = line.time, line.hasPrefix || !line.hasLooseTime || time.provenOrder != nil { builder.clock.see(time) }
    if line.hasPrefix { current.see(line) }
  }

  func note(runtime name: Bytes, pid: Int?) {
    for (process, events, runtime) in runtimes.learn(name, pid: pid) {
      builder.noteLate(runtime, for: events, of: process)
    }
  }

  func endRecord(line: Int) {
    builder.endRecord(line: line)
  }

  func countIgnored() {
    builder.countIgnored()
  }

  func drop() {
    builder.countIgnored()
    builder.note(.otherProcess, line: 0)
  }

  /// Counts a record that no recogniser claimed.
  func ignore(_ record: Record) {
    if let inputNote = InputNote(ignoring: record, beforeAnyEvent: !hasFoundAnything) {
      note(inputNote, line: record.number)
    }
    if record.message.isEmpty {
      builder.countIgnored()
    } else if builder.options.onlyProcess != nil, record.isFromSystem {
      drop()
    } else {
      builder.endRecord(line: record.number)
    }
  }

  @discardableResult
  private func add(_ decoded: inout DecodedEvent, at origin: Origin, context: BatchBuilder.Context, pid: Int?)
    -> Timestamp
  {
    if decoded.time == nil, let time = origin.time {
      decoded.time = time
      if !time.hasFraction { decoded.event.attributes.precision = .seconds }
    }
    builder.add(&decoded, line: origin.line, context: context)
    if let process = decoded.event.process, let pid {
      runtimes.noteEvent(of: process, pid: pid, at: decoded.event.time)
    }
    return decoded.event.time
  }
}
