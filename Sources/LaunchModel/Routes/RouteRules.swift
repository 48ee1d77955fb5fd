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
  func template(for path: Bytes) -> Bytes { paths.first { $0.matches(path) }?.bytes ?? path }

  /// The route that the rules give in place of `route`. A notification or background work stays what it is, whatever
  /// URL it goes on to open.
  package func apply(to route: Route?, url: String?, activityType: String?) -> Route? {
    if rules.isEmpty { return route }
    if let route, route.isNotification || route.isBackground || route == .inAppLink { return route }
    return rules.first { Self.matches($0.url, url) && Self.matches($0.activityType, activityType) }?.route ?? route
  }

  /// The rules as the file that sets them.
  package var json: String {
    let lines = rules.map { rule in
      "\n  "
        + JSONObjectWriter {
          $0.add("url", rule.url)
          $0.add("activity_type", rule.activityType)
          $0.add("route", rule.route.name)
        }.text
    }
    let templates = paths.isEmpty ? "" : ", \"paths\": [\(paths.map(\.text.json).joined(separator: ", "))]"
    return "{\"routes\": [\(lines.joined(separator: ","))\(rules.isEmpty ? "" : "\n")]\(templates)}"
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

extension RouteRules: Decodable {
  package init(from decoder: any Decoder) throws {
    let object = try StrictObject(from: decoder, keys: ["routes", "paths"])
    let paths: [String]? = try object.optional("paths")
    if let odd = paths?.first(where: { !$0.hasPrefix("/") }) {
      throw object.problem("the path \(odd.quoted) must begin with a slash, like /p/:id.")
    }
    let rules: [Rule] = try paths == nil ? object.required("routes") : object.optional("routes") ?? []
    self.init(rules, paths: (paths ?? []).map(PathPattern.init))
  }
}

extension RouteRules.Rule: Decodable {
  package init(from decoder: any Decoder) throws {
    let object = try StrictObject(from: decoder, keys: ["url", "activity_type", "route"])
    let name: String = try object.required("route")
    self.init(
      url: try object.optional("url"), activityType: try object.optional("activity_type"), route: Route(named: name))
    if name.words.isEmpty { throw object.problem("the route needs a name.") }
    if url == nil, activityType == nil { throw object.problem("a rule needs a \"url\" or an \"activity_type\".") }
  }
}
