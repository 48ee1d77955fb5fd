import Foundation

/// A fitted regression that says how one outcome differs between a base and a head, with the controls held constant.
struct SideModel: Sendable {
  /// The logarithm of a launch's time, or 1 and 0 for whether something happened to it.
  enum Scale { case logTime, rate }

  let controls: Controls
  let scale: Scale
  /// The base's launches, and then the head's.
  let rows: LaunchTable.Rows
  let baseCount: Int
  let outcomes: [Double]
  /// Those on whom the head is allowed an effect of their own, beyond its effect on the rest.
  let cohorts: [Cohort]
  let design: Controls.Design
  let fit: RegressionFit
  /// The head's effect on the launches that are in none of the cohorts.
  let rest: Coefficient

  var population: Population { controls.population }
  var sides: [LaunchTable.Rows] { [Array(rows[..<baseCount]), Array(rows[baseCount...])] }

  /// Fits the sampled launches that have an outcome. Nil if the difference between the sides can't be separated from
  /// the controls.
  init?(
    _ scale: Scale, sides: [LaunchTable.Rows], controls: Controls,
    outcome: (_ row: Int) -> Double?
  ) {
    let sides = sides.map { $0.filter { controls.table.isSampled[$0] && outcome($0) != nil } }
    self.init(scale, sides: sides, outcomes: sides.joined().compactMap(outcome), cohorts: [], controls: controls)
    var controls = controls
    controls.slowDays.formUnion(slowDays)
    guard controls.slowDays != self.controls.slowDays else { return }
    self = SideModel(scale, sides: sides, outcomes: outcomes, cohorts: [], controls: controls) ?? self
  }

  private init?(
    _ scale: Scale, sides: [LaunchTable.Rows], outcomes: [Double], cohorts: [Cohort], controls: Controls
  ) {
    guard sides.allSatisfy({ !$0.isEmpty }) else { return nil }
    let rows = sides[0] + sides[1]
    let isHead = Factor(indicating: rows.indices.map { $0 >= sides[0].count })
    design = controls.design(of: sides, subject: isHead, cohorts: cohorts, isOfRate: scale == .rate)
    fit = RegressionFit(outcomes, to: design.regression, isRobust: scale == .logTime)
    guard let subject = design.subject, let rest = fit.sum(of: [subject]) else { return nil }
    self.rest = rest
    self.controls = controls
    self.scale = scale
    self.rows = rows
    baseCount = sides[0].count
    self.outcomes = outcomes
    self.cohorts = cohorts
  }

  func adding(_ cohort: Cohort) -> SideModel? {
    SideModel(scale, sides: sides, outcomes: outcomes, cohorts: cohorts + [cohort], controls: controls)
  }

  /// The head's effect on one of its cohorts, beyond `rest`.
  func extra(on cohort: Cohort) -> Coefficient? { factor(of: cohort).flatMap { fit.sum(of: [$0]) } }

  /// The head's whole effect on one of its cohorts, or on everyone else.
  func effect(on cohort: Cohort) -> Coefficient? {
    cohort == .everyone ? rest : factors(of: cohort).flatMap(fit.sum)
  }

  /// Those whose effects add up to the head's on the cohort.
  func factors(of cohort: Cohort) -> [Int]? {
    design.subject.flatMap { subject in cohort == .everyone ? [subject] : factor(of: cohort).map { [subject, $0] } }
  }

  /// The observations of a cohort on each side. For everyone, they are those that `rest` is about.
  func observations(of cohort: Cohort) -> (base: [Int], head: [Int]) {
    let isMember = cohort.matcher(in: population)
    let others = cohort == .everyone ? cohorts.map { $0.matcher(in: population) } : []
    func isHit(_ row: Int) -> Bool { isMember(row) && !others.contains { $0(row) } }
    return ((0..<baseCount).filter { isHit(rows[$0]) }, (baseCount..<rows.count).filter { isHit(rows[$0]) })
  }

  /// For times: the cohort's level on each side, for one fixed mix of its launches.
  func estimate(of effect: Coefficient, on cohort: Cohort = .everyone) -> Estimate {
    let (base, head) = observations(of: cohort)
    let fitted = (base + head).reduce(0) { $0 + outcomes[$1] - fit.residuals[$1] }
    let level = (fitted - effect.value * Double(head.count)) / Double(max(base.count + head.count, 1))
    return Estimate(
      base: exp(level), head: exp(level + effect.value), variance: effect.variance, freedom: effect.freedom)
  }

  /// For a rate: the plain counts of a cohort on each side.
  func counts(of cohort: Cohort) -> (base: Failures, head: Failures) {
    let (base, head) = observations(of: cohort)
    return (failures(among: base), failures(among: head))
  }

  /// The same for each stratum of the controls.
  func stratifiedCounts(of cohort: Cohort) -> [(base: Failures, head: Failures)] {
    let (base, head) = observations(of: cohort)
    let stratum = controls.stratum
    return Dictionary(grouping: base + head) { stratum(rows[$0]) }.sorted { $0.key < $1.key }.map { _, members in
      (failures(among: members.filter { $0 < baseCount }), failures(among: members.filter { $0 >= baseCount }))
    }
  }

  private func failures(among observations: [Int]) -> Failures {
    Failures(failed: observations.count { outcomes[$0] > 0 }, attempted: observations.count)
  }

  /// Whether both sides have enough launches on the same days to tell their difference from the date's.
  var sharesDays: Bool {
    guard let days = design.regression.dayFactor.map({ design.regression.factors[$0] }) else { return true }
    let inHead = days.sums(of: rows.indices.map { $0 < baseCount ? 0 : 1 })
    return zip(days.sizes, inHead).reduce(0) { $0 + ($1.0 - $1.1) * $1.1 / max($1.0, 1) } >= 20
  }

  /// The days that this fit finds over 8% slower than an ordinary one.
  private var slowDays: [Int32] {
    guard scale == .logTime, let factor = design.regression.dayFactor else { return [] }
    let days = controls.distinctDays(of: rows)
    let effects = fit.effects(of: factor)
    guard days.count == effects.count, let ordinary = effects.percentile(25) else { return [] }
    return zip(days, effects).filter { $1 > ordinary + 0.08 }.map(\.0)
  }

  func factor(of cohort: Cohort) -> Int? {
    cohorts.firstIndex(of: cohort).map { design.interactions.lowerBound + $0 }
  }
}
