import LaunchModel

/// One of the `components` or `paths` of an apple-app-site-association file. `docs/links.md` says how Apple matches it.
package struct LinkRule: Equatable, Sendable {
  package enum Query: Equatable, Sendable {
    case whole(Wildcard)
    case items([String: Wildcard])
  }

  /// As it reads in the file: `/buy/*?ref=?*#top`.
  package let text: String
  package let excludes: Bool
  package let query: Query?
  package let fragment: Wildcard?
  private let reading: WebLink.Reading
  /// The path as it was written, and the other ways in which Apple reads that.
  private let paths: [Wildcard]

  init(text: String, path: Wildcard?, query: Query?, fragment: Wildcard?, excludes: Bool, reading: WebLink.Reading) {
    func folded(_ pattern: Wildcard) -> Wildcard { reading.isCaseSensitive ? pattern : pattern.lowercased }
    self.text = text
    self.excludes = excludes
    self.reading = reading
    self.fragment = fragment.map(folded)
    self.query =
      switch query {
      case .whole(let pattern): .whole(folded(pattern))
      case .items(let items): .items(items.mapValues(folded))
      case nil: nil
      }
    let written = path.map(folded)?.tokens ?? [.run]
    let whole = written.withoutOuterSlashes
    var paths = [whole]
    // `/buy/*` takes `/buy`, and the star of `*/buy` may stand for nothing.
    if whole.suffix(2).elementsEqual([.literal("/"), .run]) { paths.append(whole.dropLast(2)) }
    if written.starts(with: [.run, .literal("/")]) { paths += paths.map { $0.dropFirst(2) } }
    self.paths = paths.map(Wildcard.init(tokens:))
  }

  func matches(_ link: WebLink) -> Bool {
    let path = link.path(as: reading)
    guard paths.contains(where: { $0.matches(path) }), fragment?.matches(link.fragment(as: reading)[...]) != false
    else { return false }
    switch query {
    case nil: return true
    case .whole(let pattern): return pattern.matches(link.query(as: reading)[...])
    case .items(let items):
      return items.allSatisfy { name, pattern in
        link.values(ofItem: name, as: reading).allSatisfy { pattern.matches($0[...]) }
      }
    }
  }

  /// Whether it is certain that this takes all that `later` could match.
  func shadows(_ later: LinkRule) -> Bool {
    func covers(_ pattern: Wildcard?, _ other: Wildcard?) -> Bool {
      guard let pattern, pattern.tokens != [.run] else { return true }
      guard reading.isPercentEncoded == later.reading.isPercentEncoded,
        later.reading.isCaseSensitive || !reading.isCaseSensitive
      else { return false }
      let other = other ?? Wildcard("*")
      return pattern.matches((reading.isCaseSensitive ? other : other.lowercased).tokens[...])
    }
    guard later.paths.allSatisfy({ path in paths.contains { covers($0, path) } }), covers(fragment, later.fragment)
    else { return false }
    switch (query, later.query) {
    case (nil, _): return true
    case (.whole(let pattern), .whole(let other)): return covers(pattern, other)
    case (.whole(let pattern), _): return covers(pattern, nil)
    case (.items(let items), .items(let others)):
      return items.allSatisfy { covers($1, reading == later.reading ? others[$0] : nil) }
    case (.items(let items), _): return items.values.allSatisfy { covers($0, nil) }
    }
  }

  /// A path, query and fragment made from its patterns. Each `variant` is another attempt.
  func example(variant: Int) -> String {
    func text(_ pattern: Wildcard, escaping special: StaticString) -> String {
      let example = pattern.example(variant: variant)
      guard !reading.isPercentEncoded else { return example }
      return example.utf8.map {
        $0 <= 0x20 || $0 >= 0x7f || $0.isOne(of: special) ? WebLink.escape($0) : String(Unicode.Scalar($0))
      }.joined()
    }
    let items =
      switch query {
      case nil: ""
      case .whole(let pattern): text(pattern, escaping: "%#")
      case .items(let items):
        items.sorted { $0.key < $1.key }.map { "\($0)=\(text($1, escaping: "%#&"))" }.joined(separator: "&")
      }
    let end = fragment.map { text($0, escaping: "%") } ?? ""
    return "/" + text(paths[0], escaping: "%#?") + (items.isEmpty ? "" : "?" + items) + (end.isEmpty ? "" : "#" + end)
  }
}

extension [LinkRule] {
  /// The first rule that matches decides.
  package func index(deciding url: String) -> Int? {
    let link = WebLink(url)
    return firstIndex { $0.matches(link) }
  }

  /// The rules that may have decided a stored link. Where a rule reads a part that was redacted, there can be several.
  package func indices(possiblyDeciding url: String) -> [Int] {
    let certain = index(deciding: url)
    guard url.contains(Secrets.placeholder) else { return certain.map { [$0] } ?? [] }
    let link = WebLink(url, isRedacted: true)
    // The link did open the app, so no exclusion fitted it.
    let possible = (0..<(certain ?? count)).filter { !self[$0].excludes && self[$0].matches(link) }
    return possible.isEmpty ? certain.map { [$0] } ?? [] : possible
  }

  /// The first earlier rule that is certain to take all that this one could match.
  package func rule(shadowing index: Int) -> LinkRule? { self[..<index].first { $0.shadows(self[index]) } }

  /// The one exclusion that leaves no link for the rules that open the app, if there is one.
  package var exclusionOfEveryLink: LinkRule? {
    let opening = indices.filter { !self[$0].excludes }
    guard let first = opening.first else { return nil }
    return self[..<first].first { exclusion in opening.allSatisfy { exclusion.shadows(self[$0]) } }
  }

  /// A sentence about that rule.
  package var complaintAboutExclusion: String? {
    exclusionOfEveryLink.map { rule in
      "No link opens the app: the exclusion \(rule.text) takes them all."
        + (rule.query == nil
          ? " Narrow it, or move it down." : " A * also matches an item that is absent, so write ?* there.")
    }
  }

  /// A URL that this very rule decides, if one can be found.
  package func madeUpURL(at index: Int, host: String) -> String? {
    (0..<16).lazy.map { "https://" + host + self[index].example(variant: $0) }.first { url in
      !url.contains(where: \.isWhitespace) && self.index(deciding: url) == index
    }
  }
}
