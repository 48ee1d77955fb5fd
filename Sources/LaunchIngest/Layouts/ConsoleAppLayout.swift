import LaunchFormats
import LaunchModel

/// Lines copied from Console.app, with tabs between the columns: `default 09:00:00.120345-0500 Shop message`.
///
/// Its columns can be added to and reordered, so each is known by what it holds. The pid is left out even where it
/// shows, since a process's name is part of its events' identities.
enum ConsoleAppLayout {
  private static let types = KeywordTable(["default", "error", "fault", "info", "debug"].map { ($0, true) })

  static func parse(_ text: Bytes) -> ConsoleLine? {
    guard text.prefix(1100).firstIndex(of: "\t") != nil else { return nil }
    var line = ConsoleLine(message: Bytes(""), isFromSystemLog: true)
    var cursor = Cursor(text)
    var hasType = false
    var columns = 0
    while !cursor.isAtEnd {
      let start = cursor.position
      let column = cursor.take(until: "\t")
      let isLast = !cursor.skip("\t")
      columns += 1
      if line.time == nil, let time = time(in: column) {
        line.time = time
      } else if !hasType, types[Keyword(column)] != nil || (columns == 1 && isLocalType(column, before: cursor)) {
        hasType = true
      } else if line.hasPrefix, isLast, line.message.isEmpty {
        line.message = column
      } else if column.hasPrefix("com.apple."), column.firstIndex(of: " ") == nil {
        line.subsystem = column
      } else if column.buffer.allSatisfy({ $0.isDigit }) || column.hasPrefix("0x") && column.count < 12 {
        continue
      } else if !line.hasPrefix, isName(column) {
        line.process = column
      } else if line.message.isEmpty, !isName(column) || (line.hasPrefix && column.firstIndex(of: " ") != nil) {
        // A message may have tabs of its own, unless columns are still to come.
        line.message = line.time != nil && line.hasPrefix ? text.dropFirst(start) : column
        if line.time != nil, line.hasPrefix { break }
      }
    }
    guard let time = line.time, line.hasPrefix, columns >= 3, hasType || (time.hasFraction && time.gap == .date) else {
      return nil
    }
    return line
  }

  /// The type is in the user's language, so any word counts where it usually stands.
  private static func isLocalType(_ column: Bytes, before cursor: Cursor) -> Bool {
    var ahead = cursor
    return column.buffer.allSatisfy { $0.isLetter || $0 >= 0x80 } && time(in: ahead.take(until: "\t")) != nil
      && ahead.rest.buffer.count { $0 == "\t" } >= 2 && !ahead.rest.hasPrefix("\tdefault")
  }

  private static func isName(_ column: Bytes) -> Bool {
    column.count <= 64 && column.buffer.count { $0 == " " } <= 3 && !column.buffer.contains { $0.isOne(of: ":;<[{=") }
  }

  /// Older versions put a space before the zone.
  private static func time(in column: Bytes) -> WrittenTime? {
    var cursor = Cursor(column)
    var time = WrittenTime(dateAndTime: &cursor)
    if time == nil {
      cursor.position = 0
      time = WrittenTime(timeOfDay: &cursor)
      if time?.offset == nil, cursor.skip(" ") { time?.offset = WrittenTime.offset(reading: &cursor) }
    }
    return time
  }
}
