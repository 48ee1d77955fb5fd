import Foundation
import LaunchModel

/// The measurements of one scenario in `ab`, as pairs of base and head blocks, and the stopping rule that decides it.
struct Trial: Sendable {
  struct Rule {
    /// The chances of error, which the rows share. The two intervals err upwards half the time.
    static let alphaOfAllLooks = 0.06
    static let alphaOfLastLook = 0.05
    static let alphaOfBroken = 0.004

    let threshold: Double
    /// How many rows are judged.
    let rows: Double
    let isLastLook: Bool
  }

  private static let longestMilliseconds = Selection().longestMilliseconds

  let scenario: ScenarioName
  var pairs: [(base: BuildComparison.Block, head: BuildComparison.Block)] = []
  var isDecided = false

  init(_ scenario: ScenarioName) {
    self.scenario = scenario
  }

  private var base: [Launch] { pairs.flatMap(\.base.launches) }
  private var head: [Launch] { pairs.flatMap(\.head.launches) }

  var hasReady: Bool { [base, head].allSatisfy { $0.contains { Self.milliseconds(of: $0, ready: true) != nil } } }

  func row(ofReady: Bool, by rule: Rule) -> BuildComparison.Row {
    let sides = [base, head]
    // A launch whose lines the log dropped has another measure, which can't be set against the rest.
    let measures = sides.map { side in
      Dictionary(grouping: side.compactMap(\.kind.measure)) { $0 }.max {
        ($0.value.count, $0.key) < ($1.value.count, $1.key)
      }?.key
    }
    func times(_ launches: [Launch]) -> [Double] {
      launches.filter { $0.kind.measure == measures[0] ?? measures[1] }.compactMap {
        Self.milliseconds(of: $0, ready: ofReady)
      }
    }
    var row = BuildComparison.Row(
      scenario: scenario, isOfReady: ofReady, figures: Comparison.Figures(percent: 50),
      example: sides[1].first { $0.kind.measure == measures[1] } ?? sides[0].first)
    for (side, launches) in zip([\Comparison.Figures.base, \.head], sides) {
      let times = times(launches)
      let failed = launches.count {
        $0.kind.outcome == .incomplete || $0.durationMilliseconds ?? 0 > Self.longestMilliseconds
      }
      row.figures[keyPath: side] = Comparison.Side(
        timed: times.count, median: times.median, value: times.median,
        failures: Failures(failed: failed, attempted: launches.count))
    }
    let paired = pairs.compactMap {
      PairedRatio.Pair(base: times($0.base.launches), head: times($0.head.launches), percent: 50)
    }
    row.figures.pairs = paired.count
    row.figures.verdict = .inconclusive
    if let (verdict, reason) = obstacle(measures: measures) {
      row.figures.verdict = verdict
      row.reason = reason
      return row
    }
    if let estimate = PairedRatio.estimate(paired) { judge(&row, by: estimate, rule: rule) }
    judgeFailures(&row.figures, by: rule)
    return row
  }

  /// What rules out a comparison.
  private func obstacle(measures: [String?]) -> (Verdict, String)? {
    guard let first = pairs.first else { return nil }
    switch (first.base.obstacle, first.head.obstacle) {
    case (nil, let obstacle?): return (.broken, "only the base opens it: " + obstacle)
    case (_?, nil): return (.new, "only the head opens it.")
    case (_?, let obstacle?): return (.skipped, "neither build opens it: " + obstacle)
    case (nil, nil): break
    }
    guard pairs.count >= PairedRatio.fewestPairs, measures[0] != measures[1] || measures[0] == nil else { return nil }
    switch (measures[0], measures[1]) {
    case (nil, nil): return (.skipped, "neither build gave a timed launch.")
    case (nil, _): return (.new, "only the head gave a timed launch.")
    case (_, nil): return (.broken, "only the base gave a timed launch.")
    case (let base?, let head?):
      return (.inconclusive, "the base is timed as \(base) and the head as \(head), which can't be compared.")
    }
  }

  private func judge(_ row: inout BuildComparison.Row, by estimate: Estimate, rule: Rule) {
    let lastMargin = estimate.logRatio.errors(exceededWith: Rule.alphaOfLastLook / 2 / rule.rows)
    let anytime = estimate.logRatio.anytimeMargin(alpha: Rule.alphaOfAllLooks / rule.rows)
    let margin = rule.isLastLook ? min(lastMargin, anytime) : anytime
    row.figures.base.value = estimate.base
    row.figures.head.value = estimate.head
    guard margin.isFinite else { return }
    let change = Change(estimate, margin: margin, threshold: rule.threshold)
    row.figures.change = change
    if change.verdict == .slower || change.verdict == .faster {
      row.figures.verdict = change.verdict
    } else if change.interval.upperBound < rule.threshold {
      row.figures.verdict = .same
    } else {
      let limit = log1p(rule.threshold)
      let distance = max(
        estimate.logRatio.value > limit ? estimate.logRatio.value : limit - estimate.logRatio.value, limit / 4, 0.001)
      let launches = Double(row.figures.head.timed)
      row.launchesNeeded = Int(max(launches * (pow(margin / distance, 2) - 1), 3).rounded(.up))
    }
  }

  /// While the head has failed more often than the base, a run goes on to see whether that is chance.
  private func judgeFailures(_ row: inout Comparison.Figures, by rule: Rule) {
    guard row.head.failures.failed > row.base.failures.failed else { return }
    let alpha = Rule.alphaOfBroken * (rule.isLastLook ? 5 : 1) / rule.rows
    if Failures.chanceOfRise(in: [(row.base.failures, row.head.failures)]) < alpha {
      row.verdict = .broken
    } else if row.verdict != .slower, !rule.isLastLook {
      row.verdict = .inconclusive
    }
  }

  /// With its phases side by side, and those that are the cause.
  func explaining(_ row: BuildComparison.Row) -> BuildComparison.Row {
    guard let change = row.figures.change else { return row }
    let table = LaunchTable(base + head, reading: [.property("pair")])
    let headKeys = Set(head.map(\.key))
    let all = table.rows()
    let group = GroupedSides.Group(
      base: all.filter { !headKeys.contains(table.keys[$0]) }, head: all.filter { headKeys.contains(table.keys[$0]) })
    var row = row
    row.figures.phases = GroupedSides(table: table, groups: [group], pairing: table.column(.property("pair")))
      .phaseChanges()
    row.figures.causes = row.figures.phases.causes(from: change.base, to: change.head)
    return row
  }

  private static func milliseconds(of launch: Launch, ready: Bool) -> Double? {
    let time = ready ? launch.phases.first { $0.kind == .milestone }?.milliseconds : launch.durationMilliseconds
    return time.flatMap { $0 <= longestMilliseconds ? $0 : nil }
  }
}
