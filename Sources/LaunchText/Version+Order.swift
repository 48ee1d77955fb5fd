import LaunchModel

extension Version {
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
