import LaunchFormats
import LaunchModel

/// `2026-03-02 09:00:00.120345+0900 Shop[4101:88001] message`, also with no zone, or with the time cut off.
enum NSLogLayout: Layout {
  static func parse(_ cursor: Cursor, time: WrittenTime?) -> ConsoleLine? {
    var cursor = cursor
    guard time == nil || cursor.skip(" "), cursor.peek.isAlphanumeric || cursor.peek >= 0x80,
      let (name, pid) = cursor.nameAndPIDWithThread(), cursor.isAtEnd || cursor.peek == " ",
      time != nil || name.firstIndex(of: ":") == nil
    else { return nil }
    return ConsoleLine(time: time, process: name, pid: pid, message: cursor.rest)
  }
}
