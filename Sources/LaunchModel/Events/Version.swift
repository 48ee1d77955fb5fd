/// OS and app versions, which are text that sorts by number.
package enum Version {
  /// `17.4` for `17.4.0`, `iOS 17.4`, `Version 17.4 (Build 21E213)` and `17.400000`. Text with no version in it is
  /// kept as it is.
  package static func normalized(_ text: Bytes) -> String {
    var cursor = Cursor(text)
    cursor.take { $0.isLetter || $0.isSpace }
    let start = cursor.position
    guard let major = cursor.number(digits: 1...4), !cursor.peek.isAlphanumeric else { return text.string }
    guard cursor.skip("."), cursor.peek.isDigit else { return "\(major).0" }
    let minorStart = cursor.position
    let minor = cursor.number(digits: 1...6) ?? 0
    if cursor.position - minorStart == 6 {
      // printf's %f, perhaps of a Float: 16.299999 is 16.3.
      let hundredths = (minor + 5000) / 10000
      return "\(major + hundredths / 100).\(hundredths % 10 == 0 ? hundredths % 100 / 10 : hundredths)"
    }
    var end = cursor.position
    if cursor.skip("."), let patch = cursor.number(digits: 1...6), patch > 0 { end = cursor.position }
    return text.slice(start, end).string
  }

  package static func major(of version: String) -> Int? {
    version.withBytes { bytes in
      var cursor = Cursor(bytes)
      return cursor.number(digits: 1...18)
    }
  }

  /// Orders text with its runs of digits compared as numbers, so that 9.3 comes before 17.4, and that before 17.10.
  package static func precedes(_ left: String, _ right: String) -> Bool {
    left.withBytes { leftBytes in
      right.withBytes { rightBytes in
        var first = Cursor(leftBytes)
        var second = Cursor(rightBytes)
        while !first.isAtEnd, !second.isAtEnd {
          let one = nextUnit(&first)
          let other = nextUnit(&second)
          if one != other { return one < other }
        }
        return first.isAtEnd == second.isAtEnd ? left.utf8.lexicographicallyPrecedes(right.utf8) : first.isAtEnd
      }
    }
  }

  private static func nextUnit(_ cursor: inout Cursor) -> (byte: UInt8, number: Int) {
    if let number = cursor.number(digits: 1...18) { return (UInt8(ascii: "0"), number) }
    defer { cursor.position += 1 }
    return (cursor.peek, 0)
  }
}
