/// A position in `Bytes` that moves forward as text is recognised.
///
/// Unwrap an optional one before use. In a debug build, Swift 6.3.1 can take nil for a value in `cursor?.skip(…)`.
@usableFromInline
package struct Cursor {
  @usableFromInline package let bytes: Bytes
  @usableFromInline package var position: Int

  @inlinable package init(_ bytes: Bytes, at position: Int = 0) {
    self.bytes = bytes
    self.position = max(position, 0)
  }

  /// The next byte, or 0 at the end.
  @inlinable package var peek: UInt8 { bytes[position] }
  @inlinable package var isAtEnd: Bool { position >= bytes.count }
  @inlinable package var rest: Bytes { bytes.dropFirst(position) }

  /// Moves past `character` if it is next.
  @inlinable @inline(__always) @discardableResult package mutating func skip(_ character: Unicode.Scalar) -> Bool {
    guard peek == character else { return false }
    position &+= 1
    return true
  }

  @inlinable @inline(__always) @discardableResult package mutating func skip(text: StaticString) -> Bool {
    guard rest.hasPrefix(text) else { return false }
    position &+= text.utf8CodeUnitCount
    return true
  }

  /// Moves past white space, and says whether there was any.
  @inlinable @inline(__always) @discardableResult package mutating func skipSpaces() -> Bool {
    guard peek.isSpace else { return false }
    repeat { position &+= 1 } while peek.isSpace
    return true
  }

  @inlinable @inline(__always) @discardableResult
  package mutating func take(while isWanted: (UInt8) -> Bool) -> Bytes {
    var end = position
    while end < bytes.count, isWanted(bytes.start[end]) { end &+= 1 }
    defer { position = end }
    return bytes.slice(position, end)
  }

  /// The bytes before the next of some ASCII `characters`, or else all the rest. It tests eight at a time, without a call.
  @inlinable @inline(__always) @discardableResult
  package mutating func take(until characters: StaticString) -> Bytes {
    let start = position
    let ones = 0x0101_0101_0101_0101 as UInt64
    while !isAtEnd {
      let word = bytes.word(at: position)
      var found: UInt64 = 0
      for character in Bytes(characters).buffer { found |= (word ^ (ones &* UInt64(character))) &- ones }
      found &= ~word & (ones &* 0x80)
      if found != 0 {
        position &+= found.trailingZeroBitCount >> 3
        break
      }
      position = min(position &+ 8, bytes.count)
    }
    return bytes.slice(start, position)
  }

  /// The bytes before the next `character`, moving past both.
  @inlinable package mutating func take(through character: Unicode.Scalar) -> Bytes? {
    guard let end = bytes.firstIndex(of: character, from: position) else { return nil }
    defer { position = end &+ 1 }
    return bytes.slice(position, end)
  }

  /// A whole number with a count of digits in `digits`, which must not exceed 18.
  @inlinable @inline(__always) package mutating func number(digits: ClosedRange<Int>) -> Int? {
    var value = 0
    var length = 0
    while length < digits.upperBound, bytes[position &+ length].isDigit {
      value = value &* 10 &+ Int(bytes[position &+ length] & 0xf)
      length &+= 1
    }
    guard length >= digits.lowerBound else { return nil }
    position &+= length
    return value
  }

  @inlinable @inline(__always) package mutating func number(digits: Int) -> Int? { number(digits: digits...digits) }
}
