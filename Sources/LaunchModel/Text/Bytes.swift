import Foundation

/// A borrowed run of bytes. Every access is clamped to its bounds, so scanners built on it can't trap on any input.
///
/// It doesn't own its storage: use it within the `withBytes` call that made it.
@usableFromInline
package struct Bytes {
  @usableFromInline package let start: UnsafePointer<UInt8>
  @usableFromInline package let count: Int

  @inlinable package init(start: UnsafePointer<UInt8>, count: Int) {
    self.start = start
    self.count = count
  }

  @inlinable package init(_ literal: StaticString) {
    self.init(start: literal.utf8Start, count: literal.utf8CodeUnitCount)
  }

  @inlinable package init(_ buffer: UnsafeBufferPointer<UInt8>) {
    self = buffer.baseAddress.map { Bytes(start: $0, count: buffer.count) } ?? Bytes("")
  }

  @inlinable package var buffer: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: start, count: count) }
  @inlinable package var string: String { String(decoding: buffer, as: UTF8.self) }
  @inlinable package var isEmpty: Bool { count == 0 }
  @inlinable package var last: UInt8 { self[count &- 1] }

  /// The byte at `index`, or 0 outside the bounds.
  @inlinable @inline(__always) package subscript(index: Int) -> UInt8 {
    UInt(bitPattern: index) < UInt(bitPattern: count) ? start[index] : 0
  }

  @inlinable @inline(__always) package func slice(_ from: Int, _ to: Int) -> Bytes {
    let lower = min(max(from, 0), count)
    return Bytes(start: start + lower, count: min(max(to, lower), count) &- lower)
  }

  @inlinable package func prefix(_ length: Int) -> Bytes { slice(0, length) }
  @inlinable package func dropFirst(_ length: Int) -> Bytes { slice(length, count) }
  @inlinable package func dropLast(_ length: Int) -> Bytes { slice(0, count &- length) }

  @inlinable @inline(__always) package var trimmed: Bytes {
    var from = 0
    var to = count
    while from < to, start[from].isSpace { from &+= 1 }
    while from < to, start[to &- 1].isSpace { to &-= 1 }
    return Bytes(start: start + from, count: to &- from)
  }

  @inlinable @inline(__always) package var withoutByteOrderMark: Bytes {
    self[0] == 0xef && hasPrefix("\u{feff}") ? dropFirst(3) : self
  }

  @inlinable @inline(__always) package func equals(_ other: Bytes) -> Bool {
    count == other.count && memcmp(start, other.start, other.count) == 0
  }

  @inlinable @inline(__always) package func equals(_ text: StaticString) -> Bool { equals(Bytes(text)) }
  @inlinable @inline(__always) package func hasPrefix(_ text: StaticString) -> Bool {
    prefix(text.utf8CodeUnitCount).equals(text)
  }

  @inlinable @inline(__always) package func hasSuffix(_ text: StaticString) -> Bool {
    dropFirst(count &- text.utf8CodeUnitCount).equals(text)
  }

  @inlinable package func firstIndex(of character: Unicode.Scalar, from: Int = 0) -> Int? {
    let rest = dropFirst(from)
    return memchr(rest.start, Int32(truncatingIfNeeded: character.value), rest.count)
      .map { UnsafeRawPointer($0) - UnsafeRawPointer(start) }
  }

  @inlinable package func lastIndex(of character: Unicode.Scalar) -> Int? {
    buffer.lastIndex { $0 == character }
  }

  /// Tries eight places at a time, for the first and the last byte of `other`, which must not be empty.
  @inlinable @inline(__always) package func firstIndex(ofBytes other: Bytes) -> Int? {
    let ones: UInt64 = 0x0101_0101_0101_0101
    let first = ones &* UInt64(other[0])
    let last = ones &* UInt64(other.last)
    var index = 0
    while index &+ other.count <= count {
      let differences = (word(at: index) ^ first) | (word(at: index &+ other.count &- 1) ^ last)
      var candidates = (differences &- ones) & ~differences & (ones &* 0x80)
      while candidates != 0 {
        let found = index &+ candidates.trailingZeroBitCount >> 3
        if dropFirst(found).prefix(other.count).equals(other) { return found }
        candidates &= candidates &- 1
      }
      index &+= 8
    }
    return nil
  }

  @inlinable package func firstIndex(ofText text: StaticString) -> Int? { firstIndex(ofBytes: Bytes(text)) }
  @inlinable package func contains(_ text: StaticString) -> Bool { firstIndex(ofText: text) != nil }

  /// What follows the first `text`.
  @inlinable package func after(_ text: StaticString) -> Bytes? {
    firstIndex(ofText: text).map { dropFirst($0 &+ text.utf8CodeUnitCount) }
  }

  /// Where a slice of these bytes begins.
  package func offset(of slice: Bytes) -> Int { slice.start - start }

  package var isUTF8: Bool {
    // The compiler makes this loop into vector instructions.
    var highBits: UInt8 = 0
    for index in 0..<count { highBits |= start[index] }
    return highBits < 0x80 || string.utf8.elementsEqual(buffer)
  }

  /// The eight bytes at `index` as one little-endian number, with zeros past the end.
  @inlinable @inline(__always) package func word(at index: Int) -> UInt64 {
    func load(_ index: Int) -> UInt64 {
      UInt64(littleEndian: UnsafeRawPointer(start + index).loadUnaligned(as: UInt64.self))
    }
    if index >= 0, index &+ 8 <= count { return load(index) }
    guard index >= 0, index < count else { return 0 }
    if count >= 8 { return load(count &- 8) &>> UInt64(truncatingIfNeeded: 8 &* (index &+ 8 &- count)) }
    var word: UInt64 = 0
    var place: Int = count
    while place > index {
      place &-= 1
      word = word &<< 8 | UInt64(start[place])
    }
    return word
  }
}

extension String {
  @inlinable package func withBytes<T>(_ body: (Bytes) throws -> T) rethrows -> T {
    var text = self
    return try text.withUTF8 { try body(Bytes($0)) }
  }
}

extension Array where Element == UInt8 {
  @inlinable package func withBytes<T>(_ body: (Bytes) throws -> T) rethrows -> T {
    try withUnsafeBufferPointer { try body(Bytes($0)) }
  }
}
