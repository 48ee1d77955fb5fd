import Foundation
import LaunchModel

/// A URL, taken apart as Apple's matcher takes it. A part that is absent is empty.
struct WebLink {
  /// How a rule looks at a link.
  struct Reading: Equatable, Sendable {
    var isCaseSensitive = true
    var isPercentEncoded = true
  }

  private let path: String
  private let query: String
  private let fragment: String
  /// As most rules read it.
  private let plainPath: [Wildcard.Token]

  private let isRedacted: Bool

  /// With `isRedacted`, the word `REDACTED` stands for whatever it may have replaced.
  init(_ url: String, isRedacted: Bool = false) {
    self.isRedacted = isRedacted
    let encoded = Self.percentEncoded(url)
    let beforeFragment = encoded.prefix { $0 != "#" }
    let beforeQuery = beforeFragment.prefix { $0 != "?" }
    fragment = String(encoded.dropFirst(beforeFragment.count + 1))
    query = String(beforeFragment.dropFirst(beforeQuery.count + 1))
    path = String(beforeQuery).withBytes { $0.path?.string ?? "" }
    plainPath = Wildcard.literals(path)
  }

  func path(as reading: Reading) -> ArraySlice<Wildcard.Token> {
    (reading == Reading() && !isRedacted ? plainPath : read(path, as: reading, isPath: true)).withoutOuterSlashes
  }
  func query(as reading: Reading) -> [Wildcard.Token] { read(query, as: reading) }
  func fragment(as reading: Reading) -> [Wildcard.Token] { read(fragment, as: reading) }

  /// One that is missing has the one value that is empty.
  func values(ofItem name: String, as reading: Reading) -> [[Wildcard.Token]] {
    let wanted = Wildcard.literals(reading.isCaseSensitive ? name : name.lowercased())
    let values = query.split(separator: "&").compactMap { item in
      let key = item.prefix { $0 != "=" }
      return read(String(key), as: reading) == wanted
        ? read(String(item.dropFirst(key.count + 1)), as: reading) : nil
    }
    return values.isEmpty ? [[]] : values
  }

  /// With what a browser would encode before it went there.
  static func percentEncoded(_ text: String) -> String {
    text.utf8.map { $0 > 0x20 && $0 < 0x7f ? String(Unicode.Scalar($0)) : escape($0) }.joined()
  }

  static func escape(_ byte: UInt8) -> String { (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true) }

  private func read(_ text: String, as reading: Reading, isPath: Bool = false) -> [Wildcard.Token] {
    let decoded = reading.isPercentEncoded ? text : text.removingPercentEncoding ?? text
    let parts = isRedacted ? decoded.components(separatedBy: Secrets.placeholder) : [decoded]
    let literals = parts.map { Wildcard.literals(reading.isCaseSensitive ? $0 : $0.lowercased()) }
    return Array(literals.joined(separator: [.redacted(couldBeWords: !isPath)]))
  }
}

extension [Wildcard.Token] {
  var withoutOuterSlashes: ArraySlice<Element> {
    var rest = drop { $0 == .literal("/") }
    while rest.last == .literal("/") { rest.removeLast() }
    return rest
  }
}
