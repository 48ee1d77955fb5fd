import Foundation

/// How one outcome differs between a base and a head, with the controls held still.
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
  let audiences: [Audience]
  let design: Controls.Design
  let fit: RegressionFit
  /// The head's effect on the launches that are in none of the audiences.
  let rest: Coefficient

  var population: Population { controls.population }
  var sides: [LaunchTable.Rows] { [Array(rows[..<baseCount]), Array(rows[baseCount...])] }

  /// Of the sampled launches that have an outcome. Nil if nothing tells the sides' difference from the controls.
  init?(
    _ scale: Scale, sides: [LaunchTable.Rows], controls: Controls,
    outcome: (_ row: Int) -> Double?
  ) {
    let sides = sides.map { $0.filter { controls.table.isSampled[$0] && outcome($0) != nil } }
    self.init(scale, sides: sides, outcomes: sides.joined().compactMap(outcome), audiences: [], controls: controls)
    var controls = controls
    controls.slowDays.formUnion(slowDays)
    guard controls.slowDays != self.controls.slowDays else { return }
    self = SideModel(scale, sides: sides, outcomes: outcomes, audiences: [], controls: controls) ?? self
  }

  private init?(
    _ scale: Scale, sides: [LaunchTable.Rows], outcomes: [Double], audiences: [Audience], controls: Controls
  ) {
    guard sides.allSatisfy({ !$0.isEmpty }) else { return nil }
    let rows = sides[0] + sides[1]
    let isHead = Factor(indicating: rows.indices.map { $0 >= sides[0].count })
    design = controls.design(of: sides, subject: isHead, audiences: audiences, isOfRate: scale == .rate)
    fit = RegressionFit(outcomes, to: design.regression, isRobust: scale == .logTime)
    guard let subject = design.subject, let rest = fit.sum(of: [subject]) else { return nil }
    self.rest = rest
    self.controls = controls
    self.scale = scale
    self.rows = rows
    baseCount = sides[0].count
    self.outcomes = outcomes
    self.audiences = audiences
  }

  func adding(_ audience: Audience) -> SideModel? {
    SideModel(scale, sides: sides, outcomes: outcomes, audiences: audiences + [audience], controls: controls)
  }

  /// The head's effect on one of its audiences, beyond `rest`.
  func extra(on audience: Audience) -> Coefficient? { factor(of: audience).flatMap { fit.sum(of: [$0]) } }

  /// The head's whole effect on one of its audiences, or on everyone else.
  func effect(on audience: Audience) -> Coefficient? {
    audience == .everyone ? rest : factors(of: audience).flatMap(fit.sum)
  }

  /// Those whose effects add up to the head's on the audience.
  func factors(of audience: Audience) -> [Int]? {
    design.subject.flatMap { subject in audience == .everyone ? [subject] : factor(of: audience).map { [subject, $0] } }
  }

  /// The observations of an audience on each side. For everyone, they are those that `rest` is about.
  func observations(of audience: Audience) -> (base: [Int], head: [Int]) {
    let isMember = audience.matcher(in: population)
    let others = audience == .everyone ? audiences.map { $0.matcher(in: population) } : []
    func isHit(_ row: Int) -> Bool { isMember(row) && !others.contains { $0(row) } }
    return ((0..<baseCount).filter { isHit(rows[$0]) }, (baseCount..<rows.count).filter { isHit(rows[$0]) })
  }

  /// For times: the audience's level on each side, for one fixed mix of its launches.
  func estimate(of effect: Coefficient, on audience: Audience = .everyone) -> Estimate {
    let (base, head) = observations(of: audience)
    let fitted = (base + head).reduce(0) { $0 + outcomes[$1] - fit.residuals[$1] }
    let level = (fitted - effect.value * Double(head.count)) / Double(max(base.count + head.count, 1))
    return Estimate(
      base: exp(level), head: exp(level + effect.value), variance: effect.variance, freedom: effect.freedom)
  }

  /// For a rate: the plain counts of an audience on each side.
  func counts(of audience: Audience) -> (base: Failures, head: Failures) {
    stratifiedCounts(of: audience).reduce((Failures(), Failures())) { ($0.0 + $1.base, $0.1 + $1.head) }
  }

  /// The same for each stratum of the controls.
  func stratifiedCounts(of audience: Audience) -> [(base: Failures, head: Failures)] {
    let (base, head) = observations(of: audience)
    let stratum = controls.stratum
    func count(_ observations: [Int]) -> Failures {
      Failures(failed: observations.count { outcomes[$0] > 0 }, attempted: observations.count)
    }
    return Dictionary(grouping: base + head) { stratum(rows[$0]) }.sorted { $0.key < $1.key }.map { _, members in
      (count(members.filter { $0 < baseCount }), count(members.filter { $0 >= baseCount }))
    }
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

  func factor(of audience: Audience) -> Int? {
    audiences.firstIndex(of: audience).map { design.interactions.lowerBound + $0 }
  }
}
