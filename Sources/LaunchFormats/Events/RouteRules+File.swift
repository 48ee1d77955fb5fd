import LaunchModel
import LaunchText

extension RouteRules {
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
