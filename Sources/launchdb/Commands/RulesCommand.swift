import LaunchFormats
import LaunchModel
import LaunchStore
import LaunchText

extension Command {
  static let rules = Command(
    name: "rules", summary: "Set or print the rules that name an app's own routes.",
    discussion: """
      A rule matches a url or an activity_type, in which * matches anything, and the first match wins. Setting the rules
      replaces the old ones and derives every launch again. "paths": ["/p/:id", "/help/*"] gives the templates that the
      dimension path groups by.
      """,
    operands: .init(synopsis: "[FILE]", count: 0...1), flags: [.db],
    examples: [
      #"echo '{"routes": [{"url": "shop-widget://*", "route": "widget"}]}' > rules.json"#, "launchdb rules rules.json",
    ]
  ) { arguments in
    guard let path = arguments.operands.first else {
      try Terminal.write(arguments.reading(\.totals.rules.json) + "\n")
      return .success
    }
    let rules = try Configuration.read(RouteRules.self, at: path)
    try Store(path: arguments.databasePath).write { try $0.setRules(rules) }
    Terminal.say(["Set \(rules.count.counting("rule")), and derived every launch again."])
    return .success
  }
}
