import Foundation

/// One outcome, fitted to a `Regression`.
struct RegressionFit: Sendable {
  /// A robust fit cuts residuals off at this many standard deviations, so a launch that hung counts only as a slow one.
  private static let cutOff = 1.5
  /// The weakest penalty only settles what the data can't: a change that could be the date's or another factor's goes
  /// to the other factor.
  private static let dayPenalties = 2.0...1000.0

  let regression: Regression
  /// For each column, and for each unit.
  private(set) var effects: [Double]
  private(set) var unitEffects: [Double]
  private(set) var residuals: [Double]
  /// The standard deviation of an ordinary observation, for a robust fit.
  private(set) var spread = Double.infinity
  /// The variance that one observation brings to an estimate.
  private(set) var noise = 0.0
  private var system: Cholesky
  private var dayPenalty = Self.dayPenalties.lowerBound
  /// The variance of a day's random effect, with an allowance for effects that last several days.
  private var dayNoise = 0.0
  /// The share of residuals within the cut-off.
  private var uncutShare = 1.0
  private var freedom = 1.0
  /// A unit's own effect takes up some of its noise. For each unit, the factor that gives that back.
  private let inflations: [Double]

  /// A robust fit is Huber's M-estimator, found by least squares on modified residuals (Huber, Robust Statistics, 1981,
  /// chapter 7). With `poolingDays`, days that turn out to be alike are pooled, which sharpens the other estimates.
  init(_ outcomes: [Double], to regression: Regression, isRobust: Bool, poolingDays: Bool = true) {
    self.regression = regression
    system = regression.system(dayPenalty: dayPenalty)
    effects = Array(repeating: 0, count: regression.width)
    unitEffects = Array(repeating: 0, count: regression.units.count)
    residuals = outcomes
    inflations = regression.unitSizes.map { $0 > 1 ? ($0 / ($0 - 1)).squareRoot() : 1 }
    step()
    if isRobust { iterate(times: 2) }
    if poolingDays, let days = regression.dayFactor {
      measureNoise()
      poolDays(days)
      step()
    }
    if isRobust { iterate(times: 10) }
    measureNoise()
  }

  func effects(of factor: Int) -> [Double] { Array(effects[regression.columns(of: factor)]) }

  /// The residuals as the fit counts them.
  var cutResiduals: [Double] {
    guard spread.isFinite else { return residuals }
    let limits = inflations.map { Self.cutOff * spread / $0 }
    return zip(residuals, regression.units.levels).map { min(max($0, -limits[Int($1)]), limits[Int($1)]) }
  }

  /// The sum of the effects of some factors that have one level each. Nil if earlier factors leave one unknown.
  ///
  /// Its variance is the larger of two. One takes all observations to be equally noisy. The other, of Liang and Zeger
  /// (Biometrika 73, 1986), allows for clusters, but alone it collapses when few of them count.
  func sum(of indicators: [Int]) -> Coefficient? {
    let columns = indicators.map { regression.columns(of: $0).lowerBound }
    guard !columns.contains(where: system.isDropped) else { return nil }
    // The estimate is a weighted sum of the outcomes.
    var weights = regression.predictions(from: system.solve(effects.indices.map { columns.contains($0) ? 1 : 0 }))
    regression.removeUnitMeans(from: &weights)
    let squares = weights.map { $0 * $0 }
    let total = squares.reduce(0, +)
    guard total > 0 else { return nil }
    let errors = zip(weights, cutResiduals).map { $0 * $1 / uncutShare }
    let clustered = (regression.clusters?.sums(of: errors) ?? errors).reduce(0) { $0 + $1 * $1 }
    let effectiveClusters =
      total * total / (regression.clusters?.sums(of: squares) ?? squares).reduce(0) { $0 + $1 * $1 }
    var sum = Coefficient(
      value: columns.reduce(0) { $0 + effects[$1] }, variance: max(noise * total, clustered),
      freedom: min(freedom, max(2 * effectiveClusters, 4)))
    if let days = regression.dayFactor.map({ regression.factors[$0] }) {
      sum.allow(
        for: dayNoise * days.sums(of: weights).reduce(0) { $0 + $1 * $1 }, freedom: max(Double(days.count - 2), 4))
    }
    return sum
  }

  private mutating func iterate(times: Int) {
    for _ in 0..<times {
      measureSpread()
      if step() < 3e-4 { return }
    }
  }

  /// Returns how far an observation's prediction moved, on average.
  @discardableResult
  private mutating func step() -> Double {
    var pulls = cutResiduals
    let unitPulls = regression.removeUnitMeans(from: &pulls)
    var sums = regression.sums(of: pulls)
    for column in regression.dayFactor.map(regression.columns) ?? 0..<0 { sums[column] -= dayPenalty * effects[column] }
    let changes = system.solve(sums)
    var moves = regression.predictions(from: changes)
    let unitMoves = regression.removeUnitMeans(from: &moves)
    for column in effects.indices { effects[column] += changes[column] }
    for unit in unitEffects.indices { unitEffects[unit] += unitPulls[unit] - unitMoves[unit] }
    var distance = 0.0
    for index in residuals.indices {
      residuals[index] -= moves[index] + unitPulls[Int(regression.units.levels[index])]
      distance += abs(moves[index])
    }
    return distance / Double(max(residuals.count, 1))
  }

  /// From a few thousand of the residuals. Where most are equal, as with rounded times, their median size is no guide.
  private mutating func measureSpread() {
    let sizes = stride(from: 0, to: residuals.count, by: residuals.count / 4000 + 1).compactMap { index -> Double? in
      let inflation = inflations[Int(regression.units.levels[index])]
      return inflation > 1 ? abs(residuals[index]) * inflation : nil
    }
    spread = sizes.median.map { max($0 / 0.6745, 0.6 * sizes.mean, 0.002) } ?? 0.002
  }

  private mutating func measureNoise() {
    let cut = cutResiduals
    let alone = regression.unitSizes.count { $0 == 1 }
    let spare = residuals.count - regression.unitSizes.count { $0 > 0 }
    let days = regression.dayFactor.map(regression.columns) ?? 0..<0
    let fitted = effects.indices.count { !system.isDropped($0) && !days.contains($0) } + min(days.count, spare / 4)
    freedom = Double(max(spare - fitted, 1))
    uncutShare = max(
      Double(zip(cut, residuals).count(where: ==) - alone) / Double(max(residuals.count - alone, 1)), 0.5)
    noise = cut.reduce(0) { $0 + $1 * $1 } / freedom / (uncutShare * uncutShare)
  }

  /// Shrinks the days by as much as they are alike, as random effects. Their variance is the long-run one of Newey and
  /// West (Econometrica 55, 1987), since a slow server stays slow for days.
  private mutating func poolDays(_ factor: Int) {
    let weights = regression.information(about: factor)
    let total = weights.reduce(0, +)
    guard total > 0 else { return }
    let middle = zip(effects(of: factor), weights).reduce(0) { $0 + $1.0 * $1.1 } / total
    let deviations = zip(effects(of: factor), weights).map { ($0 - middle) * ($1 / total).squareRoot() }
    let chance = noise * Double(weights.count - 1) / total
    let lasting = zip(deviations, deviations.dropFirst()).reduce(0) { $0 + $1.0 * $1.1 }
    dayNoise = max(deviations.reduce(0) { $0 + $1 * $1 } - chance, 0) + 4 * max(lasting, 0)
    dayPenalty = min(max(noise / max(dayNoise, 1e-12), Self.dayPenalties.lowerBound), Self.dayPenalties.upperBound)
    system = regression.system(dayPenalty: dayPenalty)
  }
}
