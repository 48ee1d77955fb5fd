import LaunchFormats
import LaunchModel

/// pymobiledevice3: `2026-03-02 09:00:00.120345 Shop{Foundation}[4101] <NOTICE>: message`
enum PyMobileDeviceLayout: Layout {
  static func parse(_ cursor: Cursor, time: WrittenTime?) -> ConsoleLine? {
    var cursor = cursor
    guard cursor.skip(" "), let (name, pid) = cursor.nameAndPID(), cursor.skip("]"), cursor.skipLevel() else {
      return nil
    }
    return ConsoleLine(time: time, process: name.prefix(name.firstIndex(of: "{") ?? .max), pid: pid, tagged: cursor)
  }
}
