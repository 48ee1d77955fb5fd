/// OS and app versions, which are text that sorts by number.
package enum Version {
  /// `17.4` for `17.4.0`, `iOS 17.4`, `Version 17.4 (Build 21E213)` and `17.400000`. Text with no version in it is
  /// kept as it is.
  package static func normalized(_ text: Bytes) -> String {
    var cursor = Cursor(text)
    let system = cursor.take(while: \.isLetter)
    // `iOS_17.4` and `iOS-17-4`.
    guard system.last.lowercased == "s", cursor.skip("_") || cursor.skip("-"), cursor.peek.isDigit else {
      return asIdentified(text)
    }
    return cursor.rest.buffer.map { $0.isOne(of: "_-") ? UInt8(ascii: ".") : $0 }.withBytes(asIdentified)
  }

  /// As much of that as is part of an event's identity, and so can never change.
  static func asIdentified(_ text: Bytes) -> String {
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
}
