import LaunchFormats
import LaunchModel

/// idevicesyslog: `Mar  2 09:00:00 Phone Shop(Foundation)[4101] <Notice>: message`. Newer versions print microseconds
/// and no device name.
enum IDeviceSyslogLayout: Layout {
  static func parse(_ cursor: Cursor, time: WrittenTime?) -> ConsoleLine? {
    var cursor = cursor
    guard let time = WrittenTime(monthDayAndTime: &cursor), cursor.skip(" "), let (names, pid) = cursor.nameAndPID(),
      cursor.skip("]"), cursor.skipLevel() || cursor.skip(":")
    else { return nil }
    var name = names
    if !time.hasFraction, let space = name.firstIndex(of: " ") { name = name.dropFirst(space + 1) }
    if name.last == ")", let library = name.lastIndex(of: "(") { name = name.prefix(library) }
    return ConsoleLine(time: time, process: name, pid: pid, tagged: cursor)
  }
}
