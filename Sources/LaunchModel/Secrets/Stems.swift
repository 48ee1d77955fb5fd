/// A quick search for any of some words, in any case. Splitting text into words is slow, and most text has none of them.
struct Stems: Sendable {
  /// The stems, by their first letter.
  private var stems = [[[UInt8]]](repeating: [], count: 32)
  /// A bit for each pair of letters that begins a stem.
  private var openings = [UInt32](repeating: 0, count: 32)

  /// Each is in lower case, and has two letters or more.
  init(_ words: some Sequence<String>) {
    for stem in words.map({ Array($0.utf8) }) {
      stems[Int(stem[0] & 31)].append(stem)
      openings[Int(stem[0] & 31)] |= 1 << UInt32(stem[1] & 31)
    }
  }

  func occur(in text: Bytes) -> Bool {
    for index in 0..<text.count where (openings[Int(text[index] & 31)] &>> UInt32(text[index &+ 1] & 31)) & 1 == 1 {
      for stem in stems[Int(text[index] & 31)]
      where stem.indices.allSatisfy({ stem[$0] == text[index &+ $0].lowercased }) { return true }
    }
    return false
  }
}

extension Set<String> {
  /// The words of a list that is written with spaces between them.
  init(words list: String) {
    self.init(list.split(whereSeparator: \.isWhitespace).map(String.init))
  }
}
