extension Double {
  /// Reads a finite decimal number. Unlike `Double(String)`, it takes no `nan`, `inf` or hexadecimal.
  package init?(plain text: Bytes) {
    var cursor = Cursor(text)
    // Up to 15 digits are exact in a Double, so one division gives the correctly rounded value.
    if let whole = cursor.number(digits: 1...9) {
      let start = cursor.position + 1
      if let fraction = cursor.skip(".") ? cursor.number(digits: 1...6) : 0, cursor.isAtEnd {
        let scale = (0..<max(cursor.position - start, 0)).reduce(1) { scale, _ in scale * 10 }
        self = Double(whole * scale + fraction) / Double(scale)
        return
      }
    }
    guard text.buffer.allSatisfy({ $0.isDigit || $0.isOne(of: "+-.eE") }), let value = Double(text.string),
      value.isFinite
    else { return nil }
    self = value
  }
}
