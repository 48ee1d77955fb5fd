import LaunchModel

/// A pattern of an apple-app-site-association file: `*` is any run, `?` one character, and `$(name)` one of some values.
///
/// It follows every way of matching at once, so its time is at most the pattern's length times the text's.
package struct Wildcard: Equatable, Sendable {
  enum Token: Equatable, Sendable {
    case literal(Unicode.Scalar)
    case one, run
    case choice([[Token]])
    /// In a stored link: one or more characters that were redacted. `couldBeWords` is false in a path, where only
    /// random text is, so that `/doc/REDACTED` isn't taken for `/doc/new`.
    case redacted(couldBeWords: Bool)
  }

  private(set) var tokens: [Token] = []

  init(tokens: some Sequence<Token>) {
    self.tokens = Array(tokens)
  }

  /// `$(name)` with no such variable is text like any other.
  init(_ text: String, variables: (String) -> [String]? = { _ in nil }) {
    var rest = text.unicodeScalars[...]
    while let scalar = rest.popFirst() {
      if scalar == "$", rest.first == "(", let end = rest.prefix(200).firstIndex(of: ")"),
        let values = variables(String(rest[..<end].dropFirst()))
      {
        tokens.append(.choice(values.map { Wildcard($0).tokens }))
        rest = rest[end...].dropFirst()
      } else if scalar != "*" || tokens.last != .run {
        tokens.append(scalar == "*" ? .run : scalar == "?" ? .one : .literal(scalar))
      }
    }
  }

  static func literals(_ text: some StringProtocol) -> [Token] { text.unicodeScalars.map(Token.literal) }

  /// `text` may be a pattern too. Then this is true only where it is certain that all of that pattern's matches are this one's.
  func matches(_ text: ArraySlice<Token>) -> Bool {
    var pattern = tokens[...]
    var text = text
    // Most rules part from most links within a few letters.
    while case .literal(let wanted)? = pattern.first, text.first?.isRedacted != true {
      guard case .literal(wanted)? = text.first else { return false }
      pattern.removeFirst()
      text.removeFirst()
    }
    if pattern.count == 1, pattern.first == .run { return true }
    return Self.ends(of: pattern, in: Array(text), from: [0]).last == text.count
  }

  /// The places, in order, at which the pattern can end if it begins at one of `starts`.
  private static func ends(of pattern: ArraySlice<Token>, in text: [Token], from starts: [Int]) -> [Int] {
    var places = starts
    for token in pattern {
      guard let first = places.first else { break }
      let inRedacted = places.filter { $0 < text.count && text[$0].isRedacted }
      switch token {
      case .run: places = Array(first...text.count)
      case .redacted: places = []
      case .one: places = places.filter { $0 < text.count && text[$0].isOneCharacter }.map { $0 + 1 }
      case .literal: places = places.filter { $0 < text.count && text[$0] == token }.map { $0 + 1 }
      case .choice(let values):
        let same = places.filter { $0 < text.count && text[$0] == token }.map { $0 + 1 }
        places = Set(same + values.flatMap { ends(of: $0[...], in: text, from: places) }).sorted()
      }
      guard !inRedacted.isEmpty else { continue }
      places = Set(places + inRedacted.flatMap { place in token.steps(through: text[place]).map { place + $0 } })
        .sorted()
    }
    return places
  }

  /// Some text that it matches. Each `variant` fills it in differently.
  func example(variant: Int) -> String {
    tokens.map { token in
      switch token {
      case .literal(let scalar): String(scalar)
      case .redacted: Secrets.placeholder
      case .one: ["1", "a", "Z", "7"][variant % 4]
      case .run: ["1", "example", "", "x/y-0"][variant / 2 % 4]
      case .choice(let values):
        values.isEmpty ? "" : Wildcard(tokens: values[variant % values.count]).example(variant: variant)
      }
    }.joined()
  }

  var lowercased: Wildcard { Wildcard(tokens: tokens.flatMap(\.lowercased)) }
}

extension Wildcard.Token {
  fileprivate var isRedacted: Bool { if case .redacted = self { true } else { false } }

  /// How far this token of a pattern can move on when it stands for part of redacted text: 0 if more of that follows.
  fileprivate func steps(through redacted: Self) -> [Int] {
    guard case .literal(let scalar) = self, redacted == .redacted(couldBeWords: false) else { return [0, 1] }
    return scalar == "/" ? [] : [0]
  }

  fileprivate var isOneCharacter: Bool {
    switch self {
    case .literal, .one: true
    case .run, .redacted: false
    case .choice(let values): values.allSatisfy { $0.count == 1 && $0[0].isOneCharacter }
    }
  }

  fileprivate var lowercased: [Self] {
    switch self {
    case .literal(let scalar): Wildcard.literals(scalar.properties.lowercaseMapping)
    case .choice(let values): [.choice(values.map { $0.flatMap(\.lowercased) })]
    case .one, .run, .redacted: [self]
    }
  }
}
