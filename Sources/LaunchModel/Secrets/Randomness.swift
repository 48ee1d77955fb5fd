/// Tells random text from text that people made up of words, such as a slug or the name of an experiment.
enum Randomness {
  /// Ids of products and pages, as Spotify's, YouTube's and ULIDs, are shorter.
  static let shortestToken = 28

  /// For each letter, those that commonly follow it in a word. A random pair is among them half the time.
  private static let followers: [UInt32] = """
    bcdfgiklmnprstuvwxyz aeilorsuyb acehiklortuy adegilorsuvy abcdefghilmnopqrstuvwxy aefilortuy aeghilnorsu aeiortuy \
    abcdefgklmnoprstvxz aeou aeinosy adeiklmopstuvy abeimopsuy acdefgiklnostuvy abcdfgijklmnoprstuvwxy aehiloprstuy u \
    abcdefgiklmnoprstuvy acehiklmnopqstuwy acehilorstuwy abcdefgilmnprsty aeio aehinors ceipt aelmnopst aeio
    """.split(separator: " ").map { $0.utf8.reduce(0) { $0 | 1 << UInt32($1 & 31) } }

  /// Whether it is a token wherever it stands. Hexadecimal up to the length of a commit's hash is an id.
  static func isToken(_ text: Bytes) -> Bool {
    // Shopify's ids are base 64 of `gid://`.
    guard text.count >= shortestToken, !text.hasPrefix("Z2lkOi8v") else { return false }
    let stretches = stretches(of: text)
    if stretches.contains(where: { $0.count > 40 && isHexadecimal($0) && $0.buffer.contains(where: \.isLetter) }) {
      return true
    }
    let mixed = stretches.filter { !isHexadecimal($0) }
    let length = mixed.reduce(0) { $0 + $1.count }
    // Random text changes between capitals, small letters and digits far more often than words do.
    let changesOften = mixed.flatMap(pieces).count * 7 > length * 2
    return length >= shortestToken - 3 && mixed.contains { $0.count >= 12 } && changesOften && !isMadeOfWords(mixed)
  }

  /// Whether it could be a code or a token, where a link's path has said to expect one. `v2` and `pt-BR` can't.
  static func isOpaque(_ text: Bytes) -> Bool {
    let stretches = stretches(of: text)
    let length = stretches.reduce(0) { $0 + $1.count }
    let hasDigit = text.buffer.contains(where: \.isDigit)
    guard hasDigit ? length >= 4 : stretches.contains(where: { $0.count >= 6 }) else { return false }
    // Words in other alphabets, and versions.
    guard text.buffer.contains(where: { $0 >= 0x80 }) == false, length > 8 || text.firstIndex(of: ".") == nil else {
      return false
    }
    let mixesInDigits = stretches.contains { pieces(of: $0).count { $0[0].isDigit } >= 3 }
    return mixesInDigits || (hasDigit && stretches.allSatisfy(isHexadecimal)) || !isMadeOfWords(stretches)
  }

  private static func isMadeOfWords(_ stretches: [Bytes]) -> Bool {
    let pieces = stretches.flatMap(pieces)
    let letters = pieces.filter { $0[0].isLetter }.reduce(0) { $0 + $1.count }
    let inWords = pieces.filter(isWord).reduce(0) { $0 + $1.count }
    return inWords * 5 >= letters * 3 && inWords * 3 >= stretches.reduce(0) { $0 + $1.count }
  }

  private static func isWord(_ piece: Bytes) -> Bool {
    guard piece.count >= 3, piece.buffer.contains(where: { $0.lowercased.isOne(of: "aeiouy") }) else { return false }
    let oddPairs = (1..<piece.count).count { index in
      (followers[Int(piece[index - 1] & 31) - 1] >> UInt32(piece[index] & 31)) & 1 == 0
    }
    // Compounds have an odd pair where their parts meet.
    return oddPairs <= piece.count / 7
  }

  private static func isHexadecimal(_ text: Bytes) -> Bool { text.buffer.allSatisfy(\.isHexDigit) }

  /// The runs of letters and digits.
  private static func stretches(of text: Bytes) -> [Bytes] {
    text.buffer.split { !$0.isAlphanumeric }.map { text.slice($0.startIndex, $0.endIndex) }
  }

  /// `Spring`, `SALE` and `2026` are one piece each.
  private static func pieces(of stretch: Bytes) -> [Bytes] {
    let starts = (0..<stretch.count).filter { index in
      let before = stretch[index - 1]
      let byte = stretch[index]
      if byte.isDigit { return !before.isDigit }
      return byte.isUppercase ? !before.isUppercase || stretch[index + 1].isLowercase : !before.isLetter
    }
    return zip(starts, starts.dropFirst() + [stretch.count]).map(stretch.slice)
  }
}
