import LaunchModel

/// Everyday wording for launchdb's terms, such as `cold start` for `not_loaded`.
enum PlainWords {
  /// `cold start`.
  static func launch(from state: String?) -> String {
    switch state.flatMap(StartState.init) {
    case .notLoaded: "cold start"
    case .prewarmed: "prewarmed start"
    case .backgrounded: "return"
    case .active: "link while open"
    case .unknown, nil: "launch"
    }
  }

  /// `cold starts`.
  static func launches(from state: String?) -> String {
    switch state.flatMap(StartState.init) {
    case .notLoaded, .prewarmed: launch(from: state) + "s"
    case .backgrounded: "returns from the background"
    case .active: "openings while in front"
    case .unknown, nil: "launches"
    }
  }

  /// `universal link`. An app's own route keeps its name.
  static func route(_ name: String) -> String {
    ["direct": "icon or app switcher", "url_scheme": "URL scheme", "in_app_link": "link inside the app"][name]
      ?? (Route.listed.contains { $0.name == name } ? String(name.map { $0 == "_" ? " " : $0 }) : name)
  }

  /// `to first frame`.
  static func end(of measure: String) -> String {
    if let known = measures[measure] { return known.end }
    guard let (_, last) = markers(of: measure) else { return "as \(measure)" }
    return "to " + marker(last)
  }

  /// `from process start to first frame`.
  static func extent(of measure: String) -> String {
    if let known = measures[measure] { return known.extent }
    return markers(of: measure).map { "from \(marker($0)) to \(marker($1))" } ?? "as \(measure)"
  }

  /// `process start → didFinishLaunching` for a span, and any other phase's own name.
  static func phase(_ name: String, kind: Phase.Kind) -> String {
    kind == .span ? markers(of: name).map { "\(marker($0)) → \(marker($1))" } ?? name : name
  }

  private static let measures: [String: (end: String, extent: String)] = [
    "reported": ("as reported", "by whatever reported them"),
    "apple_reported": ("by Apple's clock", "by Apple's own clock, which seems to run until the app responds"),
    "apple_first_frame": ("to first frame, by Apple's clock", "to the first frame, by Apple's own signposts"),
    "xctest": ("by XCTest", "by XCTest, to the first frame"),
    "xctest_responsive": ("by XCTest, until responsive", "by XCTest, until the app responds"),
  ]

  private static func markers(of span: String) -> (String, String)? {
    let parts = span.split(separator: "..").map(String.init)
    return parts.count == 2 ? (parts[0], parts[1]) : nil
  }

  /// A delegate method needs no other name.
  private static func marker(_ name: String) -> String {
    let names = [
      "processStart": "process start", "bootstrap": "process start", "uikitInit": "UIKit's start",
      "firstFrame": "first frame", "sceneReady": "first content", "request": "the request to open",
      "scenePreparing": "waking the scene",
    ]
    return names[name] ?? name
  }
}

extension String {
  var capitalizedFirst: String { prefix(1).uppercased() + dropFirst() }
  var lowercasedFirst: String { prefix(1).lowercased() + dropFirst() }
}
