import LaunchModel

/// Undoes what a terminal, a web page or an e-mail does to console text.
enum LineCleaner {
  static func mayChange(_ text: Bytes) -> Bool {
    // Each is one byte to look for. The second ends a no-break space, and some other characters too.
    text.firstIndex(of: "\u{1b}") != nil || text.firstIndex(of: "\u{a0}") != nil
  }

  /// Drops ANSI control sequences such as `ESC[32m`, and makes no-break spaces plain. Those in quotes are the app's own.
  static func clean(_ line: Bytes, into output: inout [UInt8]) {
    output.removeAll(keepingCapacity: true)
    var cursor = Cursor(line)
    var isQuoted = false
    while !cursor.isAtEnd {
      let start = cursor.position
      if cursor.skip(text: "\u{1b}[") {
        cursor.take { (0x20..<0x40).contains($0) }
        cursor.position += 1
      } else if !isQuoted, cursor.skip(text: "\u{a0}") {
        output.append(UInt8(ascii: " "))
      } else if !cursor.skip("\u{1b}") {
        if cursor.skip("\"") {
          isQuoted.toggle()
        } else if !cursor.skip(text: #"\""#), !cursor.skip(text: #"\\"#) {
          cursor.position += 1
          cursor.take { $0 != "\"" && $0 != "\\" && $0 != "\u{1b}" && $0 != 0xc2 }
        }
        output += line.slice(start, cursor.position).buffer
      }
    }
  }
}
