import LaunchFormats
import LaunchModel

/// The line that Xcode 15 and later copy *after* a message:
/// `Type: Notice | Timestamp: 2026-03-02 09:00:00.120345+09:00 | Process: Shop | Library: Shop | TID: 0xf700`
enum XcodeMetadataLayout {
  /// Returns a line with no message.
  static func parse(_ text: Bytes) -> ConsoleLine? {
    guard text[0] == "T", text.hasPrefix("Type: ") || text.hasPrefix("Timestamp: ") else { return nil }
    func field(_ label: StaticString) -> Bytes? {
      text.after(label).map { $0.prefix($0.firstIndex(ofText: " |") ?? .max).trimmed }
    }
    guard text.contains(" | "), let time = field("Timestamp: ").flatMap(WrittenTime.init) else { return nil }
    return ConsoleLine(
      time: time, process: field("Process: ") ?? Bytes(""), pid: field("PID: ").flatMap { Int($0.string) },
      subsystem: field("Subsystem: ") ?? Bytes(""), message: Bytes(""))
  }
}
