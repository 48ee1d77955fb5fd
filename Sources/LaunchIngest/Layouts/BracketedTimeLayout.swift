import LaunchFormats
import LaunchModel

/// An app's own logger: `[2026-03-02T09:00:00.120Z] message`
enum BracketedTimeLayout: Layout {
  static func parse(_ cursor: Cursor, time: WrittenTime?) -> ConsoleLine? {
    var cursor = cursor
    // A bare number in brackets is more likely a pid or a count than Unix time.
    guard cursor.skip("["), cursor.rest[4] == "-", let time = cursor.take(through: "]").flatMap(WrittenTime.init) else {
      return nil
    }
    return ConsoleLine(time: time, message: cursor.rest)
  }
}
