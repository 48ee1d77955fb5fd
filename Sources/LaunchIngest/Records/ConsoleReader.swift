import LaunchModel

/// Finds events in console text, and supplies the time and process that a line's surroundings show.
///
/// The latest event is held back, because the lines after it may hold its arguments or Xcode's metadata.
final class ConsoleReader {
  private final class Held {
    enum Content {
      case callback(PrintedCallback)
      case event(DecodedEvent)
    }

    var content: Content
    let line: Int
    var time: WrittenTime?
    /// The process that its own prefix named.
    var process: CurrentProcess.Identity?

    init(_ content: Content, in line: ConsoleLine?, number: Int) {
      self.content = content
      self.line = number
      time = line?.time
      process = line.flatMap(ConsoleReader.process)
    }
  }

  private let builder: BatchBuilder
  @exclusivity(unchecked) private var held: Held?
  @exclusivity(unchecked) private var current = CurrentProcess()
  @exclusivity(unchecked) private var runtimes = Runtimes()
  private var isDropping = false

  init(builder: BatchBuilder) {
    self.builder = builder
  }

  /// Whether `--only-process` lets the line through. One with no prefix goes the way of the last one with.
  func admits(_ line: ConsoleLine) -> Bool {
    guard let wanted = builder.options.onlyProcess else { return true }
    if line.hasPrefix { isDropping = !wanted.withBytes(line.process.equals) }
    if isDropping { release() }
    return !isDropping
  }

  func noteRuntime(in record: LogRecord) {
    guard let name = record.runtimeName else { return }
    release()
    for (process, runtime) in runtimes.learn(name, pid: record.pid) { builder.noteLate(runtime, of: process) }
  }

  /// Reads a line whose message isn't a JSON event.
  func read(_ line: ConsoleLine, number: Int) {
    let message = line.message
    if message.isEmpty, line.time == nil, !line.hasPrefix { return builder.ignore(message, line: number) }
    let isBare = line.time == nil && !line.hasPrefix
    let isSystems = isBare ? current.isSystem : line.isSystems
    let printed = isSystems ? nil : PrintedCallback(message: message)
    // The system log can cut a message with its brackets open, so a callback ends even an unfinished one.
    if isBare, printed == nil || printed?.callback == .launchOptions, continueHeldLine(with: message) { return }
    pass(line)

    if let printed {
      hold(.callback(printed), from: line, number: number)
    } else if !isSystems, let version = ConsoleFacts.osVersion(in: message) {
      hold(.event(.init(event: version)), from: line, number: number)
    } else if case let launches = ConsoleFacts.xctestLaunches(in: message), !launches.isEmpty {
      builder.tally.eventLines += 1
      for launch in launches {
        var reading = DecodedEvent(event: launch, time: line.time)
        builder.record(&reading, line: number, context: .init())
      }
    } else {
      ignore(message, number: number)
    }
  }

  /// Takes a JSON event, which is the message of `line` or else a record of its own.
  func take(_ reading: inout DecodedEvent, in line: ConsoleLine?, number: Int) {
    pass(line)
    let isComplete =
      reading.time != nil && (reading.event.process != nil || reading.event.internedAttributes.value.type == .launch)
    guard line == nil, isComplete else { return hold(.event(reading), from: line, number: number) }
    builder.tally.eventLines += 1
    builder.record(&reading, line: number, context: .init())
  }

  /// Adds a line with no prefix to the held callback, if it is part of what was printed with that.
  func continueHeldLine(with text: Bytes) -> Bool {
    guard case .callback(var printed) = held?.content, printed.isContinued(by: text),
      !(text.hasPrefix("{\"") && EventDecoder.isAttempted(in: text)), !text.contains("(AppLaunch)")
    else { return false }
    printed.append(text)
    held?.content = .callback(printed)
    return true
  }

  /// Gives the held line the time and process of the metadata that Xcode printed after it.
  func stampHeldLine(with metadata: ConsoleLine, number: Int) {
    if let line = held, line.time == nil, line.process == nil {
      let isUnwanted = builder.options.onlyProcess.map { !$0.withBytes(metadata.process.equals) } ?? false
      if isUnwanted || metadata.isSystems {
        held = nil
        builder.tally.ignored += 1
      } else {
        held?.time = metadata.time
        held?.process = Self.process(of: metadata)
      }
    } else {
      builder.tally.ignored += 1
    }
    pass(metadata)
  }

  /// Moves on past the held line to `line`, whose prefix becomes the current time and process.
  func pass(_ line: ConsoleLine?) {
    release()
    guard let line else { return }
    if let time = line.time { builder.clock.see(time) }
    if line.hasPrefix { current.see(line) }
  }

  /// Records the held line as it stands.
  @inline(__always)
  func release() {
    if let held { record(held) }
  }

  @inline(never)
  private func record(_ held: Held) {
    self.held = nil
    var reading =
      switch held.content {
      case .callback(let printed): DecodedEvent(event: printed.event)
      case .event(let reading): reading
      }
    if reading.time == nil, let time = held.time {
      reading.time = time
      if !time.hasFraction { reading.event.attributes.precision = .seconds }
    }
    if case .callback(let printed) = held.content { current.see(printed.callback, hasPrefix: held.process != nil) }
    let process = held.process ?? current.identity
    let context = BatchBuilder.Context(
      process: process?.key, isOwnProcess: held.process != nil, app: (process ?? current.latest)?.name,
      runtime: runtimes.runtime(ofPID: process?.pid), keepsOrder: current.isInPrintedStart)
    builder.tally.eventLines += 1
    if let key = builder.record(&reading, line: held.line, context: context), let pid = process?.pid {
      runtimes.noteEvent(of: key, pid: pid)
    }
  }

  private func hold(_ content: Held.Content, from line: ConsoleLine?, number: Int) {
    held = Held(content, in: line, number: number)
  }

  private static func process(of line: ConsoleLine) -> CurrentProcess.Identity? {
    line.hasPrefix ? .init(name: line.process.string, pid: line.pid) : nil
  }

  /// Notes what a summary would need to explain why nothing was found. Once something was, that isn't worth the time.
  private func ignore(_ message: Bytes, number: Int) {
    if builder.tally.eventLines == 0 {
      if message.contains("<private>") { builder.note(.privateText, line: number) }
      if message.firstIndex(of: "\0") != nil || !message.isUTF8 { builder.note(.notUTF8, line: number) }
    }
    if message.last == "}", let brace = message.firstIndex(ofText: "{\""),
      message.dropFirst(brace).contains("\"type\""),
      EventDecoder.isAttempted(in: message.dropFirst(brace))
    {
      builder.note(.eventAfterText, line: number)
    }
    builder.ignore(message, line: number)
  }
}
