import Foundation
import LaunchModel

/// A type that can be the value of an event's property.
public protocol LaunchProperty: Sendable {
  /// The value as JSON text.
  var launchPropertyJSON: String { get }
}

extension String: LaunchProperty {
  public var launchPropertyJSON: String { json }
}

extension LaunchProperty where Self: BinaryInteger {
  public var launchPropertyJSON: String { String(self) }
}

extension Int: LaunchProperty {}
extension Int8: LaunchProperty {}
extension Int16: LaunchProperty {}
extension Int32: LaunchProperty {}
extension Int64: LaunchProperty {}
extension UInt: LaunchProperty {}
extension UInt8: LaunchProperty {}
extension UInt16: LaunchProperty {}
extension UInt32: LaunchProperty {}
extension UInt64: LaunchProperty {}

extension Date: LaunchProperty {
  /// In UTC, like `2026-03-01T10:00:00.123000Z`.
  public var launchPropertyJSON: String {
    Int64(exactly: (timeIntervalSince1970 * 1e6).rounded()).map { Timestamp(microseconds: $0).text().json } ?? "null"
  }
}

extension Double: LaunchProperty {
  public var launchPropertyJSON: String { json }
}

extension Bool: LaunchProperty {
  public var launchPropertyJSON: String { String(self) }
}

extension URL: LaunchProperty {
  public var launchPropertyJSON: String { absoluteString.json }
}

extension Optional: LaunchProperty where Wrapped: LaunchProperty {
  public var launchPropertyJSON: String { self?.launchPropertyJSON ?? "null" }
}

extension Array: LaunchProperty where Element: LaunchProperty {
  public var launchPropertyJSON: String { "[" + map(\.launchPropertyJSON).joined(separator: ",") + "]" }
}

extension Dictionary: LaunchProperty where Key == String, Value: LaunchProperty {
  public var launchPropertyJSON: String { LaunchProperties(self).launchPropertyJSON }
}

/// A dictionary whose values are of mixed types, as a property.
public struct LaunchProperties: LaunchProperty {
  private let values: [String: any LaunchProperty]

  public init(_ values: [String: any LaunchProperty]) {
    self.values = values
  }

  public var launchPropertyJSON: String {
    JSONObjectWriter { object in
      for (key, value) in values.sorted(by: { $0.key < $1.key }) {
        // A conformance of the app's own may not give valid JSON, which would cost the whole event.
        let text = value.launchPropertyJSON
        object.add(key, json: text.withBytes { (try? JSONScanner.parse($0))?.minified { $0 } } ?? text.json)
      }
    }.text
  }
}

extension Event {
  init(track name: String, _ values: [String: any LaunchProperty] = [:]) {
    self.init(Attributes(type: .track))
    attributes.ownName = name.allSatisfy(\.isWhitespace) ? "Unnamed" : name
    self.properties = values.isEmpty ? nil : LaunchProperties(values).launchPropertyJSON
  }
}
