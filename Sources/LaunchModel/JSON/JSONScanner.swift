/// Why some bytes aren't JSON.
package struct JSONError: Error, Equatable, CustomStringConvertible {
  package enum Problem: Sendable { case cutOff, unexpectedCharacter, tooDeep }

  package let problem: Problem
  package let offset: Int

  package var description: String {
    switch problem {
    case .cutOff: "the JSON is cut off"
    case .unexpectedCharacter: "the JSON is broken at byte \(offset + 1)"
    case .tooDeep: "the JSON is nested more than \(JSONScanner.deepestNesting) deep"
    }
  }
}

/// Checks JSON against RFC 8259 and finds where its values lie, without copying anything.
package struct JSONScanner {
  package static let deepestNesting = 64

  private var cursor: Cursor
  private var depth = 0

  /// With `leeway`, it may be nested that much deeper.
  package init(_ bytes: Bytes, leeway: Int = 0) {
    cursor = Cursor(bytes)
    depth = -leeway
  }

  /// The one value that `bytes` hold.
  package static func parse(_ bytes: Bytes) throws(JSONError) -> JSONValue {
    var scanner = JSONScanner(bytes)
    let value = try scanner.value()
    try scanner.end()
    return value
  }

  @inline(__always)
  private mutating func end() throws(JSONError) {
    cursor.skipSpaces()
    guard cursor.isAtEnd else { throw failure }
  }

  @inline(__always)
  package mutating func value() throws(JSONError) -> JSONValue {
    cursor.skipSpaces()
    if cursor.peek == "\"" { return try string() }
    // The call is made on a copy, so that the compiler can keep this scanner in registers. That saves 2% of an ingest.
    var inner = self
    defer { cursor.position = inner.cursor.position }
    return try inner.otherValue()
  }

  /// Replaces `members` with those of the one object that `bytes` hold.
  package static func parse(_ bytes: Bytes, into members: inout [JSONValue.Member], leeway: Int = 0) throws(JSONError) {
    members.removeAll(keepingCapacity: true)
    var scanner = JSONScanner(bytes, leeway: leeway)
    try scanner.object { members.append(($0, $1)) }
    try scanner.end()
  }

  /// Visits the members of the object that `bytes` hold. It allocates nothing.
  package static func forEachMember(of bytes: Bytes, _ visit: (_ key: JSONValue, _ value: JSONValue) -> Void) {
    var scanner = JSONScanner(bytes, leeway: 1)
    try? scanner.object(member: visit)
  }

  private mutating func otherValue() throws(JSONError) -> JSONValue {
    let start = cursor.position
    let kind: JSONValue.Kind
    switch cursor.peek {
    case "{":
      try object { _, _ in }
      kind = .object
    case "[":
      try array { _ in }
      kind = .array
    case "t": kind = try literal("true", .boolean)
    case "f": kind = try literal("false", .boolean)
    case "n": kind = try literal("null", .null)
    default: kind = try number()
    }
    return JSONValue(kind: kind, raw: cursor.bytes.slice(start, cursor.position))
  }

  @inline(__always)
  mutating func object(member: (_ key: JSONValue, _ value: JSONValue) -> Void) throws(JSONError) {
    guard try open("{", "}") else { return }
    repeat {
      cursor.skipSpaces()
      let key = try string()
      cursor.skipSpaces()
      guard cursor.skip(":") else { throw failure }
      member(key, try value())
    } while try hasMore(before: "}")
  }

  mutating func array(element: (JSONValue) -> Void) throws(JSONError) {
    guard try open("[", "]") else { return }
    repeat { element(try value()) } while try hasMore(before: "]")
  }

  private var failure: JSONError {
    JSONError(problem: cursor.isAtEnd ? .cutOff : .unexpectedCharacter, offset: cursor.position)
  }

  /// Enters an object or an array. Returns false if it is empty, and so already over.
  @inline(__always)
  private mutating func open(_ opening: Unicode.Scalar, _ closing: Unicode.Scalar) throws(JSONError) -> Bool {
    cursor.skipSpaces()
    guard cursor.skip(opening) else { throw failure }
    guard depth < Self.deepestNesting else { throw JSONError(problem: .tooDeep, offset: cursor.position) }
    cursor.skipSpaces()
    if cursor.skip(closing) { return false }
    depth += 1
    return true
  }

  @inline(__always)
  private mutating func hasMore(before closing: Unicode.Scalar) throws(JSONError) -> Bool {
    cursor.skipSpaces()
    if cursor.skip(",") { return true }
    guard cursor.skip(closing) else { throw failure }
    depth -= 1
    return false
  }

  private mutating func literal(_ word: StaticString, _ kind: JSONValue.Kind) throws(JSONError) -> JSONValue.Kind {
    for byte in Bytes(word).buffer {
      guard cursor.skip(Unicode.Scalar(byte)) else { throw failure }
    }
    return kind
  }

  private mutating func number() throws(JSONError) -> JSONValue.Kind {
    cursor.skip("-")
    if !cursor.skip("0") { try digits() }
    if cursor.skip(".") { try digits() }
    if cursor.skip("e") || cursor.skip("E") {
      _ = cursor.skip("+") || cursor.skip("-")
      try digits()
    }
    return .number
  }

  private mutating func digits() throws(JSONError) {
    if cursor.take(while: { $0.isDigit }).isEmpty { throw failure }
  }

  @inline(__always)
  private mutating func string() throws(JSONError) -> JSONValue {
    guard cursor.skip("\"") else { throw failure }
    let start = cursor.position
    var hasEscapes = false
    while true {
      skipPlainText()
      if cursor.skip("\"") {
        return JSONValue(kind: .string, raw: cursor.bytes.slice(start, cursor.position &- 1), hasEscapes: hasEscapes)
      }
      guard cursor.skip("\\") else { throw failure }
      if !cursor.skip("/") { cursor.position = try endOfEscape() }
      hasEscapes = true
    }
  }

  @inline(never)
  private func endOfEscape() throws(JSONError) -> Int {
    var ahead = self
    let isUnicode = ahead.cursor.skip("u")
    for _ in 0..<(isUnicode ? 4 : 1) {
      let byte = ahead.cursor.peek
      guard isUnicode ? byte.isHexDigit : byte.isOne(of: "\"\\bfnrt") else { throw ahead.failure }
      ahead.cursor.position += 1
    }
    return ahead.cursor.position
  }

  /// Moves to the next quote, backslash or control character, eight bytes at a time. The end reads as a NUL.
  @inline(__always)
  private mutating func skipPlainText() {
    let ones: UInt64 = 0x0101_0101_0101_0101
    var position = cursor.position
    while true {
      // Subtracting sets the top bit of an ASCII byte exactly when the byte is less than what is subtracted.
      let word = cursor.bytes.word(at: position)
      let quotes = (word ^ (ones &* 0x22)) &- ones
      let backslashes = (word ^ (ones &* 0x5c)) &- ones
      let found = (quotes | backslashes | (word &- ones &* 0x20)) & ~word & (ones &* 0x80)
      if found != 0 {
        cursor.position = position &+ found.trailingZeroBitCount >> 3
        return
      }
      position &+= 8
    }
  }
}
