extension Comparison: GateRows {
  /// The rows that need attention, in the order in which to report them.
  package var news: [VerdictRow<Figures>] {
    let all = news(among: rows.filter { fails($0) || ($0.verdict == .missing && !hasInstalls) }) {
      !$0.effects.isEmpty
    } standsOut: { row, pool in
      guard pool.effects.isEmpty else { return row.verdict == .missing }
      return row.verdict != pool.verdict || row.change?.interval.lowerBound ?? 0 > pool.slowdown ?? 0
    }
    // A group is reported once, at its worst percentile.
    var reported: Set<[String?]> = []
    return all.sorted { ($0.verdict, $0.percent) < ($1.verdict, $1.percent) }.filter {
      reported.insert($0.values).inserted
    }
  }
}

extension Comparison.Figures: GateFigures {
  package var slowdown: Double? { change?.fraction }
  package var judgedLaunches: (timed: Int, failed: Int) { (head.timed, head.failures.failed) }

  /// By verdict, and then by how sure the slowdown is.
  package func isWorse(than other: Self) -> Bool {
    verdict == other.verdict
      ? change?.interval.lowerBound ?? -1 > other.change?.interval.lowerBound ?? -1 : verdict < other.verdict
  }
}
