import LaunchFormats
import LaunchModel

/// One way to open an app.
package struct Scenario: Hashable, Sendable {
  package enum Origin: String, CaseIterable, Sendable {
    case cold, backgrounded
    /// The first start after a clean install.
    case fresh
  }

  /// Nil for a plain launch.
  package let url: String?
  package let origin: Origin
  /// The URL as it may be stored and shown.
  let redactedURL: String?

  package init(url: String?, from origin: Origin, secrets: Secrets = Secrets()) {
    self.url = url
    self.origin = origin
    redactedURL = url.map(secrets.redact(url:))
  }

  /// The value of `property.scenario`.
  package var name: String { (redactedURL ?? "direct") + (origin == .fresh ? " (fresh)" : "") }
  /// `shop://cart, cold`.
  package var title: String { "\(redactedURL ?? "direct"), \(origin.rawValue)" }
  package var startState: StartState { origin == .backgrounded ? .backgrounded : .notLoaded }
  package var route: Route { url.map(Route.init(opening:)) ?? .direct }

  /// A plain launch and each link, from each origin.
  package static func all(urls: [String], from origins: [Origin], secrets: Secrets) throws -> [Scenario] {
    if let odd = urls.first(where: { $0.link == nil }) {
      throw Failure(.usage, "\(odd.quoted) isn't a URL. Give its scheme too, as in shop://cart.")
    }
    var seen: Set<String> = []
    return ([nil] + urls).flatMap { url in origins.map { Scenario(url: url, from: $0, secrets: secrets) } }
      .filter { seen.insert($0.title).inserted }
  }

  var customScheme: String? { route == .urlScheme ? url.map { String($0.prefix { $0 != ":" }).lowercased() } : nil }
}
