import LaunchFormats
import LaunchModel
import LaunchStore
import LaunchText

/// Picks launches by their dimensions and their time.
package struct Filter: Sendable {
  /// A launch must match one value of every dimension here.
  package private(set) var conditions: [LaunchDimension: [Match]] = [:]
  package var since: Timestamp?
  package var until: Timestamp?
  /// Where `latest` or `previous` was asked for: the versions that each app may have.
  package private(set) var releases: [String?: [String]]?
  /// Where days begin.
  package var zone = Zone.utc

  package indirect enum Match: Equatable, Sendable {
    case equal(String)
    case majorVersion(Int)
    /// `5.2.0` for `v5.2.0` and `5.2.0 (1234)`.
    case appVersion(String)
    /// `5.2` for `5.2.1`.
    case versionLine(String)
    case days(ClosedRange<Day>)
    case absent
    case not([Match])
    /// One of each list.
    case both([Match], [Match])

    /// The first and the last day that any of them matches.
    fileprivate static func days(of matches: [Match]) -> ClosedRange<Day>? {
      let ranges = matches.compactMap { match -> ClosedRange<Day>? in
        if case .both(_, let second) = match { return days(of: second) }
        return if case .days(let range) = match { range } else { nil }
      }
      return ranges.map(\.lowerBound).min().flatMap { first in ranges.map(\.upperBound).max().map { first...$0 } }
    }

    func matches(_ value: String?) -> Bool {
      switch self {
      case .equal(let wanted): value == wanted
      case .majorVersion(let major): value.flatMap(Version.major) == major
      case .appVersion(let name): value.map { AppVersion($0).name } == name
      case .versionLine(let line): value.map { AppVersion($0).name.hasPrefix(line + ".") } == true
      case .days(let range): value.flatMap { Day($0) }.map(range.contains) ?? false
      case .absent: value == nil
      case .not(let matches): !matches.contains { $0.matches(value) }
      case .both(let first, let second): [first, second].allSatisfy { $0.contains { $0.matches(value) } }
      }
    }
  }

  package init() {}

  /// Also accepts the values of `list`, which are separated by commas and spelled in any way that events may be.
  package mutating func allow(_ dimension: LaunchDimension, _ list: String) throws {
    var matches = try Self.values(in: list, of: dimension).flatMap { try Self.matches(for: $0, of: dimension) }
    guard !matches.isEmpty else { throw Failure(.usage, "\(dimension.name) needs a value.") }
    switch dimension.source {
    // Free text may have commas of its own.
    case .labels, .text: if list.contains(",") { matches.append(.equal(list)) }
    case .kind, .day, .duration: break
    }
    conditions[dimension, default: []] += matches
  }

  /// Looks up the app versions that were asked for. One that no launch has takes in its patches, so `5.2` becomes `5.2.x`.
  /// `latest` and `previous` are each app's last two releases among the launches of `selection`.
  package mutating func resolveAppVersions(within selection: Selection, in snapshot: Snapshot) throws {
    let wanted = (conditions[.appVersion] ?? []).compactMap { if case .equal(let name) = $0 { name } else { nil } }
    let known = try snapshot.groups(by: [.appVersion], of: Selection()).compactMap {
      $0.values[0].map { AppVersion($0).name }
    }
    let unknown = wanted.filter { !known.contains($0) }
    conditions[.appVersion]? += wanted.map(Match.appVersion) + unknown.map(Match.versionLine)
    guard unknown.contains(where: ReleaseList.words.contains) else { return }
    let list = try ReleaseList(of: selection, in: snapshot)
    let found = unknown.compactMap(list.releases(called:)).joined()
    conditions[.appVersion]? += Set(found.map(\.value)).sorted().map(Match.appVersion)
    // Among several apps, one's latest version can be another's previous.
    if wanted.allSatisfy(ReleaseList.words.contains) {
      releases = Dictionary(grouping: found, by: \.key).mapValues { $0.map(\.value) }
    }
  }

  /// Leaves out the launches that `other` picks by its one dimension.
  package mutating func exclude(_ other: Filter) {
    conditions.merge(other.conditions.mapValues { [.not($0)] }) { [.both($1, $0)] }
  }

  /// Also requires the dimensions of `other`.
  func narrowed(to other: Filter) -> Filter {
    var filter = self
    filter.conditions.merge(other.conditions) { [.both($0, $1)] }
    filter.releases = other.releases ?? releases
    return filter
  }

  /// The times that a launch may have, in microseconds. Days are still checked one by one.
  var timeRange: Range<Int64> {
    var from = since?.microseconds ?? 0
    var to = until?.microseconds ?? Timestamp.validRange.upperBound
    var zone = zone
    for (dimension, length) in [(LaunchDimension.day, 1), (.week, 7)] {
      guard let days = Match.days(of: conditions[dimension] ?? []) else { continue }
      // Where the clocks change at midnight, a day can begin an hour off.
      from = max(from, zone.instant(showing: days.lowerBound.start).microseconds - Microseconds.hour)
      to = min(
        to, zone.instant(showing: Day(number: days.upperBound.number + length).start).microseconds + Microseconds.hour)
    }
    return from..<max(from, to)
  }

  func accepts(_ dimension: LaunchDimension, _ value: String?) -> Bool {
    conditions[dimension]?.contains { $0.matches(value) } ?? true
  }

  /// Whether a launch with these labels can match.
  func accepts(_ labels: Labels) -> Bool {
    if let releases, releases[labels.app]?.contains(AppVersion(labels.appVersion ?? "").name) != true { return false }
    return conditions.keys.allSatisfy {
      if case .labels(let read) = $0.source { accepts($0, read(labels)) } else { true }
    }
  }

  func accepts(_ kind: Launch.Kind) -> Bool {
    conditions.keys.allSatisfy { if case .kind(let read) = $0.source { accepts($0, read(kind)) } else { true } }
  }

  /// `value` gives a dimension's value for whatever is being picked.
  func accepts(time: Timestamp, where value: (LaunchDimension) -> String?) -> Bool {
    time >= since ?? time && until.map { time < $0 } ?? true
      && conditions.keys.allSatisfy { accepts($0, value($0)) }
  }

  /// Apple's model names have a comma in them: `iPhone15,2,iPad13,1` is two devices.
  private static func values(in list: String, of dimension: LaunchDimension) -> [String] {
    var values: [String] = []
    for piece in list.split(separator: ",") {
      let value = String(piece).withBytes { $0.trimmed.string }
      if dimension == .device, Int(value) != nil, let last = values.last, last.last?.isNumber == true, Int(last) == nil
      {
        values[values.count - 1] += "," + value
      } else if !value.isEmpty {
        values.append(value)
      }
    }
    return values
  }

  private static func matches(for text: String, of dimension: LaunchDimension) throws -> [Match] {
    func need<T>(_ value: T?, _ complaint: @autoclosure () -> String) throws -> T {
      guard let value else { throw Failure(.usage, complaint()) }
      return value
    }
    if text == "none", ![.day, .week, .startState, .outcome].contains(dimension) { return [.absent, .equal(text)] }
    switch dimension {
    case .route:
      return [nil, "https://"].map { Route(named: text, url: $0).name }.withoutRepeats.map(Match.equal)
    case .startState: return [.equal(try need(StartState.spellings[text], StartState.complaint(about: text)).rawValue)]
    case .outcome:
      return [.equal(try need(Outcome.spellings[text], Outcome.complaint(about: text)).rawValue)]
    case .handled: return [.equal(String(try need(Bool(keyword: Keyword(text)), "handled is true, false or none.")))]
    case .ending:
      return [.equal(try need(Ending(rawValue: text.lowercased()), "ending is left, exited or none.").rawValue)]
    case .durationBucket:
      let names = DurationBucket.allCases.map(\.rawValue).joined(separator: ", ")
      return [.equal(try need(DurationBucket(rawValue: text), "duration_bucket is one of \(names).").rawValue)]
    case .osMajor: return [.majorVersion(try need(Int(text), "os_major is a whole number, such as 17."))]
    case .osVersion:
      let version = text.withBytes(Version.normalized)
      return [text.contains(".") ? .equal(version) : Version.major(of: version).map(Match.majorVersion) ?? .equal(text)]
    case .link:
      let rest = text.withBytes {
        $0.dropFirst($0.contains(":") ? $0.origin.count : $0.firstIndex(of: "/") ?? .max).string
      }
      guard rest.isEmpty || rest == "/" else {
        throw Failure(
          .usage,
          "a link is only a scheme and a host, so \(text.quoted) would match more than it says. "
            + "Give \(rest.quoted) as the path, or its items as query.NAME.")
      }
      return [.equal(text.link ?? text.lowercased())]
    case .day, .week:
      let ends = text.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false).map { Day(String($0)) }
      guard let first = ends.first ?? nil, let last = ends.last ?? nil, first <= last else {
        throw Failure(.usage, "\(text.quoted) isn't a day. Write 2026-03-01, or 2026-03-01..2026-03-07.")
      }
      return [.days(dimension == .week ? first.monday...last.monday : first...last)]
    default: return [.equal(text)]
    }
  }
}

extension Timestamp {
  /// Reads a date, a time, or an age such as `7d`. A date is its start in `zone`, or with `endOfDay` its end.
  package init?(boundary text: String, in zone: Zone, endOfDay: Bool = false, now: Timestamp = .now) {
    var zone = zone
    let units: [Character: Int64] = [
      "m": Microseconds.minute, "h": Microseconds.hour, "d": Microseconds.day, "w": 7 * Microseconds.day,
    ]
    if let day = Day(text) {
      self = zone.instant(showing: day.start + (endOfDay ? Microseconds.day : 0))
    } else if let unit = text.last.flatMap({ units[$0] }), let count = Int64(text.dropLast()),
      (0..<1_000_000).contains(count)
    {
      self = now + -count * unit
    } else if let time = text.withBytes(WrittenTime.init), Double(text).map({ $0 >= 1.2e9 }) ?? true {
      self = time.instant ?? zone.instant(showing: time.clock)
    } else {
      return nil
    }
  }
}
