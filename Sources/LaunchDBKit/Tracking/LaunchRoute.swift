import Foundation
import LaunchModel

/// A route as reports name it, such as `universal_link`, with its detail.
public struct LaunchRoute: Equatable, Sendable {
  /// Names a route of the app's own. In a pattern, `*` matches anything.
  public struct Rule: Sendable {
    let rule: RouteRules.Rule

    public init(url pattern: String, route: String) {
      rule = .init(url: pattern, route: Route(named: route))
    }

    public init(activityType pattern: String, route: String) {
      rule = .init(activityType: pattern, route: Route(named: route))
    }
  }

  public let name: String
  /// Identifies what opened the app: the notification, quick action, Spotlight result or query, intent or widget.
  public let detail: String?
  public let url: URL?

  /// Classifies how the app was opened, by the same rules as the collector. It has no side effects.
  public init(_ type: LaunchType, rules: [Rule] = []) {
    let evidence = Evidence(of: type.event, rules: RouteRules(rules.map(\.rule)))
    self.init(route: evidence?.route ?? .unknown, detail: evidence?.detail, url: evidence?.url)
  }

  init(route: Route, detail: String?, url: String?) {
    name = route.name
    self.detail = detail
    self.url = url.flatMap(URL.init(string:))
  }
}
