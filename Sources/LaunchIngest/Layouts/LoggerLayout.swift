import LaunchFormats
import LaunchModel

/// An app's own logger, which has a time near the start of its lines: `2026/03/02 09:15:04:120 message`,
/// `[23/03/2026 07:42] message`, `INFO 09:00:00.120 message`. Also any layout after a line number.
enum LoggerLayout {
  static func parse(_ text: Bytes) -> ConsoleLine? {
    guard text.prefix(48).buffer.contains(where: \.isDigit) else { return nil }
    var cursor = Cursor(text)
    cursor.skipSpaces()
    var afterNumber = cursor
    if afterNumber.number(digits: 1...8) != nil, !afterNumber.take(while: { $0.isOne(of: " \t:|.→") }).isEmpty {
      let line = ConsoleLine(inToolsLayout: afterNumber.rest)
      if line.time != nil, line.hasPrefix || afterNumber.bytes[afterNumber.position - 1].isSpace { return line }
    }
    for _ in 0..<3 {
      if var line = timedLine(from: cursor) {
        if Spelling.find(in: text.prefix(cursor.position)) != nil { line.message = text }
        return line
      }
      guard skipTag(&cursor) else { break }
    }
    return nil
  }

  /// Whether the text before a callback has what a reader would take for a time.
  static func looksLikeTime(_ prefix: Bytes) -> Bool {
    let text = prefix.prefix(48)
    return (1..<max(text.count, 1)).contains { index in
      text[index] == ":" && text[index - 1].isDigit && text[index + 1].isDigit && text[index + 2].isDigit
        && !text[index - 2].isOne(of: ":") && !text[index + 3].isDigit
        && !(text[index - 3] == ":" && text[index - 4].isLetter)
    }
  }

  private static func timedLine(from start: Cursor) -> ConsoleLine? {
    var cursor = start
    cursor.take { $0.isOne(of: "[(") }
    let opening = cursor
    var time = WrittenTime(loggersDateAndTime: &cursor)
    if time == nil {
      cursor = opening
      // With no date, it takes the seconds to tell a time from a score or a ratio.
      guard cursor.rest.prefix(6).buffer.count(where: { $0 == ":" }) == 2 else { return nil }
      time = WrittenTime(loggersTimeOfDay: &cursor)
    }
    guard time != nil, !cursor.peek.isAlphanumeric else { return nil }
    var zone = cursor
    if time?.offset == nil, zone.skip(" "), zone.peek.isOne(of: "+-"), zone.rest[4].isDigit,
      let offset = WrittenTime.offset(reading: &zone)
    {
      time?.offset = offset
      cursor = zone
    }
    cursor.take { $0.isOne(of: "]):") }
    return NSLogLayout.parse(cursor, time: time) ?? ConsoleLine(time: time, message: cursor.rest, hasLooseTime: true)
  }

  /// Moves past a level, a line number, a short tag in brackets or an emoji.
  private static func skipTag(_ cursor: inout Cursor) -> Bool {
    if cursor.skip("[") {
      guard let tag = cursor.take(through: "]"), tag.count <= 32 else { return false }
    } else if !cursor.skip(text: "flutter:") {
      let tag = cursor.take { $0.isUppercase || $0.isDigit || $0 >= 0x80 }
      cursor.skip(":")
      guard (1...12).contains(tag.count), cursor.peek.isSpace else { return false }
    }
    cursor.take { $0.isSpace || $0 == "|" }
    return true
  }
}
