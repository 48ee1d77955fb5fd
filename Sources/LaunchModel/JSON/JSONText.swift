extension Bytes {
  /// Looks at eight bytes at a time. Subtracting sets the top bit of an ASCII byte that is less than what is subtracted.
  var needsNoEscapes: Bool {
    let ones: UInt64 = 0x0101_0101_0101_0101
    var marks: UInt64 = 0
    for index in stride(from: 0, to: count, by: 8) {
      let spaces = count - index < 8 ? (ones &* 0x20) << (8 * (count - index)) : 0
      let word = word(at: index) | spaces
      marks |= word | (word &+ ones) | (word &- ones &* 0x20)
      marks |= ((word ^ (ones &* 0x22)) &- ones) | ((word ^ (ones &* 0x5c)) &- ones)
    }
    return marks & (ones &* 0x80) == 0
  }
}

extension String {
  /// The string as a JSON literal. DEL and the C1 controls are escaped too, so that it is safe to show in a terminal.
  package var json: String {
    if withBytes(\.needsNoEscapes) { return "\"\(self)\"" }
    var literal = "\""
    for scalar in unicodeScalars {
      switch scalar {
      case "\"", "\\": literal += "\\\(scalar)"
      case "\n": literal += "\\n"
      case "\t": literal += "\\t"
      case "\0"..<" ", "\u{7f}"..."\u{9f}": literal += "\\u" + padded(scalar.value, to: 4, radix: 16)
      default: literal.unicodeScalars.append(scalar)
      }
    }
    return literal + "\""
  }
}

extension Double {
  /// The shortest JSON number that reads back as this value. JSON has no infinity, so that is `null`.
  package var json: String { isFinite ? description : "null" }
}

extension JSONValue {
  /// The value on one line with no spaces, and with `transform` applied to every string in it, keys included.
  package func minified(transform: (String) -> String) -> String {
    switch kind {
    case .string: transform(text).json
    case .array: "[" + elements.map { $0.minified(transform: transform) }.joined(separator: ",") + "]"
    case .object:
      JSONObjectWriter {
        for (key, value) in members { $0.add(transform(key.text), json: value.minified(transform: transform)) }
      }.text
    case .null, .boolean, .number: raw.string
    }
  }
}
