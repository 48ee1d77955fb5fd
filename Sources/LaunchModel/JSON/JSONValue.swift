/// A value inside JSON text that `JSONScanner` has checked. Like `Bytes`, it borrows that text.
@usableFromInline
package struct JSONValue {
  @usableFromInline package typealias Member = (key: JSONValue, value: JSONValue)

  @usableFromInline package enum Kind: Sendable { case null, boolean, number, string, array, object }

  @usableFromInline package let kind: Kind
  /// The value as written. For a string, that is what stands between the quotes.
  @usableFromInline package let raw: Bytes
  @usableFromInline var hasEscapes = false

  /// A string's contents, or any other value as written, so that the number `17.10` keeps its last zero.
  package var text: String { withText { $0.string } }

  @inlinable @inline(__always)
  package func withText<T>(_ body: (Bytes) throws -> T) rethrows -> T {
    hasEscapes ? try unescaped.withBytes(body) : try body(raw)
  }

  @inlinable package var keyword: Keyword { withText(Keyword.init) }

  /// An object's members in order, or nothing for other kinds.
  package var members: [Member] {
    guard kind == .object else { return [] }
    var members: [Member] = []
    var scanner = JSONScanner(raw, leeway: 1)
    // The text was checked when this value was made, so it can't fail now.
    try? scanner.object { members.append(($0, $1)) }
    return members
  }

  /// An array's elements in order, or nothing for other kinds.
  package var elements: [JSONValue] {
    guard kind == .array else { return [] }
    var elements: [JSONValue] = []
    var scanner = JSONScanner(raw, leeway: 1)
    try? scanner.array { elements.append($0) }
    return elements
  }

  package subscript(key: StaticString) -> JSONValue? {
    members.first { $0.key.withText { $0.equals(key) } }?.value
  }

  /// Half a surrogate pair, which JavaScript writes when it cuts an emoji, becomes U+FFFD.
  @usableFromInline var unescaped: [UInt8] {
    var output: [UInt8] = []
    output.reserveCapacity(raw.count)
    var cursor = Cursor(raw)
    while let plain = cursor.take(through: "\\") {
      output += plain.buffer
      if cursor.peek == "u" {
        var units = [Self.codeUnit(&cursor)]
        while cursor.rest.hasPrefix("\\u") {
          cursor.position += 1
          units.append(Self.codeUnit(&cursor))
        }
        output += String(decoding: units, as: UTF16.self).utf8
      } else {
        let control = Bytes("bfnrt").buffer.firstIndex(of: cursor.peek)
        output.append(control.map { Bytes("\u{8}\u{c}\n\r\t")[$0] } ?? cursor.peek)
        cursor.position += 1
      }
    }
    output += cursor.rest.buffer
    return output
  }

  /// Reads `u00e9`.
  private static func codeUnit(_ cursor: inout Cursor) -> UInt16 {
    defer { cursor.position += 5 }
    return cursor.rest.slice(1, 5).buffer.reduce(0) { $0 << 4 | UInt16($1.isDigit ? $1 & 0xf : ($1 & 0xf) + 9) }
  }
}
