import Foundation

/// The names that secrets go by.
package enum SecretName {
  /// In a URL, a name with any of these among its words.
  private static let words: Set = [
    "token", "code", "key", "secret", "password", "passwd", "pwd", "pass", "signature", "sig", "email", "mail", "auth",
    "authorization", "session", "sid", "jwt", "otp", "pin", "credential", "credentials", "nonce", "phone", "ticket",
  ]
  /// For names that run their words together, such as `accesstoken`.
  private static let endings = [
    "token", "secret", "password", "signature", "email", "apikey", "accesskey", "authcode", "passcode", "sessionid",
  ]
  /// People group by properties, so those must plainly be a credential or an address. `country_code` isn't.
  private static let propertyEndings = [
    "token", "secret", "password", "passwd", "pwd", "passcode", "passphrase", "jwt", "credential", "credentials",
    "authorization", "cookie", "apikey", "accesskey", "secretkey", "privatekey", "authkey", "authcode", "email",
    "address",
    "phonenumber",
  ]

  static func isOfQueryItem(_ name: Bytes) -> Bool {
    let name = name.prefix(128)
    guard mayBe(in: name) else { return false }
    let text = name.string
    return parts(of: text.removingPercentEncoding ?? text).contains {
      words.contains($0) || endings.contains(where: $0.hasSuffix)
    }
  }

  package static func isOfProperty(_ name: String) -> Bool {
    name.withBytes { mayBe(in: $0) }
      && propertyEndings.contains(where: parts(of: String(name.suffix(128))).joined().hasSuffix)
  }

  /// Whether the text has the stem of such a name. Splitting a name into words is slow, and most have none.
  static func mayBe(in text: Bytes) -> Bool {
    (0..<text.count).contains { index in
      openings[Int(text[index] & 31)] >> UInt32(text[index + 1] & 31) & 1 == 1
        && stems.contains { stem in stem.indices.allSatisfy { stem[$0] == text[index + $0].lowercased } }
    }
  }

  private static let stems = (Array(words) + ["cookie", "address"]).map { Array($0.utf8) }
  /// A bit for each pair of letters that begins a stem.
  private static let openings = stems.reduce(into: SIMD32<UInt32>()) { $0[Int($1[0] & 31)] |= 1 << UInt32($1[1] & 31) }

  private static func parts(of name: String) -> [String] {
    name.words.flatMap { $0.split(whereSeparator: \.isNumber) }.map(String.init)
  }
}
