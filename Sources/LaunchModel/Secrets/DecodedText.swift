/// Text with its percent-encoding and JSON escapes undone, so that each rule about secrets is written once, for plain
/// text. It remembers where each byte came from, and under how many layers of encoding.
struct DecodedText {
  /// Enough for a link inside a link inside a link, and one more.
  private static let mostLayers = 4

  let bytes: Bytes
  /// For each byte and for the end. Both are empty if nothing was encoded.
  private var offsets: [Int] = []
  private var depths: [UInt8] = []

  static func of<Result>(_ text: Bytes, _ body: (DecodedText) -> Result) -> Result {
    var cursor = Cursor(text)
    guard cursor.take(until: "%\\").count < text.count else { return body(DecodedText(bytes: text)) }
    var bytes = Array(text.buffer)
    var offsets = Array(0...text.count)
    var depths = [UInt8](repeating: 0, count: text.count + 1)
    for _ in 0..<mostLayers {
      let units = bytes.withBytes(unescape)
      guard units.count < bytes.count else { break }
      depths = units.map { $0.isPercentEncoded ? depths[$0.start] + 1 : depths[$0.start] } + [0]
      offsets = units.map { offsets[$0.start] } + [text.count]
      bytes = units.map(\.byte)
    }
    return bytes.withBytes { body(DecodedText(bytes: $0, offsets: offsets, depths: depths)) }
  }

  /// How often the byte was percent-encoded. The `&` of an inner link is deeper than that of the link around it.
  func depth(at index: Int) -> UInt8 { depths.indices.contains(index) ? depths[index] : 0 }

  /// Where some of the decoded bytes stand in the text as it was written.
  func writtenRange(of range: Range<Int>) -> Range<Int> {
    offsets.isEmpty ? range : offsets[range.lowerBound]..<offsets[min(range.upperBound, bytes.count)]
  }

  /// The index of the next of `delimiters` that is encoded no deeper than `depth`, or else the end.
  func index(ofNext delimiters: StaticString, from start: Int, depth: UInt8) -> Int {
    var cursor = Cursor(bytes, at: start)
    while true {
      cursor.take(until: delimiters)
      if cursor.isAtEnd || self.depth(at: cursor.position) <= depth { return min(cursor.position, bytes.count) }
      cursor.position += 1
    }
  }

  /// Undoes one layer.
  private static func unescape(_ text: Bytes) -> [(byte: UInt8, start: Int, isPercentEncoded: Bool)] {
    func hexByte(at index: Int) -> UInt8? {
      text[index].isHexDigit && text[index + 1].isHexDigit ? UInt8(text.slice(index, index + 2).string, radix: 16) : nil
    }
    var units: [(byte: UInt8, start: Int, isPercentEncoded: Bool)] = []
    var index = 0
    while index < text.count {
      if text[index] == "%", let byte = hexByte(at: index + 1) {
        units.append((byte, index, true))
        index += 3
      } else if text.dropFirst(index).hasPrefix(#"\u00"#), let byte = hexByte(at: index + 4) {
        units.append((byte, index, false))
        index += 6
      } else {
        let isEscape = text[index] == "\\" && text[index + 1].isOne(of: "/\"")
        units.append((text[isEscape ? index + 1 : index], index, false))
        index += isEscape ? 2 : 1
      }
    }
    return units
  }
}
