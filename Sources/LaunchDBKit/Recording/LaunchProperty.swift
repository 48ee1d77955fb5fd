import Foundation
import LaunchModel

/// A value among a track event's properties.
public protocol LaunchProperty: Sendable {
  /// The value as JSON text.
  var launchPropertyJSON: String { get }
}

extension String: LaunchProperty {
  public var launchPropertyJSON: String { json }
}

extension Int: LaunchProperty {
  public var launchPropertyJSON: String { String(self) }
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

extension Event {
  init(track name: String, _ values: [String: any LaunchProperty] = [:]) {
    self.init(Attributes(type: .track))
    attributes.ownName = name.allSatisfy(\.isWhitespace) ? "Unnamed" : name
    let object = JSONObjectWriter { object in
      for (key, value) in values.sorted(by: { $0.key < $1.key }) {
        // A conformance of the app's own may not give valid JSON, which would cost the whole event.
        let text = value.launchPropertyJSON
        object.add(key, json: text.withBytes { (try? JSONScanner.parse($0))?.minified { $0 } } ?? text.json)
      }
    }
    self.properties = object.isEmpty ? nil : object.text
  }
}
