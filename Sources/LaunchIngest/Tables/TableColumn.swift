import LaunchFormats
import LaunchModel
import LaunchText

/// What one column of a table holds.
enum TableColumn: Equatable, Sendable {
  case field(EventField)
  /// A launch's time, in units of this many milliseconds. Each such column gives a launch.
  case duration(scale: Double, isCold: Bool = false)
  /// The date, for a table with no `ts` or with only the time of day there.
  case date
  case property(String)
  case dropped

  private static let fields = KeywordTable(
    EventField.allCases.filter { $0 != .launchdb }.map { ($0.name, $0) } + EventField.aliases)
  private static let dateNames = KeywordTable(["date", "datetime", "day", "created_at"].map { ($0, true) })
  static let scales: [String: Double] = [
    "ms": 1, "msec": 1, "millis": 1, "milliseconds": 1, "s": 1000, "sec": 1000, "secs": 1000, "seconds": 1000,
  ]

  /// For the name of an event's field, which may have brackets in it, or of a property.
  init?(fieldNamed name: String) {
    if let field = Self.fields[name] ?? Self.fields[name.prefix(40).filter { !"()[]（）".contains($0) }] {
      self = field == .duration ? .duration(scale: 1) : .field(field)
    } else if name.lowercased().hasPrefix("property.") {
      self = .property(String(name.dropFirst(9)))
    } else {
      return nil
    }
  }

  /// For the other names that teams give to a date or a duration.
  init?(looselyNamed name: String) {
    let words = Self.words(of: name)
    let units = words.compactMap { Self.scales[$0] }
    let subject = words.filter { Self.scales[$0] == nil && !["time", "in", "app", "cold"].contains($0) }.joined()
    if Self.dateNames[name] != nil {
      self = .date
    } else if units.count == 1, subject == "duration" || Self.isLaunchTime(name) {
      self = .duration(scale: units[0], isCold: words.contains("cold"))
    } else {
      return nil
    }
  }

  /// Whether a header such as `launch_ms` or `Startup time (s)` can only be the time that a launch took.
  static func isLaunchTime(_ name: String) -> Bool {
    let words = words(of: name)
    let subject = words.filter { scales[$0] == nil && !["time", "duration", "in", "app", "cold"].contains($0) }.joined()
    let isStart = subject == "start" && (words.contains("cold") || words.contains("app"))
    return words.count { scales[$0] != nil } == 1 && (subject == "launch" || subject == "startup" || isStart)
  }

  /// Whether a cell says only `ms` or `(s)`.
  static func isUnit(_ cell: String) -> Bool { cell.utf8.count < 16 && scales[cell.words.joined()] != nil }

  /// Without the numbers that tell repeated measurements apart.
  static func words(of name: String) -> [String] { String(name.prefix(60)).words.filter { Int($0) == nil } }

  var isDuration: Bool { if case .duration = self { true } else { false } }
}

/// The columns that `--column FIELD=HEADER[,HEADER...]` names.
package struct NamedColumns: Sendable {
  /// As they were given.
  private(set) var flags: [String] = []
  private(set) var named: [(headers: String, column: TableColumn)] = []

  package init() {}

  package init(_ flags: [String]) throws {
    self.flags = flags
    for flag in flags {
      let parts = flag.split(separator: "=", maxSplits: 1).map(String.init)
      guard parts.count == 2 else { throw Failure(.usage, "write --column FIELD=HEADER, not \(flag.quoted).") }
      let isSeconds = Keyword(parts[0]) == Keyword("duration_s")
      guard let column = isSeconds ? .duration(scale: 1000) : TableColumn(fieldNamed: parts[0]) else {
        let names = EventField.allCases.filter { $0 != .launchdb }.map(\.name) + ["duration_s", "property.NAME"]
        throw Failure(
          .usage,
          "\(parts[0].quoted) isn't a field.\(parts[0].suggestion(among: names)) They are \(names.joined(separator: ", "))."
        )
      }
      named.append((parts[1], column))
    }
  }

  /// What each of a table's `names` is said to be, and the headers that the table doesn't have.
  func match(_ names: [String]) -> (columns: [TableColumn?], absent: [String]) {
    var columns = [TableColumn?](repeating: nil, count: names.count)
    var absent: [String] = []
    let keywords = names.map { Keyword($0) }
    for (headers, column) in named {
      // A header may have a comma of its own.
      for header in keywords.contains(Keyword(headers)) ? [headers] : headers.split(separator: ",").map(String.init) {
        let places = names.indices.filter { keywords[$0] == Keyword(header) }
        if places.isEmpty { absent.append(header) }
        for place in places { columns[place] = column }
      }
    }
    return (columns, absent)
  }
}
