import LaunchModel

/// Counts JSON's open brackets, outside strings, across pieces of text.
struct Nesting {
  private(set) var depth = 0
  private(set) var isInString = false
  private var isEscaped = false

  /// Moves to the end of the text, or to just past the bracket that closes everything or opens too many.
  mutating func follow(_ cursor: inout Cursor) {
    while !cursor.isAtEnd {
      let byte = cursor.peek
      cursor.position += 1
      if isEscaped {
        isEscaped = false
      } else if isInString {
        (isEscaped, isInString) = (byte == "\\", byte != "\"")
      } else if byte == "\"" {
        isInString = true
      } else if byte == "{" || byte == "[" {
        depth += 1
        if depth == JSONScanner.deepestNesting + 1 { return }
      } else if byte == "}" || byte == "]" {
        depth -= 1
        if depth == 0 { return }
      }
    }
  }

  /// No JSON string has a line break in it.
  mutating func endLine() {
    (isInString, isEscaped) = (false, false)
  }
}
