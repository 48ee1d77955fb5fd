import Foundation
import LaunchFormats
import LaunchHost
import LaunchIngest
import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchStore
import LaunchSystem
import LaunchText

/// The values of the flags that several commands take.
extension Arguments {
  var databasePath: String { self[.db] ?? Self.environment("LAUNCHDB") ?? "launches.db" }

  /// Opens the database for reading, and puts any error of SQLite's into a user's terms.
  func reading<T>(_ body: (Snapshot) throws -> T) throws -> T {
    let snapshot = try Snapshot(path: databasePath)
    return try snapshot.file.explainingErrors {
      try Secrets.$inSharedOutput.withValue(snapshot.secrets()) { try body(snapshot) }
    }
  }

  /// Asks the database a question, and has `show` print the answer. The snapshot is closed first: a reader that is
  /// blocked on stdout would hold back checkpoints.
  @discardableResult
  func answer<Answer>(_ ask: (Snapshot) throws -> Answer, show: (Answer) throws -> Void) throws -> Answer {
    let (answer, secrets) = try reading { (try ask($0), Secrets.inSharedOutput) }
    try Secrets.$inSharedOutput.withValue(secrets) { try show(answer) }
    return answer
  }

  /// Asks the database a question, and prints the answer in the chosen format.
  @discardableResult
  func present<Answer: Presentable>(_ ask: (Snapshot) throws -> Answer) throws -> Answer {
    let format = try format()
    return try answer(ask) { try Terminal.present($0, as: format) }
  }

  /// The same, for an answer that can also be given as JUnit XML.
  func present<Answer: Gate>(gate ask: (Snapshot) throws -> Answer) throws -> Answer {
    let format = try gateFormat()
    return try answer(ask) { try Terminal.present(gate: $0, as: format) }
  }

  /// Nil for JUnit XML.
  func gateFormat() throws -> Format? { self[.format]?.lowercased() == "junit" ? nil : try format() }

  func count(of flag: Flag, atLeast least: Int = 1) throws -> Int? {
    try value(of: flag, expected: "a whole number, \(least) or more") { Int($0).flatMap { $0 >= least ? $0 : nil } }
  }

  /// As a fraction.
  func threshold() throws -> Double? {
    try value(of: .failOver, expected: "a percentage such as 5%") { text -> Double? in
      // A bare 0.05 could mean either 5% or a hundredth of that.
      let number = String(text.hasSuffix("%") ? text.dropLast() : text[...]).withBytes(Double.init(plain:))
      return number.flatMap { $0 >= 1 || $0 == 0 || ($0 > 0 && text.hasSuffix("%")) ? $0 / 100 : nil }
    }
  }

  func milliseconds(of flag: Flag) throws -> Double? {
    try value(of: flag, expected: "a duration with its unit, such as 30s, 500ms or 2m") { text -> Double? in
      let number = text.prefix { !$0.isLetter }
      let unit = ["ms": 1.0, "s": 1000, "m": 60_000, "h": 3_600_000][text.dropFirst(number.count)]
      return String(number).withBytes(Double.init(plain:)).flatMap { count in count > 0 ? unit.map { $0 * count } : nil
      }
    }
  }

  /// The items of a flag that takes a comma-separated list.
  func list(_ flag: Flag) -> [String] { all(flag).flatMap { $0.split { $0 == "," || $0 == " " } }.map(String.init) }

  func dimensions(default usual: [LaunchDimension] = []) throws -> [LaunchDimension] {
    groupingNames.isEmpty ? usual : try groupingNames.map(LaunchDimension.init(typed:))
  }

  /// `selection` has the launches among which `latest` and `previous` are looked for.
  func allow(_ pairs: [(String, String)], in filter: inout Filter, within selection: Selection = Selection()) throws {
    func pick(_ pairs: [(String, String)], in filter: inout Filter) throws {
      for (name, value) in pairs { try filter.allow(LaunchDimension(typed: name), value) }
      guard filter.conditions[.appVersion] != nil else { return }
      try reading { try filter.resolveAppVersions(within: selection, in: $0) }
    }
    try pick(pairs.filter { !$0.0.hasSuffix("!") }, in: &filter)
    // `DIM!=VALUE` has been split at its equals sign.
    for (name, value) in pairs where name.hasSuffix("!") {
      var unwanted = Filter()
      try pick([(String(name.dropLast()), value)], in: &unwanted)
      filter.exclude(unwanted)
    }
  }

  func socketPath() throws -> String {
    guard let path = self[.socket] ?? Self.environment("LAUNCHDB_SOCKET") else {
      throw Failure(.usage, "name the socket with --socket PATH, such as /tmp/launchdb.sock.")
    }
    return path
  }

  func format() throws -> Format {
    try value(of: .format, expected: "table, json, csv or markdown (and html for report, junit for the gates)") {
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
    for dimension in LaunchDimension.named {
      for list in all(Flag(dimension)) { try selection.filter.allow(dimension, list) }
    }
    try allow(pairs(.where), in: &selection.filter)
    selection.longestMilliseconds = try milliseconds(of: .maxDuration) ?? selection.longestMilliseconds
    selection.phase = self[.phase]
    return selection
  }

  var rowChoice: RowChoice {
    var choice = RowChoice()
    choice.onlyOverall = has(.overall)
    choice.everyGroup = has(.all)
    choice.commandFlags = databaseFlags
    return choice
  }

  /// What a suggested command needs to reach the same database.
  var databaseFlags: [String] { self[.db].map { ["--db", $0] } ?? [] }

  /// The names given to `--by`, without repeats.
  var groupingNames: [String] {
    var seen: Set<String> = []
    // A property's name may have spaces in it.
    let names = all(.moreGrouping).flatMap { $0.split(separator: ",") }.flatMap {
      $0.contains(".") ? [$0] : $0.split(separator: " ")
    }
    return names.map { String($0).withBytes(\.trimmed.string) }
      .filter { seen.insert(LaunchDimension(named: $0)?.name ?? $0.lowercased()).inserted }
  }

  func inputOptions() throws -> InputOptions {
    var options = InputOptions()
    for label in Label.allCases { self[Flag(label)]?.withBytes { options.labels.set(label, to: $0) } }
    options.zone = try zone() ?? options.zone
    options.dateOrder = try value(of: .dateOrder, expected: "dmy or mdy") { DateOrder(rawValue: $0.lowercased()) }
    options.columns = try NamedColumns(all(.column))
    options.onlyProcess = self[.onlyProcess]
    options.readyText = try value(of: .ready, expected: "some text that the app logs") { $0.isEmpty ? nil : $0 }
    for (name, value) in try pairs(.property) {
      // An unset shell variable would otherwise give every job the same commit.
      guard !name.isEmpty, !value.isEmpty else {
        throw Failure(.usage, "--property needs a name and a value, as in commit=1a2b3c4.")
      }
      options.properties[name.hasPrefix("property.") ? String(name.dropFirst(9)) : name] = value
    }
    options.isStrict = has(.strict)
    options.secrets = Secrets(keeping: list(.keepParam))
    options.secrets.keepsAll = has(.keepSecrets)
    return options
  }

  private static func environment(_ name: String) -> String? {
    ProcessInfo.processInfo.environment[name].flatMap { $0.isEmpty ? nil : $0 }
  }
}

extension LaunchDimension {
  init(typed name: String) throws {
    guard let dimension = Self(named: name) else {
      let names = Self.names
      let suggestion = Self.likelyMeaning(of: name).map { " Did you mean \($0)?" } ?? name.suggestion(among: names)
      throw Failure(
        .usage,
        "\(name.quoted) isn't a dimension.\(suggestion) They are \(names.joined(separator: ", ")).")
    }
    self = dimension
  }

  /// For the names that people try first, which are no typos.
  private static func likelyMeaning(of name: String) -> String? {
    let word = name.lowercased().replacingOccurrences(of: "-", with: "_")
    if Properties.contextNames.contains(word) || ["build", "commit", "scenario", "campaign"].contains(word) {
      return "property." + word
    }
    if word.hasPrefix("utm_") { return "query." + word }
    return [
      "version": "app_version", "release": "app_version", "ios": "os_version", "system": "os_version",
      "model": "device", "phone": "device",
      "state": "start_state", "date": "day", "branch": "run", "url": "link or path", "duration": "duration_bucket",
    ][word]
  }
}

extension Configuration {
  static func read<T: Decodable>(_ type: T.Type, at path: String) throws -> T {
    try decode(type, from: Data(Descriptor.contents(ofArgument: path)), file: path)
  }
}

extension Descriptor {
  /// All of a file, or for `-` of stdin.
  static func contents(ofArgument path: String) throws -> [UInt8] {
    try (path == "-" ? Descriptor.standardInput : Descriptor(path: path, .read)).readToEnd()
  }
}
