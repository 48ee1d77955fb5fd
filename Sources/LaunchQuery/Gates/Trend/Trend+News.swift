extension Trend: GateRows {
  /// The rows that got worse, in the order in which to report them.
  package var news: [VerdictRow<Figures>] {
    news(among: rows.filter(fails)) {
      // Among hundreds of groups, most are too small to show their share of a slowdown.
      $0.verdict == .slower && $0.groups > 200
    } standsOut: { row, pool in
      row.verdict != pool.verdict || row.change ?? 0 > 0.2 + 2 * (pool.change ?? 0)
    }.sorted { $0.verdict < $1.verdict }
  }
}

extension Trend.Figures: GateFigures {
  package var slowdown: Double? { change }
  package var judgedLaunches: (timed: Int, failed: Int) { (timed, failures?.after.failed ?? 0) }

  /// By verdict, and then the most slowed or, of those that haven't moved, the largest.
  package func isWorse(than other: Self) -> Bool { (verdict, other.weight) < (other.verdict, weight) }

  private var weight: Double { since == nil ? Double(timed) : change ?? 0 }
}
