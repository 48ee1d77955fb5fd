import LaunchLinks
import LaunchModel
import LaunchStore
import LaunchText

/// The rules of an apple-app-site-association file, against the launches that came by them.
package struct LinkCheck: Sendable {
  package enum Status: String, Sendable {
    case ok, excluded
    case neverOpened = "never opened"
    case dead, shadowed, unclaimed
  }

  package struct Row: Sendable {
    package let rule: String
    package var status = Status.unclaimed
    package var launches = 0
    package var unhandled = 0
    package var incomplete = 0
    package var p50: Double?
    package var example: String?
    /// For a rule that is dead only from some starting states.
    package var deadFrom: [StartState] = []
    /// For a dead rule that other versions came by too: the release that it was judged by.
    package var deadIn: String?
    /// For a shadowed rule: the earlier rule, and whether that does the opposite with its links.
    package var shadow: (rule: String, changesWhatOpens: Bool)?
  }

  package let host: String?
  /// A sentence, if one exclusion takes every link.
  package let complaintAboutExclusion: String?
  /// A host like this one that launches came by, if none came by this one.
  package private(set) var similarHost: String?
  /// One for each rule, in the file's order, and then the paths that none claims.
  package private(set) var rows: [Row]

  /// Checks the rules alone, without any launches.
  package init(_ rules: [LinkRule], host: String?) {
    self.host = host
    complaintAboutExclusion = rules.complaintAboutExclusion
    rows = rules.enumerated().map { index, rule in
      let shadow = rules.rule(shadowing: index).map { (rule: $0.text, changesWhatOpens: $0.excludes != rule.excludes) }
      return Row(
        rule: rule.text, status: shadow != nil ? .shadowed : rule.excludes ? .excluded : .neverOpened, shadow: shadow)
    }
  }

  package init(_ rules: [LinkRule], host: String, of selection: Selection, in snapshot: Snapshot) throws {
    self.init(rules, host: host)
    let groups = try snapshot.groups(
      by: [Self.decidingPart(for: rules), .startState, .handled, .app, .appVersion],
      of: selection.narrowed(toHost: host))
    let releases = try ReleaseList(of: selection, in: snapshot)
    let byURL = Array(Dictionary(grouping: groups) { $0.values[0] ?? "" })
    let deciders = byURL.mapOnAllCores { rules.indices(possiblyDeciding: $0.key) }
    var claimed = rules.map { _ in [LaunchGroup]() }
    var unclaimed: [String: [LaunchGroup]] = [:]
    for ((url, groups), decider) in zip(byURL, deciders) {
      for index in decider { claimed[index] += groups }
      if decider.isEmpty {
        let path = url.withBytes { $0.path?.string ?? "/" }
        unclaimed[snapshot.totals.rules.pattern(ofPath: path, at: "https://" + host), default: []] += groups
      }
    }
    for (index, groups) in claimed.enumerated() where !groups.isEmpty {
      rows[index].count(groups)
      guard rows[index].status == .neverOpened else { continue }
      rows[index].status = .ok
      let latest = Self.latestRelease(among: groups, of: releases)
      Self.findDeath(of: &rows[index], in: latest?.groups ?? groups)
      if rows[index].status == .dead, let latest, latest.groups.count < groups.count {
        rows[index].deadIn = latest.name
      }
    }
    rows += unclaimed.map { path, groups in
      var row = Row(rule: path)
      row.count(groups)
      return row
    }.sorted { ($1.launches, $0.rule) < ($0.launches, $1.rule) }
    if groups.isEmpty { similarHost = try Self.host(similarTo: host, of: selection, in: snapshot) }
  }

  private static func host(similarTo host: String, of selection: Selection, in snapshot: Snapshot) throws -> String? {
    let hosts = try snapshot.groups(by: [.link], of: selection).sorted { $0.launches > $1.launches }
      .compactMap { $0.values[0] }.filter { $0.hasPrefix("http") }.map { String($0.drop { $0 != "/" }.dropFirst(2)) }
    func site(_ host: String) -> [Substring] { host.split(separator: ".").suffix(2) }
    return hosts.first { site($0) == site(host) } ?? host.nearest(among: hosts)
  }

  /// For each rule that opens the app: the commonest stored URL that has nothing redacted, or else one made from it.
  package static func urls(for rules: [LinkRule], host: String, of selection: Selection, in snapshot: Snapshot?) throws
    -> [(rule: LinkRule, url: String?)]
  {
    let stored = try snapshot?.groups(by: [.url { $0 }], of: selection.narrowed(toHost: host)) ?? []
    var commonest: [Int: String] = [:]
    for url in stored.sorted(by: { $0.launches > $1.launches }).compactMap({ $0.values[0] })
    where !url.contains("REDACTED") && !url.contains(where: \.isWhitespace) {
      if let index = rules.index(deciding: url), commonest[index] == nil { commonest[index] = url }
    }
    return rules.indices.filter { !rules[$0].excludes }.map {
      (rules[$0], commonest[$0] ?? rules.madeUpURL(at: $0, host: host))
    }
  }

  /// A URL without a query that no rule looks at, since most queries are different and most paths aren't.
  private static func decidingPart(for rules: [LinkRule]) -> LaunchDimension {
    let readsFragment = rules.contains { $0.fragment != nil }
    let readsWholeQuery = rules.contains { if case .whole = $0.query { true } else { false } }
    let names = Set(
      rules.flatMap { if case .items(let items) = $0.query { items.keys.map { Keyword($0) } } else { [Keyword]() } })
    return .url { url in
      var cursor = Cursor(url)
      let start = cursor.take(until: "?#")
      if cursor.isAtEnd || readsWholeQuery || (readsFragment && url.firstIndex(of: "#") != nil) { return url }
      while !names.isEmpty, cursor.skip("?") || cursor.skip("&") {
        let name = cursor.take(until: "=&#")
        if names.contains(Keyword(name)) || name.firstIndex(of: "%") != nil { return url }
        cursor.take(until: "&#")
      }
      return start
    }
  }

  /// The highest release that enough launches came through, of the app that most did.
  private static func latestRelease(among groups: [LaunchGroup], of list: ReleaseList) -> (
    name: String, groups: [LaunchGroup]
  )? {
    func launches(_ groups: [LaunchGroup]) -> Int { groups.reduce(0) { $0 + $1.launches } }
    guard
      let (app, own) = Dictionary(grouping: groups, by: { $0.values[3] }).max(by: {
        (launches($0.value), $0.key ?? "") < (launches($1.value), $1.key ?? "")
      })
    else { return nil }
    let byVersion = Dictionary(grouping: own) { AppVersion($0.values[4] ?? "") }
    return list.releases(of: app).last { launches(byVersion[$0] ?? []) >= 10 }.map { ($0.name, byVersion[$0] ?? []) }
  }

  private static func findDeath(of row: inout Row, in groups: [LaunchGroup]) {
    func count(_ groups: [LaunchGroup]) -> (failed: Int, all: Int) {
      (groups.reduce(0) { $0 + $1.failed }, groups.reduce(0) { $0 + $1.launches })
    }
    let launches = count(groups).all
    let byState = Dictionary(grouping: groups) { $0.values[1] }.mapValues(count)
    let dead = StartState.allCases.filter { state in
      guard let (failed, all) = byState[state.rawValue] else { return false }
      // One crash among hundreds of launches kills no link, but drive opens it only once from each state.
      return failed * 2 > all && (failed >= 3 || all * 3 >= launches)
    }
    guard !dead.isEmpty || count(groups).failed * 2 > launches else { return }
    row.status = .dead
    if dead.count < byState.count { row.deadFrom = dead }
  }
}

extension LaunchGroup {
  fileprivate var isUnhandled: Bool { values[2] == "false" }
  fileprivate var failed: Int { isUnhandled ? launches : incomplete }
}

extension Selection {
  fileprivate func narrowed(toHost host: String) throws -> Selection {
    var links = Filter()
    try links.allow(.link, "https://\(host),http://\(host)")
    var selection = self
    selection.filter = filter.narrowed(to: links)
    return selection
  }
}

extension LinkCheck.Row {
  fileprivate mutating func count(_ groups: [LaunchGroup]) {
    for group in groups {
      launches += group.launches
      incomplete += group.incomplete
      if group.isUnhandled { unhandled += group.launches }
    }
    // Starts and returns have no median in common, so it is that of cold starts where there are any.
    let cold = groups.filter { $0.values[1] == StartState.notLoaded.rawValue && $0.timed > 0 }
    p50 = (cold.isEmpty ? groups : cold).flatMap(\.durations).median
    example =
      groups.max { ($0.failed, $0.launches, $1.values[0] ?? "") < ($1.failed, $1.launches, $0.values[0] ?? "") }?
      .values[0]
  }
}
