import LaunchFormats
import LaunchModel

/// An object such as `{"batch": [...]}` that is too long or too broken to be read whole. Each object in a list of it is
/// a record, and the rest of it is passed over.
struct Wrapper {
  private var nesting = Nesting()

  /// Nil unless a recogniser knows the text as the beginning of a wrapper.
  init?(beginning text: Bytes) {
    var cursor = Cursor(text)
    // The records are in one of its first few lists.
    for _ in 0..<8 {
      guard let start = text.firstIndex(of: "[", from: cursor.position) else { break }
      var nesting = Nesting()
      cursor.position = start
      nesting.follow(&cursor)
      let head = text.prefix(start)
      let list = text.slice(start + 1, cursor.position).trimmed
      guard list.isEmpty || list[0] == "{" else { continue }
      if Recognisers.ofJSON.contains(where: { $0.isWrapper(head: head, list: list) }),
        !EventDecoder.isAttempted(in: head)
      {
        return
      }
    }
    return nil
  }

  var isInList: Bool { nesting.isInList }
  var isClosed: Bool { nesting.depth == 0 }

  /// Moves to the next record's `{`, to just past the wrapper's end, or to the end of the text.
  mutating func follow(_ cursor: inout Cursor) { nesting.follow(&cursor, toRecord: true) }
  mutating func endLine() { nesting.endLine() }
}
