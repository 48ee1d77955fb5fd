import LaunchModel

/// Splits one row into fields, by RFC 4180. A quoted field can go on over several lines.
struct RowSplitter {
  enum Ending { case whole, inQuotes, broken }

  let separator: Unicode.Scalar
  private(set) var fields: [String] = []
  private var quoted: [UInt8]?

  init(separator: Unicode.Scalar) {
    self.separator = separator
  }

  mutating func take(line: Bytes) -> Ending {
    var cursor = Cursor(line)
    quoted?.append(UInt8(ascii: "\n"))
    while true {
      if quoted == nil {
        cursor.take { $0 == " " }
        guard cursor.skip("\"") else {
          let field = cursor.take(through: separator)
          fields.append((field ?? cursor.rest).string)
          if field == nil { return .whole }
          continue
        }
        quoted = []
      }
      guard let text = cursor.take(through: "\"") else {
        quoted? += cursor.rest.buffer
        return .inQuotes
      }
      quoted? += text.buffer
      if cursor.skip("\"") {
        quoted?.append(UInt8(ascii: "\""))
        continue
      }
      fields.append(String(decoding: quoted.take() ?? [], as: UTF8.self))
      cursor.take { $0 == " " }
      if cursor.isAtEnd { return .whole }
      guard cursor.skip(separator) else { return .broken }
    }
  }
}
