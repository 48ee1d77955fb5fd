import Foundation

/// Takes secrets out of text before it is stored or sent. They are known by their names, and by `SecretShape`.
package struct Secrets: Sendable {
  /// `--keep-secrets`.
  package var keepsAll = false
  /// The parameters that only look secret, such as `promo_code`.
  private let keptNames: Set<Keyword>

  /// The same for two that redact alike.
  package var fingerprint: Int64 { keepsAll ? -1 : keptFingerprint }
  private let keptFingerprint: Int64

  package init(keeping names: [String] = []) {
    keptFingerprint = Fingerprint { for name in names.sorted() { $0.add(name) } }.value
    keptNames = Set(names.map { Keyword($0) })
  }

  /// Redacts text that is one URL, in which a value may hold spaces and quotes.
  package func redact(url: String) -> String { url.withBytes(redacted(url:)) ?? url }

  /// Redacts running text, broken JSON included.
  package func redact(text: String) -> String {
    text.withBytes { redacted($0, isOneURL: false, byShape: true) } ?? text
  }

  /// Redacts only the URLs in an id, a label or a path. Those may be random, and two of them must stay two.
  package func redact(name: String) -> String { name.withBytes(redacted(name:)) ?? name }

  /// These two give nil for text that has no secret.
  func redacted(url: Bytes) -> String? { redacted(url, isOneURL: true, byShape: true) }
  func redacted(name: Bytes) -> String? { Self.mayBe(in: name) ? redacted(name, isOneURL: false, byShape: false) : nil }

  package func keeps(_ name: String) -> Bool { keepsAll || keptNames.contains(Keyword(name)) }

  /// Every secret that is known by its place comes before an `@` or after an `=`, perhaps encoded. Most text has neither.
  @inline(__always)
  static func mayBe(in text: Bytes) -> Bool {
    var cursor = Cursor(text)
    return cursor.take(until: "=@%\\").count < text.count
  }

  private func redacted(_ text: Bytes, isOneURL: Bool, byShape: Bool) -> String? {
    guard !keepsAll else { return nil }
    let hasSign = Self.mayBe(in: text)
    var secrets = byShape ? SecretShape.ranges(in: text, hasSign: hasSign) { keptNames.contains(Keyword($0)) } : []
    if hasSign {
      secrets += Self.passwords(in: text) + Self.encodedPasswords(in: text) + secretValues(in: text, isOneURL: isOneURL)
    }
    if secrets.isEmpty { return nil }
    var redacted = ""
    var copied = 0
    for secret in secrets.sorted(by: { $0.lowerBound < $1.lowerBound }) {
      if secret.lowerBound >= copied { redacted += text.slice(copied, secret.lowerBound).string + "REDACTED" }
      copied = max(copied, secret.upperBound)
    }
    return redacted + text.dropFirst(copied).string
  }

  /// The password of each `://user:password@host`.
  private static func passwords(in text: Bytes) -> [Range<Int>] {
    guard text.firstIndex(of: "@") != nil else { return [] }
    var found: [Range<Int>] = []
    var cursor = Cursor(text)
    while cursor.take(through: ":") != nil {
      guard cursor.skip(text: "//") || cursor.skip(text: #"\/\/"#) else { continue }
      let start = cursor.position
      let authority = cursor.take { !$0.isSpace && !$0.isOne(of: "/?#\"") }
      if let colon = authority.firstIndex(of: ":"), let at = authority.lastIndex(of: "@"), colon + 1 < at {
        found.append(start + colon + 1..<start + at)
      }
    }
    return found
  }

  /// The same in a percent-encoded URL: `%3A%2F%2Fuser%3Apassword%40host`.
  private static func encodedPasswords(in text: Bytes) -> [Range<Int>] {
    guard text.contains("%40") else { return [] }
    var found: [Range<Int>] = []
    var cursor = Cursor(text)
    while !cursor.isAtEnd {
      cursor.take(until: ":%")
      func skip(_ character: StaticString) -> Bool { cursor.skip(text: character) || skipEncoded(character, &cursor) }
      guard skip(":") else {
        cursor.position += 1
        continue
      }
      guard skip("/"), skip("/") else { continue }
      var start: Int?
      var end: Int?
      while !cursor.isAtEnd, !cursor.peek.isSpace, !cursor.peek.isOne(of: "/?#&\""), !skipEncoded("/?#", &cursor) {
        if start == nil, skip(":") {
          start = cursor.position
        } else if skipEncoded("@", &cursor) {
          end = cursor.position - 3
        } else {
          cursor.position += 1
        }
      }
      if let start, let end, start < end { found.append(start..<end) }
    }
    return found
  }

  /// The value of each query or fragment item with a secret's name, also in a percent-encoded URL inside another.
  private func secretValues(in text: Bytes, isOneURL: Bool) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var cursor = Cursor(text)
    while !cursor.isAtEnd {
      cursor.take { !($0 == "?" || $0 == "&" || $0 == "#" || $0 == ";" || $0 == "%" || $0 == "\\") }
      let isNested = Self.skipEncoded("?&#", &cursor)
      if !isNested, !cursor.skip(text: #"\u0026"#) {
        cursor.position += 1
        if text[cursor.position - 1].isOne(of: "%\\") { continue }
      }
      let nameStart = cursor.position
      repeat { cursor.take { $0.isAlphanumeric || $0.isOne(of: "_-.[]") } } while Self.skipEncoded("[]_-.", &cursor)
      let name = text.slice(nameStart, cursor.position)
      guard cursor.skip("=") || cursor.skip(text: #"\u003d"#) || (isNested && Self.skipEncoded("=", &cursor)),
        SecretName.isOfQueryItem(name), !keptNames.contains(Keyword(name))
      else { continue }
      let start = cursor.position
      while !Self.endsValue(cursor, isNested: isNested, isOneURL: isOneURL) { cursor.position += 1 }
      if cursor.position > start { found.append(start..<cursor.position) }
    }
    return found
  }

  private static func endsValue(_ cursor: Cursor, isNested: Bool, isOneURL: Bool) -> Bool {
    var ahead = cursor
    if cursor.isAtEnd || cursor.peek.isOne(of: "&#") || (isNested && skipEncoded("&#", &ahead)) { return true }
    guard !isOneURL else { return false }
    return cursor.peek.isSpace || cursor.peek.isOne(of: "\"<>") || ahead.skip(text: #"\u0026"#)
      || ahead.skip(text: #"\""#)
  }

  /// Moves past one of `characters` if it is next, percent-encoded.
  private static func skipEncoded(_ characters: StaticString, _ cursor: inout Cursor) -> Bool {
    guard cursor.peek == "%", UInt8(cursor.rest.slice(1, 3).string, radix: 16)?.isOne(of: characters) == true else {
      return false
    }
    cursor.position += 3
    return true
  }
}
