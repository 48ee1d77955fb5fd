/// Takes secrets out of text before it is stored or sent. A secret is known by its name (`SecretName`), by its shape
/// (`SecretShape`) or by the link that it is in (`CredentialLink`).
package struct Secrets: Sendable {
  package static let placeholder = "REDACTED"

  /// `--keep-secrets`.
  package var keepsAll = false
  /// The parameters that only look secret, such as `promo_code`.
  package let keptNames: [String]
  private let keptKeywords: Set<Keyword>

  /// The same for two that redact alike.
  package var fingerprint: Int64 { keepsAll ? -1 : Fingerprint { for name in keptNames { $0.add(name) } }.value }

  package init(keeping names: [String] = []) {
    keptNames = names.sorted()
    keptKeywords = Set(names.map { Keyword($0) })
  }

  /// Redacts text that is one URL, in which a value may hold spaces and quotes.
  package func redact(url: String) -> String { url.withBytes(redacted(url:)) ?? url }

  /// Redacts running text, broken JSON included.
  package func redact(text: String) -> String { text.withBytes { redacted($0, as: .prose) } ?? text }

  /// Redacts only the named secrets in an id, a label or a path. Those may be random, and two of them must stay two.
  package func redact(name: String) -> String { name.withBytes(redacted(name:)) ?? name }

  /// These two give nil for text that has no secret.
  func redacted(url: Bytes) -> String? { redacted(url, as: .url) }
  func redacted(name: Bytes) -> String? { Self.mayBe(in: name) ? redacted(name, as: .name) : nil }

  package func keeps(_ name: String) -> Bool { keepsAll || keptKeywords.contains(Keyword(name)) }

  /// Every named secret of a URL comes before an `@` or after an `=`, perhaps encoded. Most text has neither.
  @inline(__always)
  static func mayBe(in text: Bytes) -> Bool {
    var cursor = Cursor(text)
    return cursor.take(until: "=@%\\").count < text.count
  }

  private enum TextKind { case url, prose, name }

  private func redacted(_ written: Bytes, as kind: TextKind) -> String? {
    guard !keepsAll else { return nil }
    let secrets = DecodedText.of(written) { text in ranges(in: text, as: kind).map(text.writtenRange) }
    if secrets.isEmpty { return nil }
    var redacted = ""
    var copied = 0
    for secret in secrets.sorted(by: { $0.lowerBound < $1.lowerBound }) {
      if secret.lowerBound >= copied { redacted += written.slice(copied, secret.lowerBound).string + Self.placeholder }
      copied = max(copied, secret.upperBound)
    }
    return redacted + written.dropFirst(copied).string
  }

  private func ranges(in text: DecodedText, as kind: TextKind) -> [Range<Int>] {
    let named = Self.passwords(in: text) + secretItems(in: text, isOneURL: kind == .url)
    guard kind != .name else { return named }
    let addresses = SecretShape.addresses(in: text.bytes).filter {
      !keptKeywords.contains(Keyword(Self.itemName(at: $0.lowerBound, in: text.bytes)))
    }
    let tokens = SecretShape.tokens(in: text.bytes) + CredentialLink.secrets(in: text, isOneURL: kind == .url)
    return named + addresses + secretMembers(in: text.bytes)
      + tokens.filter { token in
        let name = Self.itemName(at: token.lowerBound, in: text.bytes)
        let isCampaign = name.hasPrefix("utm_") && !text.bytes.dropFirst(token.lowerBound).hasPrefix("eyJ")
        return !isCampaign && !keptKeywords.contains(Keyword(name))
      }
  }

  /// The name of the query item that a place is in, or nothing.
  private static func itemName(at place: Int, in text: Bytes) -> Bytes {
    let before = text.slice(place - 2048, place)
    guard let start = before.buffer.lastIndex(where: { $0.isOne(of: "?&#\"") }), before[start] != "\"" else {
      return Bytes("")
    }
    let item = before.dropFirst(start + 1)
    return item.prefix(item.firstIndex(of: "=") ?? 0)
  }

  /// The password of each `://user:password@host`.
  private static func passwords(in text: DecodedText) -> [Range<Int>] {
    guard text.bytes.firstIndex(of: "@") != nil else { return [] }
    var found: [Range<Int>] = []
    var cursor = Cursor(text.bytes)
    while cursor.take(through: ":") != nil {
      guard cursor.skip(text: "//") else { continue }
      let start = cursor.position
      cursor.position = text.index(ofNext: "/?#\" \t\n", from: start, depth: text.depth(at: start - 1))
      let authority = text.bytes.slice(start, cursor.position)
      if let colon = authority.firstIndex(of: ":"), let at = authority.lastIndex(of: "@"), colon + 1 < at {
        found.append(start + colon + 1..<start + at)
      }
    }
    return found
  }

  /// The value of each query or fragment item that has a secret's name.
  private func secretItems(in text: DecodedText, isOneURL: Bool) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var cursor = Cursor(text.bytes)
    while true {
      cursor.take(until: "?&#;")
      guard !cursor.isAtEnd else { return found }
      let depth = text.depth(at: cursor.position)
      cursor.position += 1
      let name = cursor.take { $0.isAlphanumeric || $0.isOne(of: "_-.[]") }
      guard cursor.skip("="), SecretName.mayBe(in: name), SecretName.isOfQueryItem(name.string), !keeps(name.string)
      else { continue }
      let start = cursor.position
      cursor.position = text.index(ofNext: "&#", from: start, depth: depth)
      if !isOneURL { cursor.position = min(cursor.position, text.index(ofNext: " \t\n\r\"<>", from: start, depth: 0)) }
      if cursor.position > start { found.append(start..<cursor.position) }
    }
  }

  /// The value of each `"name": …` that has a secret's name, in JSON that may be broken anywhere.
  private func secretMembers(in text: Bytes) -> [Range<Int>] {
    guard text.firstIndex(of: "\"") != nil, SecretName.mayBe(in: text) else { return [] }
    var found: [Range<Int>] = []
    var cursor = Cursor(text)
    while cursor.take(through: "\"") != nil {
      var value = cursor
      let name = value.take(until: "\"").string
      guard value.skip("\""), value.take(while: { $0.isOne(of: " :") }).contains(":") else { continue }
      // A step may well be called Refresh Token.
      if name == "phases" { value.take(until: "}") }
      guard name == "phases" || (SecretName.isOfProperty(name) && !keeps(name)) else { continue }
      if name != "phases", !value.peek.isOne(of: "tfn") {
        let closing: StaticString = value.skip("\"") ? "\"" : value.skip("[") ? "]" : ",}"
        var secret = value.take(until: closing)
        // A quote that nothing ends the member after is one of the secret's own.
        while value.peek == "\"", value.rest.count > 1, !value.rest.dropFirst(1).trimmed[0].isOne(of: ",}]") {
          value.position += 1
          value.take(until: closing)
          secret = text.slice(text.offset(of: secret), value.position)
        }
        if !secret.isEmpty { found.append(text.offset(of: secret)..<value.position) }
      }
      cursor = value
    }
    return found
  }
}
