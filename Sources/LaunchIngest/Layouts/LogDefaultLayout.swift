import LaunchFormats
import LaunchModel

/// `log stream` in its default style, whose columns are the thread, type, activity, pid and time to live:
/// `2026-03-02 09:00:00.120345-0800 0x1ea44  Default  0x0  4101  0  Shop: (Foundation) [com.example.shop:life] message`
enum LogDefaultLayout: Layout {
  static func parse(_ cursor: Cursor, time: WrittenTime?) -> ConsoleLine? {
    var cursor = cursor
    guard cursor.skip(text: " 0x") else { return nil }
    for _ in 0..<3 {
      guard !cursor.take(while: \.isAlphanumeric).isEmpty, cursor.skipSpaces() else { return nil }
    }
    guard let pid = cursor.number(digits: 1...9), cursor.skipSpaces() else { return nil }
    // Older systems have no time-to-live column.
    var ahead = cursor
    if ahead.number(digits: 1...9) != nil, ahead.skipSpaces() { cursor = ahead }
    guard let name = cursor.take(through: ":"), !name.isEmpty else { return nil }
    return ConsoleLine(time: time, process: name, pid: pid, tagged: cursor)
  }
}
