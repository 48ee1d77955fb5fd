/// How many launches never finished, of those that should have reached the screen. One that took longer than
/// `--max-duration` counts as never finishing.
package struct Failures: Sendable {
  package var failed = 0
  package var attempted = 0

  package var rate: Double { attempted == 0 ? 0 : Double(failed) / Double(attempted) }

  static func + (left: Failures, right: Failures) -> Failures {
    Failures(failed: left.failed + right.failed, attempted: left.attempted + right.attempted)
  }

  /// The chance that the head fails this often, or more, if in each group both sides fail alike.
  ///
  /// For one group that is Fisher's exact test. For several, each failure is expected on a side in proportion to its
  /// group's launches there, as in the test of Mantel and Haenszel. A binomial tail stands in for their normal one,
  /// which a handful of failures would mislead. By Hoeffding (1956) it is the wider.
  static func chanceOfRise(in groups: [(base: Failures, head: Failures)]) -> Double {
    let shared = groups.filter { $0.base.attempted > 0 && $0.head.attempted > 0 }
    let inHead = shared.reduce(0) { $0 + $1.head.failed }
    guard inHead > 0 else { return 1 }
    guard shared.count > 1 else { return Distributions.fisher(base: shared[0].base, head: shared[0].head) }
    let all = shared.reduce(inHead) { $0 + $1.base.failed }
    let expected = shared.reduce(0) { $0 + ($1.base + $1.head).rate * Double($1.head.attempted) }
    let share = expected / Double(all)
    // Among a million launches, any difference is significant. The odds of failing must also have risen by a fifth.
    guard Double(inHead) * (1 - share) >= 1.2 * Double(all - inHead) * share else { return 1 }
    return Distributions.binomial(below: all - inHead + 1, of: all, chance: 1 - share)
  }
}
