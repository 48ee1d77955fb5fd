import LaunchModel

/// Finds the links that open the app and are no longer handled. A lost handler fails nearly every launch of its link,
/// so plain counts are enough and the regression isn't used. That also lets it read every launch: a rare link could
/// miss the sample.
struct DeadLinkSearch {
  /// A link is dead, and not merely mistyped now and then, once its rate has risen by this much.
  private static let smallestRise = 0.2
  private static let fewestLaunches = 10

  let app: AppLaunches
  let rules: RouteRules
  private var population: Population { app.population }

  func findings(since firstDay: Int32) -> [Finding] {
    let links = population.groups(
      by: [.link, .path], of: app.rows.filter(population.column(.handled).matcher { $0 != nil }))
    let patterns = Dictionary(grouping: links.filter { $0.values[0] != nil }) {
      name(link: $0.values[0] ?? "", path: $0.values[1] ?? "")
    }
    return patterns.sorted { $0.key < $1.key }.flatMap { name, groups -> [Finding] in
      let rows = groups.flatMap(\.rows).sorted()
      guard count(rows).failed >= Self.fewestLaunches / 2 else { return [] }
      let who =
        name.hasPrefix("/") ? Cohort(dimension: .path, values: [name]) : Cohort(dimension: .link, values: [name])
      var findings = releaseFindings(among: rows, who: who)
      let versions = findings.map { finding in
        var whole = finding
        whole.effect.who = .everyone
        return whole.matcher(in: population)
      }
      for (index, isHit) in versions.enumerated() { tally(rows.filter(isHit), into: &findings[index]) }
      return findings
        + [dateFinding(among: rows.filter { row in !versions.contains { $0(row) } }, who: who)].compactMap { $0 }
    }.filter { $0.since.number >= firstDay }
  }

  /// `/gift/*` for a universal link, and `shop://gift` for a URL scheme.
  private func name(link: String, path: String) -> String {
    link.hasPrefix("http") ? rules.pattern(ofPath: path, at: "https://") : link
  }

  private func count(_ rows: some Collection<Int>) -> Failures {
    Failures(failed: rows.count { population.table.kind(of: $0).handled == false }, attempted: rows.count)
  }

  private func releaseFindings(among rows: LaunchTable.Rows, who: Cohort) -> [Finding] {
    let byVersion = Dictionary(
      uniqueKeysWithValues: population.groups(by: [.appVersion], of: rows).map { ($0.values[0], $0.rows) })
    var findings: [Finding] = []
    var earlier: (name: String, rows: LaunchTable.Rows)?
    for entry in app.versions.entries {
      guard let head = byVersion[entry.version.name] else { continue }
      defer { if entry.isRelease, head.count >= Self.fewestLaunches / 2 { earlier = (entry.version.name, head) } }
      if let open = findings.last, open.isOpen {
        if entry.isRelease, head.count >= Self.fewestLaunches,
          count(head).rate < open.effect.after - open.effect.change / 2
        {
          findings[findings.count - 1].fixedIn = entry.version.name
        }
        continue
      }
      guard let earlier else { continue }
      guard hasRisen(from: count(earlier.rows), to: count(head)), isOfRelease(base: earlier.rows, head: head) else {
        continue
      }
      var finding = finding(.release, since: entry.rows[0], base: earlier.rows, head: head, who: who)
      finding.version = entry.version.name
      finding.baseVersion = earlier.name
      finding.isBeta = !entry.isRelease
      findings.append(finding)
    }
    return findings
  }

  /// Whether the head fails more than the base on the same days. With too few of those, it must have from its start.
  private func isOfRelease(base: LaunchTable.Rows, head: LaunchTable.Rows) -> Bool {
    let bases = Dictionary(grouping: base) { population.days[$0] }
    var weight = 0.0
    var rise = 0.0
    for (day, head) in Dictionary(grouping: head, by: { population.days[$0] }).sorted(by: { $0.key < $1.key }) {
      guard let base = bases[day] else { continue }
      let share = Double(base.count * head.count) / Double(base.count + head.count)
      weight += share
      rise += share * (count(head).rate - count(base).rate)
    }
    return (weight >= 3 ? rise / weight : count(head.prefix(20)).rate - count(base).rate) >= Self.smallestRise
  }

  private func hasRisen(from base: Failures, to head: Failures) -> Bool {
    head.rate - base.rate >= Self.smallestRise && Failures.chanceOfRise(in: [(base, head)]) < 1e-4
  }

  /// The stretch in which unhandled links most outnumber handled ones, as when a campaign goes out with a wrong one.
  private func dateFinding(among rows: LaunchTable.Rows, who: Cohort) -> Finding? {
    var best = (places: 0..<0, excess: 0)
    var current = (start: 0, excess: 0)
    for (place, row) in rows.enumerated() {
      if current.excess <= 0 { current = (place, 0) }
      current.excess += count([row]).failed * 2 - 1
      if current.excess > best.excess { best = (current.start..<place + 1, current.excess) }
    }
    guard best.excess >= Self.fewestLaunches else { return nil }
    let base = Array(rows[..<best.places.lowerBound])
    let head = Array(rows[best.places])
    // A link that was dead when the data began, or that one person keeps trying, is no incident.
    let isNew = base.count < Self.fewestLaunches && population.days[head[0]] > app.days.lowerBound + 7
    let installs = population.groups(by: [.install], of: head)
    guard isNew || hasRisen(from: count(base), to: count(head)), installs.count >= 3 || installs[0].values[0] == nil
    else { return nil }
    var finding = finding(.date, since: head[0], base: base, head: head, who: who)
    let later = count(rows[best.places.upperBound...])
    let lastDay = population.day(of: head[head.count - 1])
    if later.attempted - later.failed >= Self.fewestLaunches || lastDay.number + 7 < app.days.upperBound {
      finding.lastDay = lastDay
    }
    tally(head, into: &finding)
    return finding
  }

  private func finding(
    _ source: Finding.Source, since row: Int, base: LaunchTable.Rows, head: LaunchTable.Rows, who: Cohort
  ) -> Finding {
    let sides = [count(base), count(head)]
    let rise = sides[1].rate - sides[0].rate
    // Agresti and Caffo's interval (The American Statistician 54, 2000), which holds at rates of 0 and 1 too.
    var variance = 0.0
    for side in sides.map({ $0 + Failures(failed: 1, attempted: 2) }) {
      variance += side.rate * (1 - side.rate) / Double(side.attempted)
    }
    let margin = 1.96 * variance.squareRoot()
    return Finding(
      app: app.name, source: source, since: population.day(of: row),
      effect: Effect(
        kind: .deadLink, who: who, before: sides[0].rate, after: sides[1].rate, change: rise,
        interval: (rise - margin)...min(rise + margin, 1), size: rise),
      observations: .init(
        rows: base + head, baseCount: base.count, outcomes: (base + head).map { count([$0]).rate },
        controls: app.controls(varying: .appVersion, in: population)))
  }

  private func tally(_ hit: LaunchTable.Rows, into finding: inout Finding) {
    finding.unhandled = count(hit).failed
    finding.share = Double(hit.count { $0 >= app.lastWeek[0] }) / Double(app.lastWeek.count)
  }
}
