import Foundation
import LaunchIngest
import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchStore
import LaunchSystem

/// The values of the flags that several commands take.
extension Arguments {
  var databasePath: String { self[.db] ?? Self.environment("LAUNCHDB") ?? "launches.db" }

  /// Opens the database for reading, and puts any error of SQLite's into a user's terms.
  func reading<T>(_ body: (Snapshot) throws -> T) throws -> T {
    let snapshot = try Snapshot(path: databasePath)
    return try snapshot.file.explainingErrors { try body(snapshot) }
  }

  /// Asks the database a question, and prints the answer in the chosen format.
  @discardableResult
  func present<Answer: Presentable>(_ ask: (Snapshot) throws -> Answer) throws -> Answer {
    let format = try format()
    // The snapshot is closed first: a reader that is blocked on stdout would hold back checkpoints.
    let answer = try reading(ask)
    try Terminal.present(answer, as: format)
    return answer
  }

  func socketPath() throws -> String {
    guard let path = self[.socket] ?? Self.environment("LAUNCHDB_SOCKET") else {
      throw Failure(.usage, "name the socket with --socket PATH, such as /tmp/launchdb.sock.")
    }
    return path
  }

  func format() throws -> Format {
    try value(of: .format, expected: "table, json, csv or markdown (and html, for report)") {
      Format(rawValue: $0.lowercased() == "md" ? "markdown" : $0.lowercased())
    } ?? .table
  }

  func zone() throws -> Zone? {
    try value(of: .outputZone, expected: "a zone such as Asia/Tokyo, UTC, +09:00 or local", read: Zone.init(named:))
  }

  func time(of flag: Flag, endOfDay: Bool = false) throws -> Timestamp? {
    let zone = try zone() ?? .utc
    return try value(of: flag, expected: "a date (2026-03-01), a time (2026-03-01T10:00:00Z) or an age (7d, 12h)") {
      Timestamp(boundary: $0, in: zone, endOfDay: endOfDay)
    }
  }

  func selection() throws -> Selection {
    var selection = Selection()
    selection.filter.zone = try zone() ?? .utc
    selection.filter.since = try time(of: .since)
    selection.filter.until = try time(of: .until, endOfDay: true)
    for dimension in LaunchDimension.allCases {
      for list in all(Flag(dimension)) { try selection.filter.allow(dimension, list) }
    }
    let longest = try value(of: .maxDuration, expected: "a duration with its unit, such as 30s, 500ms or 2m") {
      text -> Double? in
      let number = text.prefix { !$0.isLetter }
      let unit = ["ms": 1.0, "s": 1000, "m": 60_000, "h": 3_600_000][text.dropFirst(number.count)]
      return String(number).withBytes(Double.init(plain:)).flatMap { count in count > 0 ? unit.map { $0 * count } : nil
      }
    }
    selection.longestMilliseconds = longest ?? selection.longestMilliseconds
    return selection
  }

  /// The names given to `--by`, without repeats.
  var groupingNames: [String] {
    var seen: Set<Keyword> = []
    return all(.by(default: "")).flatMap { $0.split { $0 == "," || $0 == " " } }.map(String.init)
      .filter { seen.insert(Keyword($0)).inserted }
  }

  func inputOptions() throws -> InputOptions {
    var options = InputOptions()
    for label in Label.allCases { self[Flag(label)]?.withBytes { options.labels.set(label, to: $0) } }
    options.zone = try zone() ?? options.zone
    options.onlyProcess = self[.onlyProcess]
    options.isStrict = has(.strict)
    options.secrets.keepsAll = has(.keepSecrets)
    return options
  }

  private static func environment(_ name: String) -> String? {
    ProcessInfo.processInfo.environment[name].flatMap { $0.isEmpty ? nil : $0 }
  }
}

extension LaunchDimension {
  init(typed name: String) throws {
    guard let dimension = Self.spellings[name] else {
      let names = Self.allCases.map(\.rawValue)
      throw Failure(
        .usage,
        "\(name.quoted) isn't a dimension.\(name.suggestion(among: names)) They are \(names.joined(separator: ", ")).")
    }
    self = dimension
  }
}

extension Configuration {
  static func read<T: Decodable>(_ type: T.Type, at path: String) throws -> T {
    let data = Data(try (path == "-" ? Descriptor.standardInput : Descriptor(path: path, .read)).readToEnd())
    return try decode(type, from: data, file: path)
  }
}
