/// A link whose path says that it signs somebody in, such as `/reset-password/…`. Whatever is opaque after that word is
/// the credential, even if it would pass for an id anywhere else.
enum CredentialLink {
  /// A word of the segment begins with one of these.
  private static let purposes = Set(
    words: """
      reset password forgot recover unlock verif confirm activat magiclink login logon signin oauth authoriz authentic
      invit unsubscrib optout token
      """)
  /// These begin too many other words and names, so they must be the whole segment.
  private static let wholeSegments = Set(words: "magic auth sso otp")
  private static let stems = Stems(wholeSegments.union(purposes.map { String($0.prefix(4)) }).union(["log", "opt"]))
  /// A longer segment is a title: `/help/how-to-reset-your-password`.
  private static let mostWords = 3

  static func secrets(in text: DecodedText, isOneURL: Bool) -> [Range<Int>] {
    guard stems.occur(in: text.bytes) else { return [] }
    var found: [Range<Int>] = []
    var cursor = Cursor(text.bytes)
    while cursor.take(through: "/") != nil {
      let slash = cursor.position - 1
      let depth = text.depth(at: slash)
      let segment = text.bytes.slice(cursor.position, text.index(ofNext: "/?#& \"", from: cursor.position, depth: .max))
      // In `shop://reset/…` the host is the first segment, which a site's host isn't.
      let isHost = text.bytes[slash - 1] == "/" && segment.firstIndex(of: ".") != nil
      guard !isHost, statesPurpose(segment) else { continue }
      let start = slash + 1 + segment.count
      var end = isOneURL ? text.bytes.count : text.index(ofNext: " \t\n\r\"<>", from: start, depth: 0)
      // An inner link ends with the item that holds it.
      if depth > 0 { end = min(end, text.index(ofNext: "&#", from: start, depth: depth - 1)) }
      found += opaqueParts(of: text, in: start..<end, depth: depth)
      cursor.position = end
    }
    return found
  }

  private static func statesPurpose(_ segment: Bytes) -> Bool {
    guard segment.count < 40, stems.occur(in: segment) else { return false }
    let words = segment.string.words
    return wholeSegments.contains(words.joined())
      || words.count <= mostWords
        && words.indices.contains { purposes.contains(where: words[$0...].joined().hasPrefix) }
  }

  private static func opaqueParts(of text: DecodedText, in range: Range<Int>, depth: UInt8) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var delimiter = range.lowerBound
    while delimiter < range.upperBound {
      let start = delimiter + 1
      let rest = text.bytes.slice(start, range.upperBound)
      // A value is judged whole, since base 64 has slashes of its own, unless it is a link.
      let isValue = text.bytes[delimiter] == "=" && rest[0] != "/" && !rest.prefix(24).contains("://")
      let end =
        isValue
        ? text.index(ofNext: "&#", from: start, depth: max(depth, text.depth(at: delimiter)))
        : text.index(ofNext: "/?#&=", from: start, depth: .max)
      let part = text.bytes.slice(start, min(end, range.upperBound))
      let isName = !isValue && text.bytes[end] == "=" && text.bytes[delimiter].isOne(of: "?&#")
      let isHost = text.bytes.prefix(start).hasSuffix("://")
      if !isName, !isHost, part.last != ":", Randomness.isOpaque(part) { found.append(start..<start + part.count) }
      delimiter = end
    }
    return found
  }
}
