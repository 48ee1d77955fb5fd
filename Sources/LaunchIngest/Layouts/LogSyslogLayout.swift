import LaunchFormats
import LaunchModel

/// `log stream --style syslog`: `2026-03-02 09:00:00.120345-0800  localhost Shop[4101]: (Foundation) message`
enum LogSyslogLayout: Layout {
  static func parse(_ cursor: Cursor, time: WrittenTime?) -> ConsoleLine? {
    var cursor = cursor
    guard cursor.skipSpaces(), cursor.take(through: " ") != nil, let (name, pid) = cursor.nameAndPID(),
      cursor.skip(text: "]:")
    else { return nil }
    return ConsoleLine(time: time, process: name, pid: pid, tagged: cursor)
  }
}
