extension Comparison {
  /// The rows that need attention, in the order in which to tell of them.
  package var news: [VerdictRow<Figures>] {
    let general = overall.indices.filter(speaksForItsGroups)
    let groups = rows.sorted { $0.figures.isWorse(than: $1.figures) }.filter {
      fails($0) || ($0.verdict == .missing && !hasInstalls)
    }
    // A group that did what they all did is no news of its own.
    let particular = groups.filter { row in
      guard let pool = row.pool, general.contains(pool) else { return true }
      guard overall[pool].effects.isEmpty else { return row.verdict == .missing }
      return row.verdict != overall[pool].verdict
        || row.change?.interval.lowerBound ?? 0 > overall[pool].change?.fraction ?? 0
    }
    var told: Set<[String?]> = []
    return
      (general.map { overall[$0] }.sorted { $0.head.timed > $1.head.timed }.map(VerdictRow.overall)
      + particular.map(VerdictRow.group))
      .sorted { ($0.verdict, $0.percent) < ($1.verdict, $1.percent) }.filter { told.insert($0.values).inserted }
  }

  /// One link that tripled moves the overall row too, and then it is the link that is the news.
  private func speaksForItsGroups(_ index: Int) -> Bool {
    let row = overall[index]
    guard row.verdict.isRegression else { return false }
    guard !hasInstalls, row.effects.isEmpty else { return true }
    guard row.groups > 1 else { return false }
    let members = rows.filter { $0.pool == index }
    guard row.verdict == .slower else {
      let broken = members.filter { $0.verdict == .broken }.map(\.head.failures.failed)
      return broken.count > 3 || broken.reduce(0, +) * 2 <= row.head.failures.failed
    }
    let changes = members.compactMap(\.change?.fraction)
    return !members.contains { $0.verdict == .slower }
      || changes.count(where: { $0 > (row.change?.fraction ?? 0) / 3 }) * 2 > changes.count
  }
}

extension Comparison.Figures {
  /// By verdict, and then by how sure the slowdown is.
  package func isWorse(than other: Self) -> Bool {
    verdict == other.verdict
      ? change?.interval.lowerBound ?? -1 > other.change?.interval.lowerBound ?? -1 : verdict < other.verdict
  }
}
