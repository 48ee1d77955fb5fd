import Foundation
import LaunchModel
import LaunchText

/// One app's rules from an apple-app-site-association file.
package struct SiteAssociation: Sendable {
  package static let mostBytes = 1 << 20
  private static let applesMostBytes = 128 * 1024

  package let rules: [LinkRule]
  /// What Apple would pass over in silence.
  package let notes: [String]

  /// `appID` may be nil where all the file's apps have the same rules.
  package init(_ bytes: [UInt8], named name: String, appID: String?) throws {
    guard bytes.count <= Self.mostBytes else {
      throw Failure(.badInput, "\(name) is over 1 MiB, and Apple reads no more than 128 KB. Is it the right file?")
    }
    guard !Self.isSigned(bytes) else {
      let command = ["openssl", "smime", "-verify", "-noverify", "-inform", "DER", "-in", name].commandLine
      throw Failure(
        .badInput,
        "\(name) is signed, which iOS hasn't needed since version 9. Serve plain JSON. To take it out: \(command)")
    }
    let (apps, notes) = try bytes.withBytes { text in
      var reader = AssociationReader(text: text.withoutByteOrderMark, name: name)
      return (try reader.apps(), reader.notes)
    }
    let names = apps.keys.sorted().joined(separator: ", ")
    if let appID {
      guard let own = apps[appID] else { throw Failure(.usage, "\(name) has no app \(appID.quoted). It has \(names).") }
      rules = own
    } else {
      guard let first = apps.values.first, apps.values.allSatisfy({ $0 == first }) else {
        throw Failure(.usage, "the apps in \(name) have different rules. Give --app-id one of these: \(names).")
      }
      rules = first
    }
    self.notes =
      notes
      + (bytes.count > Self.applesMostBytes
        ? ["\(name) is over Apple's limit of 128 KB, so devices may ignore it."] : [])
  }

  /// Whether it begins as a CMS message of the type signedData (RFC 5652), in DER or PEM.
  private static func isSigned(_ bytes: [UInt8]) -> Bool {
    let signedData: [UInt8] = [0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x07, 0x02]
    return (bytes.first == 0x30 && bytes.prefix(20).firstRange(of: signedData) != nil)
      || bytes.starts(with: "-----BEGIN".utf8)
  }
}

private struct AssociationReader {
  private static let ruleKeys = ["/", "?", "#", "exclude", "caseSensitive", "percentEncoded", "comment"]
  private static let builtIn: [String: [String]] = {
    let upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".map(String.init)
    let lower = upper.map { $0.lowercased() }
    let digit = (0...9).map(String.init)
    return [
      "upper": upper, "lower": lower, "alpha": lower + upper, "digit": digit, "alnum": lower + upper + digit,
      "xdigit": digit + lower.prefix(6) + upper.prefix(6),
    ]
  }()

  let text: Bytes
  let name: String
  private(set) var notes: [String] = []
  private var variables = builtIn

  init(text: Bytes, name: String) {
    self.text = text
    self.name = name
  }

  mutating func apps() throws -> [String: [LinkRule]] {
    if let fault = Configuration.syntaxFault(in: text) { throw Failure(.badInput, "\(name): \(fault)") }
    let file = try JSONScanner.parse(text)
    guard let links = file["applinks"], let details = links["details"] else {
      throw problem(at: file, "there is no applinks with details, so no link opens an app.")
    }
    noteKeys(of: links, outside: ["apps", "details", "defaults", "substitutionVariables"])
    try readVariables(in: links)
    let defaults = defaults(of: links)
    // The oldest files have an object, with the apps as its keys.
    let entries =
      details.elements.map { (id: JSONValue?.none, entry: $0) }
      + details.members.map { (id: Optional($0.key), entry: $0.value) }
    var apps: [String: [LinkRule]] = [:]
    for (key, entry) in entries {
      noteKeys(of: entry, outside: ["appID", "appIDs", "components", "paths", "defaults", "comment"])
      let ids = [key, entry["appID"]].compactMap { $0 } + (entry["appIDs"]?.elements ?? [])
      guard !ids.isEmpty, ids.allSatisfy({ $0.kind == .string }) else {
        throw problem(at: entry, "the entry needs appIDs, a list such as [\"TEAM.com.example.shop\"].")
      }
      for id in ids where !Self.hasTeam(id.text) {
        note(
          at: id,
          "\(id.text.quoted) matches no app, since it has no team id. Write it like ABCDE12345.com.example.shop.")
      }
      let rules = try rules(of: entry, defaults: self.defaults(of: entry) + defaults)
      for id in Set(ids.map(\.text)) { apps[id, default: []] += rules }
    }
    guard !apps.isEmpty else { throw problem(at: details, "details lists no app, so no link opens one.") }
    return apps
  }

  /// A team id is ten capitals and digits.
  private static func hasTeam(_ id: String) -> Bool {
    let team = id.utf8.prefix { $0.isUppercase || $0.isDigit }
    return team.count == 10 && id.dropFirst(10).first == "."
  }

  /// Patterns are matched against the link as it is encoded, unless they say otherwise.
  private mutating func noteRawCharacters(in pattern: String, at value: JSONValue) {
    let encoded = WebLink.percentEncoded(pattern)
    guard encoded != pattern else { return }
    note(at: value, "\(pattern.quoted) matches no link, since links are percent-encoded. Write \(encoded.quoted).")
  }

  private mutating func readVariables(in links: JSONValue) throws {
    if text.contains("$(region)") {
      variables["region"] = Locale.Region.isoRegions.map(\.identifier).filter { $0.count == 2 }
    }
    if text.contains("$(lang)") { variables["lang"] = Locale.LanguageCode.isoLanguageCodes.map(\.identifier) }
    for (key, values) in links["substitutionVariables"]?.members ?? [] {
      guard values.kind == .array else { throw problem(at: values, "a variable is a list of strings.") }
      variables[key.text] = values.elements.map(\.text)
    }
  }

  private mutating func defaults(of object: JSONValue) -> [JSONValue] {
    guard let defaults = object["defaults"] else { return [] }
    noteKeys(of: defaults, outside: Self.ruleKeys)
    return [defaults]
  }

  private mutating func rules(of entry: JSONValue, defaults: [JSONValue]) throws -> [LinkRule] {
    guard let list = entry["components"] ?? entry["paths"] else { return [] }
    guard list.kind == .array else { throw problem(at: list, "components and paths are lists.") }
    guard entry["components"] == nil else {
      if let paths = entry["paths"] {
        note(at: paths, "paths is left out, since the entry has components. Apple warns against mixing them.")
      }
      return try list.elements.map { try rule($0, defaults: defaults) }
    }
    return try list.elements.map { path in
      guard path.kind == .string else { throw problem(at: path, "a path is a string. Objects belong in components.") }
      let written = String(path.text.trimmingPrefix("NOT "))
      noteRawCharacters(in: written, at: path)
      return LinkRule(
        text: written, path: Wildcard(written), query: nil, fragment: nil, excludes: written != path.text,
        reading: WebLink.Reading())
    }
  }

  private mutating func rule(_ rule: JSONValue, defaults: [JSONValue]) throws -> LinkRule {
    guard rule.kind == .object else { throw problem(at: rule, "a component is an object, such as {\"/\": \"/p/*\"}.") }
    noteKeys(of: rule, outside: Self.ruleKeys)
    func value(_ key: StaticString, _ kinds: JSONValue.Kind..., is wanted: String) throws -> JSONValue? {
      guard let value = ([rule] + defaults).lazy.compactMap({ $0[key] }).first else { return nil }
      guard kinds.contains(value.kind) else { throw problem(at: value, "\("\(key)".quoted) takes \(wanted).") }
      return value
    }
    func flag(_ key: StaticString) throws -> Bool? {
      try value(key, .boolean, is: "true or false, with no quotes").map { $0.text == "true" }
    }
    let path = try value("/", .string, is: "a string")
    let fragment = try value("#", .string, is: "a string")
    var query = try value("?", .string, .object, is: "a string or an object")
    let reading = try WebLink.Reading(
      isCaseSensitive: flag("caseSensitive") ?? true, isPercentEncoded: flag("percentEncoded") ?? true)
    let excludes = try flag("exclude") ?? false
    if let odd = query?.members.first(where: { $0.value.kind != .string }) {
      note(at: odd.value, "Apple ignores this whole query, since the value of \(odd.key.text.quoted) is no string.")
      query = nil
    }
    let patterns = [path, fragment, query].compactMap { $0 }.flatMap {
      $0.kind == .object ? $0.members.map(\.value) : [$0]
    }
    for pattern in patterns where reading.isPercentEncoded { noteRawCharacters(in: pattern.text, at: pattern) }
    let written = query.map {
      $0.kind == .string ? $0.text : $0.members.map { "\($0.key.text)=\($0.value.text)" }.joined(separator: "&")
    }
    return LinkRule(
      text: (path?.text ?? "*") + (written.map { "?" + $0 } ?? "") + (fragment.map { "#" + $0.text } ?? ""),
      path: path.map { pattern($0) },
      query: query.map {
        $0.kind == .string
          ? .whole(pattern($0)) : .items(Dictionary($0.members.map { ($0.key.text, pattern($0.value)) }) { $1 })
      },
      fragment: fragment.map { pattern($0) }, excludes: excludes, reading: reading)
  }

  private mutating func pattern(_ value: JSONValue) -> Wildcard {
    Wildcard(value.text) { variable in
      if variables[variable] == nil { note(at: value, "there is no variable \(variable.quoted).") }
      return variables[variable]
    }
  }

  private mutating func noteKeys(of object: JSONValue, outside known: [String]) {
    for (key, _) in object.members where !known.contains(key.text) {
      let meant = ["path": "/", "query": "?", "fragment": "#"][key.text].map { " Did you mean \($0)?" }
      note(at: key, "Apple ignores the key \(key.text.quoted).\(meant ?? key.text.suggestion(among: known))")
    }
  }

  private mutating func note(at value: JSONValue, _ sentence: String) {
    guard notes.count < 20 else { return }
    let note = "\(place(of: value)): \(sentence)"
    if !notes.contains(note) { notes.append(note) }
  }

  private func problem(at value: JSONValue, _ sentence: String) -> Failure {
    Failure(.badInput, "\(place(of: value)): \(sentence)")
  }
  private func place(of value: JSONValue) -> String {
    "\(name), line \(text.prefix(text.offset(of: value.raw)).buffer.count { $0 == "\n" } + 1)"
  }
}
