import Foundation

/// Decides whether the name of a parameter or property marks its value as a secret.
package enum SecretName {
  /// A credential, wherever it stands in a name.
  private static let credentials = Set(
    words: """
      token tokens secret secrets password passwords passwd pwd pw passcode passphrase jwt otp totp pin credential
      credentials authorization cvv
      """)
  /// People group by properties such as `session_id` or `phone`, so these count only in a URL.
  private static let inURLsOnly = Set(words: "pass signature sig email mail auth session sid nonce phone ticket")
  /// For names that run their words together, such as `accesstoken`, and for what is personal only as the last word.
  private static let endings = Set(
    words: """
      token secret password passcode email apikey accesskey secretkey privatekey authkey authcode phonenumber
      """)
  private static let endingsInURLs = Set(words: "signature sessionid")
  private static let endingsOfProperties = Set(words: "cookie cookies address")
  /// A secret, unless one of `labels` is the word before it.
  private static let ambiguous = Set(words: "code codes key keys")
  private static let labels = Set(
    words: """
      country currency language lang locale region market city state area postal post zip airport iso iata store brand
      product item sku article category department color colour size style model sort filter group cache partition tab
      section screen page feature flag experiment variant campaign source channel event translation status error http
      response result reason exit version
      """)
  /// As the last word, these make a name tell of a secret without holding it: `token_type`, `password_length`.
  private static let descriptions = Set(
    words: "count type kind method provider status enabled required verified expired length duration ms")

  private static let stems = Stems(
    [credentials, inURLsOnly, endingsOfProperties, ambiguous].reduce(Set()) { $0.union($1) })

  package static func isOfQueryItem(_ name: String) -> Bool {
    isSecret(name, words: inURLsOnly) { words in
      words.contains { word in endings.union(endingsInURLs).contains(where: word.hasSuffix) }
    }
  }

  package static func isOfProperty(_ name: String) -> Bool {
    isSecret(name, words: []) { endings.union(endingsOfProperties).contains(where: $0.joined().hasSuffix) }
  }

  /// False if no such name can be in the text.
  static func mayBe(in text: Bytes) -> Bool { stems.occur(in: text) }

  private static func isSecret(_ name: String, words more: Set<String>, endsAsSecret: ([String]) -> Bool) -> Bool {
    guard name.withBytes(mayBe) else { return false }
    let parts: [Substring] = String(name.suffix(128)).words.flatMap { word in word.split { $0.isNumber } }
    let words: [String] = parts.map { String($0) }
    guard let last = words.last, !descriptions.contains(last) else { return false }
    let hasUnlabelledCode = zip([""] + words, words).contains { (before: String, word: String) in
      ambiguous.contains(word) && !labels.contains(before)
    }
    return hasUnlabelledCode || words.contains { credentials.contains($0) || more.contains($0) } || endsAsSecret(words)
  }
}
