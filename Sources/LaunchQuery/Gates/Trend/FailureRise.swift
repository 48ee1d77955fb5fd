/// A stretch of periods, up to the latest, in which clearly more launches never finished than before it.
struct FailureRise {
  /// One group's failures, in the order of their periods.
  typealias Series = [(period: Int, failures: Failures)]

  let since: Int
  let before: Failures
  let after: Failures

  /// Tries each period as the start, within the groups. `alpha` is the chance of finding one where there is none.
  init?(in groups: [Series], alpha: Double) {
    let all = groups.joined()
    let periods = Set(all.map(\.period))
    let failing = Set(all.filter { $0.failures.failed > 0 }.map(\.period)).sorted().suffix(100)
    guard periods.count >= Trend.fewestPoints else { return nil }
    // A group without a failure can't show on which side they fall.
    let informative = groups.filter { $0.contains { $0.failures.failed > 0 } }
    let chances = failing.map { Failures.chanceOfRise(in: Self.split(informative, at: $0)) }
    guard let (start, chance) = zip(failing, chances).min(by: { $0.1 < $1.1 }),
      chance < alpha / Double(min(periods.count, 100))
    else { return nil }
    let sides = Self.split(groups, at: start)
    since = start
    before = sides.map(\.base).reduce(Failures(), +)
    after = sides.map(\.head).reduce(Failures(), +)

    // It is over if the latest periods fail clearly less than the rest of the stretch.
    let stretch = informative.map { $0.filter { $0.period >= start } }
    for later in periods.filter({ $0 > start }).sorted().suffix(100) {
      let reversed = Self.split(stretch, at: later).map { (base: $0.head, head: $0.base) }
      let rest = Self.split(groups, at: later).map(\.head).reduce(Failures(), +)
      if rest.rate < (before.rate + after.rate) / 2, Failures.chanceOfRise(in: reversed) < 0.002 { return nil }
    }
  }

  private static func split(_ groups: [Series], at start: Int) -> [(base: Failures, head: Failures)] {
    groups.map { series in
      series.reduce(into: (base: Failures(), head: Failures())) { sides, entry in
        if entry.period < start {
          sides.base = sides.base + entry.failures
        } else {
          sides.head = sides.head + entry.failures
        }
      }
    }
  }
}
