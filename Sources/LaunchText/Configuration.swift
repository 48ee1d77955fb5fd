import Foundation
import LaunchModel

/// Decoding for the files that people write by hand, where a mistyped key must be an error.
package enum Configuration {
  package struct Key: CodingKey {
    package let stringValue: String
    package var intValue: Int? { nil }

    package init(stringValue: String) { self.stringValue = stringValue }
    package init?(intValue: Int) { nil }
  }

  /// Decodes `data`, or fails with a message that names the `file` and the place in it.
  package static func decode<T: Decodable>(_ type: T.Type, from data: Data, file: String) throws -> T {
    do {
      return try JSONDecoder().decode(type, from: data)
    } catch let error as DecodingError {
      throw Failure(.badInput, "\(file): \(syntaxFault(in: Array(data), error) ?? explanation(of: error))")
    }
  }

  /// Foundation doesn't say on every platform where JSON is broken.
  private static func syntaxFault(in bytes: [UInt8], _ error: DecodingError) -> String? {
    guard case .dataCorrupted(let context) = error, context.codingPath.isEmpty else { return nil }
    return bytes.withBytes { syntaxFault(in: $0.withoutByteOrderMark) }
  }

  /// Where the text stops being JSON, if it does.
  package static func syntaxFault(in text: Bytes) -> String? {
    do throws(JSONError) {
      _ = try JSONScanner.parse(text)
      return nil
    } catch {
      if text.trimmed.isEmpty { return "the file is empty." }
      let line = text.prefix(error.offset).buffer.count { $0 == "\n" } + 1
      if error.problem == .cutOff { return "the JSON ends too soon, at line \(line)." }
      var rest = Cursor(text, at: error.offset)
      return "line \(line) isn't JSON from \(rest.take { $0 != "\n" }.trimmed.string.quoted) on."
    }
  }

  private static func explanation(of error: DecodingError) -> String {
    func place(_ context: DecodingError.Context) -> String {
      let path = context.codingPath.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }.joined()
      return path.isEmpty ? "" : "in \(path.drop { $0 == "." }): "
    }
    switch error {
    case .keyNotFound(let key, let context): return "\(place(context))the key \(key.stringValue.quoted) is missing."
    case .valueNotFound(_, let context): return "\(place(context))null isn't allowed. Give a value or remove the key."
    case .typeMismatch(_, let context): return place(context) + context.debugDescription
    case .dataCorrupted(let context): return place(context) + context.debugDescription
    @unknown default: return "\(error)"
    }
  }
}

/// A JSON object whose keys match whatever their case, `_` or `-`, and which has no others.
package struct StrictObject {
  private let container: KeyedDecodingContainer<Configuration.Key>
  private var spellings: [String: Configuration.Key] = [:]

  /// The keys that `accepting` let in, as they are written.
  package private(set) var otherKeys: [String] = []

  package init(from decoder: any Decoder, keys: [String], accepting isOther: (String) -> Bool = { _ in false }) throws {
    container = try decoder.container(keyedBy: Configuration.Key.self)
    for key in container.allKeys.sorted(by: { $0.stringValue < $1.stringValue }) {
      guard let known = keys.first(where: { Keyword($0) == Keyword(key.stringValue) }) else {
        if isOther(key.stringValue) {
          otherKeys.append(key.stringValue)
          spellings[key.stringValue] = key
          continue
        }
        let suggestion = key.stringValue.suggestion(among: keys)
        let help = suggestion.isEmpty ? " The keys are \(keys.joined(separator: ", "))." : suggestion
        throw problem("\(key.stringValue.quoted) isn't a key here.\(help)")
      }
      if spellings.updateValue(key, forKey: known) != nil { throw problem("\(known.quoted) is given twice.") }
    }
  }

  package func required<T: Decodable>(_ key: String) throws -> T {
    try container.decode(T.self, forKey: spellings[key] ?? Configuration.Key(stringValue: key))
  }

  package func optional<T: Decodable>(_ key: String) throws -> T? {
    try spellings[key].map { try container.decode(T.self, forKey: $0) }
  }

  package func problem(_ description: String) -> DecodingError {
    .dataCorrupted(.init(codingPath: container.codingPath, debugDescription: description))
  }
}
