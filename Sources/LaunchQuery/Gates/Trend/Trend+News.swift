extension Trend {
  /// The rows that got worse, in the order in which to tell of them.
  package var news: [VerdictRow<Figures>] {
    let general = overall.indices.filter(speaksForItsGroups)
    // A group that did what they all did is no news of its own.
    let particular = rows.filter(fails).sorted { $0.figures.isWorse(than: $1.figures) }.filter { row in
      guard let pool = row.pool, general.contains(pool) else { return true }
      return row.verdict != overall[pool].verdict || row.change ?? 0 > 0.2 + 2 * (overall[pool].change ?? 0)
    }
    return
      (general.map { overall[$0] }.sorted { $0.timed > $1.timed }.map(VerdictRow.overall)
      + particular.map(VerdictRow.group))
      .sorted { $0.verdict < $1.verdict }
  }

  /// One link that tripled moves the overall row too, and then it is the link that is the news.
  private func speaksForItsGroups(_ index: Int) -> Bool {
    let row = overall[index]
    guard row.verdict.isRegression, !hasInstalls else { return row.verdict.isRegression }
    guard row.groups > 1 else { return false }
    let members = rows.filter { $0.pool == index && $0.verdict != .skipped }
    if let failures = row.failures {
      let broken = members.compactMap(\.failures?.after.failed)
      return broken.count > 3 || broken.reduce(0, +) * 2 <= failures.after.failed
    }
    return members.count > 200 || !members.contains { $0.verdict == .slower }
      || members.count(where: { $0.change ?? 0 > (row.change ?? 0) / 3 }) * 2 > members.count
  }
}

extension Trend.Figures {
  /// By verdict, and then the most slowed or, of those that haven't moved, the largest.
  package func isWorse(than other: Self) -> Bool { (verdict, other.weight) < (other.verdict, weight) }

  private var weight: Double { since == nil ? Double(timed) : change ?? 0 }
}
