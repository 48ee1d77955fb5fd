/// What the rows of `compare` and of `trend` have in common.
package protocol GateFigures: Sendable {
  var verdict: Verdict { get }
  /// How much slower its launches got, as a fraction. Nil if there are too few to tell.
  var slowdown: Double? { get }
  /// How many launches it has, and how many of those never finished, on the side that is judged.
  var judgedLaunches: (timed: Int, failed: Int) { get }
  /// Whether it comes first when the worst rows are listed.
  func isWorse(than other: Self) -> Bool
}

/// A result with a row for each group of comparable launches, and overall rows that pool those groups.
package protocol GateRows {
  associatedtype Figures: GateFigures
  var rows: [GroupRow<Figures>] { get }
  var overall: [OverallRow<Figures>] { get }
  /// Whether the launches tell their installs apart. A single group may then be one person's, and decides nothing.
  var hasInstalls: Bool { get }
  func fails(_ row: GroupRow<Figures>) -> Bool
}

extension GateRows {
  package var hasFailed: Bool { overall.contains(where: \.verdict.isRegression) || rows.contains(where: fails) }

  package func fails(_ row: VerdictRow<Figures>) -> Bool {
    if case .group(let group) = row { fails(group) } else { row.verdict.isRegression }
  }

  /// The overall rows that regressed, and then those of `groups` that they don't already account for.
  ///
  /// An overall row is left out if a few of its groups explain it, unless `isAlwaysNews`. A group is left out if it did what
  /// its overall row did, unless it `standsOut` from that.
  func news(
    among groups: [GroupRow<Figures>], isAlwaysNews: (OverallRow<Figures>) -> Bool,
    standsOut: (GroupRow<Figures>, _ from: OverallRow<Figures>) -> Bool
  ) -> [VerdictRow<Figures>] {
    let general = overall.indices.filter {
      overall[$0].verdict.isRegression && (hasInstalls || isAlwaysNews(overall[$0]) || isWidespread(pool: $0))
    }
    let particular = groups.sorted { $0.figures.isWorse(than: $1.figures) }.filter { row in
      row.pool.map { !general.contains($0) || standsOut(row, overall[$0]) } ?? true
    }
    return general.map { overall[$0] }.sorted { $0.judgedLaunches.timed > $1.judgedLaunches.timed }.map(
      VerdictRow.overall)
      + particular.map(VerdictRow.group)
  }

  /// One link that tripled moves the overall row too, and then it is the link that is the news.
  private func isWidespread(pool index: Int) -> Bool {
    let row = overall[index]
    guard row.groups > 1 else { return false }
    let members = rows.filter { $0.pool == index }
    guard row.verdict == .slower else {
      let broken = members.filter { $0.verdict == .broken }.map(\.judgedLaunches.failed)
      return broken.count > 3 || broken.reduce(0, +) * 2 <= row.judgedLaunches.failed
    }
    let slowdowns = members.compactMap(\.slowdown)
    return !members.contains { $0.verdict == .slower }
      || slowdowns.count(where: { $0 > (row.slowdown ?? 0) / 3 }) * 2 > slowdowns.count
  }
}

extension Array {
  package func worstFirst<Figures: GateFigures>() -> Self where Element == VerdictRow<Figures> {
    sorted { $0.figures.isWorse(than: $1.figures) }
  }
}
