import Foundation

/// Decides whether a head is worse than its base in one respect, such as time or failures, and for which cohort.
struct Assessment: Sendable {
  struct Criteria: Sendable {
    /// The slowdown that is allowed, as a fraction.
    var threshold: Double
    /// The chance that an interval misses the truth. Half of it is a false alarm, for everyone and for some cohort.
    var alpha: Double

    /// The slowdown for everyone that would be reported nine times in ten, by an estimate as precise as this one.
    func detectableSlowdown(given estimate: Coefficient) -> Double {
      let limit = log1p(threshold)
      let smallest = max(limit / 2 + estimate.errors(exceededWith: alpha / 2), limit)
      return expm1(min(smallest + estimate.errors(exceededWith: 0.1), 14))
    }
  }

  /// How clear a cohort's difference from the rest must be, once it is known that somebody is hit.
  private static let alphaOfNaming = 0.001

  let kind: Effect.Kind
  /// With one effect for everyone.
  let plain: SideModel
  /// With a term for each cohort that matters.
  private(set) var model: SideModel
  private let criteria: Criteria
  private let candidates: [Cohort]
  /// What the base did to everyone, and the head may have undone.
  private let inherited: Double

  /// `known` are the effects that the base had. Each gets a term, so that undoing it hides nothing else.
  init(_ kind: Effect.Kind, of plain: SideModel, known: [Effect], candidates: [Cohort], by criteria: Criteria) {
    self.kind = kind
    self.plain = plain
    self.criteria = criteria
    self.candidates = candidates
    let known = known.filter { $0.kind == kind }
    inherited = known.filter { $0.who == .everyone }.reduce(0) { $0 + $1.size }
    model = plain
    for cohort in known.map(\.who) where cohort != .everyone && !model.cohorts.contains(cohort) {
      model = model.adding(cohort) ?? model
    }
    // A cohort that got better would hide a change for the rest, so the search goes on after finding one.
    for _ in 0..<2 {
      guard let wider = suspects.lazy.compactMap(model.adding).first(where: standsOut) else { break }
      model = wider
      if isHitAlone(wider.cohorts[wider.cohorts.count - 1], in: wider) { break }
    }
  }

  var effect: Effect? {
    let isPlainlyWorse = isHarmful(plain.rest, to: .everyone, alpha: criteria.alpha / 2)
    let alpha = isPlainlyWorse ? Self.alphaOfNaming : criteria.alpha / 2 / Double(max(candidates.count, 1))
    for cohort in model.cohorts.reversed() where isHitAlone(cohort, in: model) {
      if let harm = harm(to: cohort, in: model), isHarmful(harm, to: cohort, alpha: alpha) {
        return effect(harm, on: cohort)
      }
    }
    return isHarmful(model.rest, to: .everyone, alpha: criteria.alpha / 2) ? effect(model.rest, on: .everyone) : nil
  }

  /// For a rate: whether the controls account for over half of the plain difference between the sides.
  var isExplainedByControls: Bool {
    let counts = plain.counts(of: .everyone)
    return plain.rest.value < (counts.head.rate - counts.base.rate) / 2
  }

  /// How the head has changed a known effect, on the effect's scale. Zero unless that is clear.
  /// Unless it `isInBase`, a version between the two had it.
  func change(in known: Effect, isInBase: Bool) -> Double {
    // If the head made everyone worse, that is a finding of its own, and mustn't hide what it did for the cohort.
    let ofCohort = model.rest.value > smallestHarm ? model.extra(on: known.who) : harm(to: known.who, in: model)
    guard var change = known.who == .everyone ? model.rest : ofCohort else { return 0 }
    if !isInBase { change.value -= known.size }
    return change.isClear(at: 0.002) ? change.value : 0
  }

  // MARK: The search

  /// The cohorts whose residuals differ most between the sides. Only these are worth a regression of their own.
  private var suspects: [Cohort] {
    let residuals = model.fit.cutResiduals
    let deviation = max(model.fit.noise, 1e-12).squareRoot()
    var tallies: [LaunchDimension: [String: SideSums]] = [:]
    let scores = candidates.filter { !model.cohorts.contains($0) }.compactMap {
      cohort -> (cohort: Cohort, score: Double)? in
      guard let dimension = cohort.dimension else { return nil }
      let tally = tallies[dimension] ?? SideSums.byValue(of: dimension, summing: residuals, in: model)
      tallies[dimension] = tally
      let inside = cohort.values.compactMap { tally[$0] }.reduce(SideSums(), +)
      let outside = tally.filter { !cohort.values.contains($0.key) }.sorted { $0.key < $1.key }.map(\.value).reduce(
        SideSums(), +)
      guard min(inside.fewest, outside.fewest) >= 5 else { return nil }
      let score =
        (inside.difference - outside.difference) / (inside.variance + outside.variance).squareRoot() / deviation
      // One of two groups getting worse looks like the other getting better, and is the likelier.
      return (cohort, score > 0 ? 1.15 * score : -score)
    }
    var tried: Set<LaunchDimension?> = []
    let best = scores.filter { $0.score > 2.2 }.sorted { $0.score > $1.score }.map(\.cohort)
    // The cuts of the phones are much alike, so only the best is tried.
    return Array(best.filter { $0.dimension != .device || tried.insert(.device).inserted }.prefix(3))
  }

  /// Whether the model's newest cohort got worse or better by itself.
  private func standsOut(in model: SideModel) -> Bool {
    guard let cohort = model.cohorts.last, let extra = model.extra(on: cohort),
      extra.isClear(at: Self.alphaOfNaming)
    else { return false }
    return extra.value > 0 ? isHitAlone(cohort, in: model) : model.rest.value + extra.value < extra.value / 3
  }

  /// The rest must have moved under a third as much, and not be clearly over the limit themselves.
  private func isHitAlone(_ cohort: Cohort, in model: SideModel) -> Bool {
    guard let harm = harm(to: cohort, in: model), harm.value > smallestHarm, model.rest.value < harm.value / 3 else {
      return false
    }
    return model.rest.value <= smallestHarm || !model.rest.isClear(at: criteria.alpha / 2)
  }

  private func harm(to cohort: Cohort, in model: SideModel) -> Coefficient? {
    inherited > 0 && model.rest.value < -inherited / 2 ? model.extra(on: cohort) : model.effect(on: cohort)
  }

  // MARK: What counts

  /// Among a million launches any difference is clear, so a rate too must rise by enough to matter.
  private var smallestHarm: Double {
    kind == .slower ? log1p(criteria.threshold) + 1e-9 : kind == .stalls ? 0.01 : 0.004
  }

  private func isHarmful(_ harm: Coefficient, to cohort: Cohort, alpha: Double) -> Bool {
    guard harm.value > smallestHarm else { return false }
    guard kind != .slower else {
      let (base, head) = model.observations(of: cohort)
      // Being clearly above zero isn't enough. Most releases are a little slower for somebody, and the search picks the
      // estimate that chance has raised the most.
      var excess = harm
      excess.value -= smallestHarm / 2
      return min(base.count, head.count) >= 5 && excess.isClear(at: alpha)
    }
    // A handful of failures mislead a normal interval, so the exact test decides. The regression must agree that it is
    // the head's doing, and not that of a day, a mix of phones or one install that crashes over and over.
    return harm.value > model.counts(of: cohort).base.rate / 4 && harm.isClear(at: 0.01)
      && Failures.chanceOfRise(in: model.stratifiedCounts(of: cohort)) < alpha
  }

  private func effect(_ harm: Coefficient, on cohort: Cohort) -> Effect {
    guard kind != .slower else {
      let change = Change(model.estimate(of: harm, on: cohort), alpha: 0.05, threshold: criteria.threshold)
      return Effect(
        kind: kind, who: cohort, before: change.base, after: change.head, change: change.fraction,
        interval: change.interval, size: harm.value)
    }
    let counts = model.counts(of: cohort)
    let margin = harm.errors(exceededWith: 0.025)
    let rise = min(harm.value, 1)
    return Effect(
      kind: kind, who: cohort, before: counts.base.rate, after: counts.head.rate, change: rise,
      interval: max(rise - margin, -1)...min(rise + margin, 1), size: rise)
  }
}

/// How many residuals each side has, and their sum.
private struct SideSums {
  var counts = SIMD2<Double>()
  var sums = SIMD2<Double>()

  var fewest: Double { counts.min() }
  var difference: Double { sums[1] / counts[1] - sums[0] / counts[0] }
  /// Of the difference, in units of one residual's.
  var variance: Double { (1 / counts).sum() }

  static func + (left: Self, right: Self) -> Self {
    Self(counts: left.counts + right.counts, sums: left.sums + right.sums)
  }

  static func byValue(of dimension: LaunchDimension, summing residuals: [Double], in model: SideModel) -> [String:
    SideSums]
  {
    let column = model.population.column(dimension)
    var all = column.values.map { _ in SideSums() }
    for (index, row) in model.rows.enumerated() {
      let side = index < model.baseCount ? 0 : 1
      all[column.code(of: row)].counts[side] += 1
      all[column.code(of: row)].sums[side] += residuals[index]
    }
    return Dictionary(zip(column.values.map { $0 ?? "" }, all), uniquingKeysWith: +)
  }
}
