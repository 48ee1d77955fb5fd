/// Teaches launchdb an app's own routes. The first rule that matches wins.
package struct RouteRules: Equatable, Sendable {
  package struct Rule: Equatable, Sendable {
    /// Patterns in which `*` matches anything and case doesn't matter. A rule with both needs both.
    package let url: String?
    package let activityType: String?
    package let route: Route

    package init(url: String? = nil, activityType: String? = nil, route: Route) {
      self.url = url
      self.activityType = activityType
      self.route = route
    }
  }

  package let rules: [Rule]

  /// Templates that the dimension `path` groups by.
  package let paths: [PathPattern]

  package init(_ rules: [Rule] = [], paths: [PathPattern] = []) {
    self.rules = rules
    self.paths = paths
  }

  package var count: Int { rules.count + paths.count }

  /// The first template that matches, or else the path itself.
  package func template(for path: Bytes) -> Bytes { paths.first { $0.matches(path) }?.bytes ?? path }

  /// The route that the rules give in place of `route`. A notification or background work stays what it is, whatever
  /// URL it goes on to open.
  package func apply(to route: Route?, url: String?, activityType: String?) -> Route? {
    if rules.isEmpty { return route }
    if let route, route.isNotification || route.isBackground || route == .inAppLink { return route }
    return rules.first { Self.matches($0.url, url) && Self.matches($0.activityType, activityType) }?.route ?? route
  }

  private static func matches(_ pattern: String?, _ text: String?) -> Bool {
    guard let pattern else { return true }
    guard let text else { return false }
    return pattern.withBytes { pattern in text.withBytes { matches(pattern, $0) } }
  }

  /// On a mismatch, the latest star takes one more byte. Earlier stars never need to.
  private static func matches(_ pattern: Bytes, _ text: Bytes) -> Bool {
    var inPattern = 0
    var inText = 0
    var star: (pattern: Int, text: Int)?
    while inText < text.count {
      if pattern[inPattern] == "*" {
        inPattern += 1
        star = (inPattern, inText)
      } else if inPattern < pattern.count, pattern[inPattern].lowercased == text[inText].lowercased {
        inPattern += 1
        inText += 1
      } else if let latest = star {
        inPattern = latest.pattern
        inText = latest.text + 1
        star = (inPattern, inText)
      } else {
        return false
      }
    }
    return pattern.dropFirst(inPattern).buffer.allSatisfy { $0 == "*" }
  }
}
