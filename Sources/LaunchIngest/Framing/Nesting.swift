import LaunchModel

/// Follows JSON's brackets, outside strings, across pieces of text.
struct Nesting {
  private(set) var depth = 0
  private(set) var isInString = false
  private var isEscaped = false
  /// A bit for each of the first 64 open brackets, which is set for a list's.
  private var lists: UInt64 = 0

  var isInList: Bool { depth > 0 && lists >> UInt64(depth - 1) & 1 == 1 }

  /// Moves to the end of the text, or to just past the bracket that closes everything or opens too many. With
  /// `toRecord`, it stops before an object in a list.
  mutating func follow(_ cursor: inout Cursor, toRecord: Bool = false) {
    while !cursor.isAtEnd {
      let byte = cursor.peek
      if toRecord, byte == "{", !isInString, isInList { return }
      cursor.position += 1
      if isEscaped {
        isEscaped = false
      } else if isInString {
        isEscaped = byte == "\\"
        isInString = byte != "\""
      } else if byte == "\"" {
        isInString = true
      } else if byte == "{" || byte == "[" {
        lists = byte == "[" ? lists | 1 << UInt64(depth) : lists & ~(1 << UInt64(depth))
        depth += 1
        if depth == JSONScanner.deepestNesting + 1, !toRecord { return }
      } else if byte == "}" || byte == "]" {
        depth = max(depth - 1, 0)
        if depth == 0 { return }
      }
    }
  }

  /// No JSON string has a line break in it.
  mutating func endLine() {
    isInString = false
    isEscaped = false
  }
}
