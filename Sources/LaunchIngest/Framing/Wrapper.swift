import LaunchModel

/// An object such as `{"batch": [...]}` that is too long or too broken to be read whole. Each object in a list of it is
/// a record, and the rest of it is passed over.
struct Wrapper {
  /// For each open bracket, whether it is a list's.
  private var brackets: [Bool] = []
  private var isInString = false
  private var isEscaped = false

  /// Nil unless a recogniser knows the text as the beginning of a wrapper.
  init?(beginning text: Bytes) {
    var cursor = Cursor(text)
    // The records are in one of its first few lists.
    for _ in 0..<8 {
      guard let start = text.firstIndex(of: "[", from: cursor.position) else { break }
      var nesting = Nesting()
      cursor.position = start
      nesting.follow(&cursor)
      let (head, list) = (text.prefix(start), text.slice(start + 1, cursor.position).trimmed)
      guard list.isEmpty || list[0] == "{" else { continue }
      if Recognisers.ofJSON.contains(where: { $0.isWrapper(head: head, list: list) }),
        !EventDecoder.isAttempted(in: head)
      {
        return
      }
    }
    return nil
  }

  var isInList: Bool { brackets.last == true }
  var isClosed: Bool { brackets.isEmpty }

  /// Moves to the next record's `{`, to just past the wrapper's end, or to the end of the text.
  mutating func follow(_ cursor: inout Cursor) {
    while !cursor.isAtEnd {
      let byte = cursor.peek
      if byte == "{", !isInString, isInList { return }
      cursor.position += 1
      if isInString {
        (isEscaped, isInString) = (!isEscaped && byte == "\\", isEscaped || byte != "\"")
      } else if byte == "\"" {
        isInString = true
      } else if byte == "{" || byte == "[" {
        if brackets.count < JSONScanner.deepestNesting { brackets.append(byte == "[") }
      } else if byte == "}" || byte == "]", brackets.popLast() == nil || isClosed {
        return
      }
    }
  }

  /// No JSON string has a line break in it.
  mutating func endLine() {
    (isInString, isEscaped) = (false, false)
  }
}
