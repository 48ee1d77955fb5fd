import LaunchFormats
import LaunchModel
import LaunchStore
import LaunchText

/// Something to group or filter launches by. Each knows how to read itself, so a new one is one entry here.
package struct LaunchDimension: Hashable, Sendable {
  /// Where the value comes from, which decides how cheaply a scan can get at it.
  package enum Source: Sendable {
    case labels(@Sendable (Labels) -> String?)
    case kind(@Sendable (Launch.Kind) -> String?)
    case day(@Sendable (Day) -> Day)
    /// The `DurationBucket` of its duration.
    case duration
    /// Part of a text of the launch's own. `find` picks its bytes, and `decode` runs once for each distinct pick.
    case text(
      TextColumn, find: @Sendable (Bytes, RouteRules) -> Bytes?, decode: @Sendable (Bytes) -> String = { $0.string })
  }

  package static let route = Self("route", .kind { $0.route.name })
  package static let startState = Self("start_state", .kind { $0.startState.rawValue })
  package static let os = Self("os", .labels { $0.os })
  package static let osVersion = Self("os_version", .labels { $0.osVersion })
  package static let osMajor = Self("os_major", .labels { $0.osVersion.flatMap(Version.major).map(String.init) })
  package static let app = Self("app", .labels { $0.app })
  package static let appVersion = Self("app_version", .labels { $0.appVersion })
  package static let device = Self("device", .labels { $0.device })
  package static let run = Self("run", .labels { $0.run })
  package static let outcome = Self("outcome", .kind { $0.outcome.rawValue })
  package static let measure = Self("measure", .kind { $0.measure })
  package static let link = Self("link", .kind { $0.link })
  package static let detail = Self("detail", .text(.detail, find: { detail, _ in detail }))
  package static let handled = Self("handled", .kind { $0.handled.map(String.init) })
  package static let day = Self("day", .day { $0 })
  package static let path = Self("path", .text(.url, find: { url, rules in url.path.map(rules.template) }))
  package static let week = Self("week", .day { $0.monday })
  package static let ending = Self("ending", .kind { $0.ending?.rawValue })
  package static let durationBucket = Self("duration_bucket", .duration)
  /// What `drive` and `ab` opened.
  package static let scenario = property("scenario")
  /// What tells one install's launches from another's on the same model of phone.
  package static let install = property("install")
  /// The rest of the context that LaunchDBKit records.
  package static let firstLaunch = property("first_launch")
  static let distribution = property("distribution")
  static let lowPower = property("low_power")
  static let thermal = property("thermal")
  static let debugger = property("debugger")

  /// The columns of the `launches` view.
  package static let inView: [Self] = [
    .route, .startState, .os, .osVersion, .osMajor, .app, .appVersion, .device, .run, .outcome, .measure, .link,
    .detail,
    .handled, .day,
  ]
  /// The dimensions that have a name and a command-line flag of their own.
  package static let named = inView + [.path, .week, .ending, .durationBucket]
  /// For help and completions.
  package static let names = named.map(\.name) + ["query.NAME", "property.NAME"]

  private static func query(_ item: String) -> Source {
    let name = Array(item.utf8)
    return .text(.url, find: { url, _ in name.withBytes(url.queryItem) }, decode: \.queryDecoded)
  }

  /// As much of the URL as `find` picks.
  package static func url(_ find: @escaping @Sendable (Bytes) -> Bytes) -> Self {
    Self("url", .text(.url, find: { url, _ in find(url) }))
  }

  package static func property(_ path: String) -> Self { Self("property." + path, value(ofProperty: path)) }

  private static func value(ofProperty path: String) -> Source {
    // Most properties can be passed over unparsed. A key with nothing to escape is stored as it reads.

    let first = Array(path.prefix { $0 != "." }.utf8.prefix { $0.isAlphanumeric || $0 == "_" })
    return .text(
      .properties,
      find: { json, _ in
        guard first.isEmpty || first.withBytes({ json.firstIndex(ofBytes: $0) }) != nil else { return nil }
        return (try? JSONScanner.parse(json))?.value(at: path[...])?.literal
      },
      decode: { (try? JSONScanner.parse($0))?.text ?? "" })
  }

  /// The column's name.
  package let name: String
  package let source: Source

  private init(_ name: String, _ source: Source) {
    self.name = name
    self.source = source
  }

  /// Reads a name as people type it.
  package init?(named text: String) {
    let parts = text.split(separator: ".", maxSplits: 1).map(String.init)
    if let known = Self.spellings[text] {
      self = known
    } else if parts.count == 2, parts[0].lowercased() == "query" {
      self.init(text, Self.query(parts[1]))
    } else if parts.count == 2, ["property", "properties"].contains(parts[0].lowercased()) {
      self.init(text, Self.value(ofProperty: parts[1]))
    } else {
      return nil
    }
  }

  private static let spellings = KeywordTable(named.map { ($0.name, $0) } + [("starting_state", .startState)])

  /// For a property at the top level: its key.
  var propertyKey: Substring? {
    guard case .text(.properties, _, _) = source else { return nil }
    let key = name.drop { $0 != "." }.dropFirst()
    return key.contains(".") ? nil : key
  }

  package func value(in labels: Labels) -> String? { if case .labels(let read) = source { read(labels) } else { nil } }
  package func value(in kind: Launch.Kind) -> String? { if case .kind(let read) = source { read(kind) } else { nil } }
  package func value(on day: Day) -> String? { if case .day(let read) = source { read(day).description } else { nil } }

  package static func == (left: Self, right: Self) -> Bool { left.name == right.name }
  package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}

extension JSONValue {
  /// Dots go into objects, unless a key has the dots itself. A null is no value.
  fileprivate func value(at path: Substring) -> JSONValue? {
    let members = members
    if let found = members.first(where: { $0.key.text == path }) {
      return found.value.kind == .null ? nil : found.value
    }
    return members.lazy.compactMap { key, value in
      path.hasPrefix(key.text + ".") ? value.value(at: path.dropFirst(key.text.count + 1)) : nil
    }.first
  }

  /// As written, with a string's quotes.
  var literal: Bytes { kind == .string ? Bytes(start: raw.start - 1, count: raw.count + 2) : raw }
}
