import LaunchModel
import LaunchText

/// One way to open an app.
package struct Scenario: Hashable, Sendable {
  package enum Origin: String, CaseIterable, Sendable {
    case cold, backgrounded
    /// The first start after a clean install.
    case fresh
    /// The first start after an install over an earlier build and its data.
    case update
  }

  /// Nil for a plain launch.
  package let url: String?
  package let origin: Origin
  /// The URL as it may be stored and shown.
  let redactedURL: String?

  /// Counts the links that are the same once they are redacted, from 1.
  private var ordinal = 1

  package init(url: String?, from origin: Origin, secrets: Secrets = Secrets()) {
    self.url = url
    self.origin = origin
    redactedURL = url.map(secrets.redact(url:))
  }

  /// The value of `property.scenario`.
  package var name: String { link + (origin == .fresh || origin == .update ? " (\(origin.rawValue))" : "") }
  /// `shop://cart, cold`.
  package var title: String { "\(link), \(origin.rawValue)" }
  private var link: String { (redactedURL ?? "direct") + (ordinal > 1 ? " (\(ordinal))" : "") }
  package var startState: StartState { origin == .backgrounded ? .backgrounded : .notLoaded }
  package var route: Route { url.map(Route.init(opening:)) ?? .direct }

  /// A plain launch and each link, from each origin.
  package static func all(urls: [String], from origins: [Origin], secrets: Secrets) throws -> [Scenario] {
    if let odd = urls.first(where: { $0.link == nil }) {
      throw Failure(.usage, "\(odd.quoted) isn't a URL. Give its scheme too, as in shop://cart.")
    }
    var scenarios: [Scenario] = []
    for url in [nil] + urls {
      for origin in origins where !scenarios.contains(where: { $0.url == url && $0.origin == origin }) {
        var scenario = Scenario(url: url, from: origin, secrets: secrets)
        scenario.ordinal += scenarios.count { $0.redactedURL == scenario.redactedURL && $0.origin == origin }
        scenarios.append(scenario)
      }
    }
    return scenarios
  }

  var customScheme: String? { route == .urlScheme ? url.map { String($0.prefix { $0 != ":" }).lowercased() } : nil }
}
