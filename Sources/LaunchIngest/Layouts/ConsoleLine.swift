import LaunchFormats
import LaunchModel

/// A line of console text, taken apart.
struct ConsoleLine {
  var time: WrittenTime?
  /// Empty if the line has no prefix.
  var process = Bytes("")
  var pid: Int?
  var subsystem = Bytes("")
  var message: Bytes
  /// Whether it comes from the system log, which carries every process and never a `print`.
  var isFromSystemLog = false

  /// Whether the path of its process shows it to be part of the operating system.
  var isOfApplesProgram = false
  /// Whether the time is in no tool's layout, and so might be only part of the message.
  var hasLooseTime = false

  var hasPrefix: Bool { !process.isEmpty }
  /// Whether it is all message, as `print` writes it or as a longer message goes on.
  var isBare: Bool { time == nil && process.isEmpty }

  /// Leaves the message as the app wrote it.
  mutating func tidyMessage() {
    message = message.trimmed
    if message.hasPrefix("flutter: ") { message = message.dropFirst(9) }
  }
}

/// One way that a tool prints log lines.
protocol Layout {
  /// `time` is the one that the line starts with, if any, and `cursor` stands after it.
  static func parse(_ cursor: Cursor, time: WrittenTime?) -> ConsoleLine?
}

extension ConsoleLine {
  /// A line in no known layout is all message, as `print` writes it.
  init(parsing line: Bytes) {
    self.init(inToolsLayout: line)
    guard !hasPrefix else { return }
    if let row = line.prefix(100).firstIndex(ofText: "[IOS_SYSLOG_ROW]") {
      self.init(inToolsLayout: line.dropFirst(row + 16).trimmed)
    } else if line.prefix(6).contains("["), let tag = line.prefix(30).firstIndex(ofText: "[IOSDeviceLog]") {
      // Appium's, whose colours may have lost their escape.
      let rest = line.dropFirst(tag + 14)
      self.init(inToolsLayout: rest.dropFirst(rest.hasPrefix("[39m") ? 4 : 0).trimmed)
    } else if time == nil, let parsed = LoggerLayout.parse(line) {
      self = parsed
    }
  }

  /// Most layouts start with a date and a time, which is read once for all of them. A layout is tried before any that
  /// could mistake its lines for its own.
  init(inToolsLayout line: Bytes) {
    var cursor = Cursor(line)
    let time = WrittenTime(dateAndTime: &cursor)
    if time == nil { cursor.position = 0 }
    var parsed: ConsoleLine?
    func attempt(_ layout: (some Layout).Type) {
      if case .none = parsed { parsed = layout.parse(cursor, time: time) }
    }
    if time == nil {
      attempt(BracketedTimeLayout.self)
      attempt(IDeviceSyslogLayout.self)
    } else {
      attempt(LogCompactLayout.self)
      attempt(LogDefaultLayout.self)
      attempt(LogSyslogLayout.self)
      attempt(PyMobileDeviceLayout.self)
    }
    attempt(NSLogLayout.self)
    if case .none = parsed { parsed = ConsoleAppLayout.parse(line) }
    self = parsed ?? ConsoleLine(justAfter: time, at: cursor)
  }

  /// An app's own logger often puts only a time in front, and `Date` prints its zone after a space.
  private init(justAfter time: WrittenTime?, at cursor: Cursor) {
    self.init(time: time, message: cursor.rest)
    var zone = cursor
    guard time != nil, time?.offset == nil, zone.skip(text: " +0000") else { return }
    self.time?.offset = 0
    message = zone.rest
  }

  /// Takes the rest of the line as `(library) [subsystem:category] message`, where either tag may be missing.
  init(time: WrittenTime?, process: Bytes, pid: Int?, tagged cursor: Cursor) {
    var cursor = cursor
    cursor.skipSpaces()
    var ahead = cursor
    if ahead.skip("("), !ahead.take(until: ") ").isEmpty, ahead.skip(text: ") ") {
      cursor = ahead
    }
    self.init(time: time, process: process, pid: pid, message: cursor.rest, isFromSystemLog: true)
    guard cursor.skip("[") else { return }
    let tag = cursor.take(until: ":] ")
    // SpringBoard's messages begin with brackets of their own: `[app<com.example.shop>:4101]`, `[sceneID:...]`.
    guard !tag.last.isOne(of: ">)"), !tag.equals("sceneID"), !tag.hasPrefix("0x") else { return }
    if cursor.skip(":"), cursor.take(through: "]") != nil, cursor.skip(" ") {
      subsystem = tag
      message = cursor.rest
    }
  }
}

extension Cursor {
  /// Reads `My Shop[4101` and stops before whatever follows the pid.
  mutating func nameAndPID() -> (name: Bytes, pid: Int)? {
    guard let name = take(through: "["), (1...128).contains(name.count), name.last != " ",
      let pid = number(digits: 1...9)
    else { return nil }
    return (name, pid)
  }

  /// Reads `My Shop[4101:60b]`, whose thread is in hexadecimal or decimal.
  mutating func nameAndPIDWithThread() -> (name: Bytes, pid: Int)? {
    guard let process = nameAndPID(), skip(":"), !take(while: { $0.isHexDigit || $0 == "x" }).isEmpty, skip("]") else {
      return nil
    }
    return process
  }

  /// Reads ` <Notice>:`.
  mutating func skipLevel() -> Bool {
    skip(text: " <") && !take(while: \.isLetter).isEmpty && skip(text: ">:")
  }
}

extension Bytes {
  var startsLikeJSON: Bool { self[0] == "{" || self[0] == "\"" || hasPrefix("[{") }
}
