import LaunchFormats
import LaunchModel

/// `log stream --style compact`: `2026-03-02 09:00:00.120 Df Shop[4101:22c7d0] [com.example.shop:life] message`
enum LogCompactLayout: Layout {
  static func parse(_ cursor: Cursor, time: WrittenTime?) -> ConsoleLine? {
    var cursor = cursor
    guard cursor.skip(" "), isType(cursor.rest) else { return nil }
    cursor.position += 3
    guard let (name, pid) = cursor.nameAndPIDWithThread() else { return nil }
    return ConsoleLine(time: time, process: name, pid: pid, tagged: cursor)
  }

  /// The type is padded to two characters. Only the real ones count, or `My Shop` in an NSLog line would have one.
  private static func isType(_ text: Bytes) -> Bool {
    guard text[2] == " " else { return false }
    switch text[0] {
    case "D": return text[1] == "f" || text[1] == "b"
    case "I", "E", "F", "A": return text[1] == " "
    default: return text.hasPrefix("Sd") || text.hasPrefix("Sp") || text.hasPrefix("Ts")
    }
  }
}
