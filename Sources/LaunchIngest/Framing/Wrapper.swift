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
    while cursor.take(through: "[") != nil {
      guard cursor.rest.trimmed[0] == "{" || cursor.rest.trimmed.isEmpty else { continue }
      let (head, rest) = (text.prefix(cursor.position), cursor.rest)
      guard Recognisers.ofJSON.contains(where: { $0.isWrapper(head: head, rest: rest) }),
        !EventDecoder.isAttempted(in: head)
      else { break }
      return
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
