import Foundation

/// The level of each of some periods, with every launch compared only with launches of its own group.
///
/// It fits `log duration = group + period` by Huber's M-estimator, through least squares on modified residuals (Huber,
/// Robust Statistics, 1981, chapter 7). So a group of two launches counts for what it is worth, a change in the mix of
/// groups moves no level, and a launch that hung counts only as a slow one. The two sides of a comparison are two periods.
struct LikeForLike {
  struct Observation {
    let period: Int
    /// The logarithm of a duration.
    let value: Double
  }

  /// Residuals are cut off at this many standard deviations.
  private static let cutOff = 1.5

  /// For each period, its level in the mix of all the groups. Nil if it shares no group with the others.
  private(set) var levels: [Double?]
  /// Of each period's difference from the others.
  private(set) var variances: [Double]
  /// How many of each period's launches had a like.
  private(set) var counts: [Int]
  /// How far each group is from the mix. Nil for one that is in a single period.
  private(set) var offsets: [Double?]
  /// The standard deviation of a launch about its group and period.
  private(set) var spread = 0.0
  private(set) var freedom = 0.0

  private var layout: TwoWayLayout
  private var residuals: [Double] = []

  init(groups: [[Observation]], periods: Int) {
    levels = Array(repeating: nil, count: periods)
    variances = Array(repeating: 0, count: periods)
    counts = Array(repeating: 0, count: periods)
    offsets = Array(repeating: nil, count: groups.count)
    layout = TwoWayLayout(groups: groups, periods: periods)
    guard !layout.values.isEmpty else { return }

    var effects = layout.fit(layout.values)
    var limit = 0.0
    for _ in 0..<12 {
      var sizes = Sample(layout.residuals(from: effects) { abs($0 * $1) })
      spread = max((sizes.percentile(50) ?? 0) / 0.6745, 0.002)
      limit = Self.cutOff * spread
      let step = layout.fit(layout.residuals(from: effects) { min(max($0, -limit / $1), limit / $1) })
      effects += step
      if step.periods.allSatisfy({ abs($0) < 2e-4 }) { break }
    }
    residuals = layout.residuals(from: effects, *)

    let mix = zip(effects.groups, layout.groupSizes).reduce(0) { $0 + $1.0 * $1.1 } / Double(layout.values.count)
    for (group, effect) in zip(layout.groupNumbers, effects.groups) { offsets[group] = effect - mix }
    for cell in layout.cells { counts[cell.period] += cell.values.count }
    for period in counts.indices where counts[period] > 0 { levels[period] = mix + effects.periods[period] }
    findVariances(limit: limit)
  }

  /// Each period's durations as they would be if all its launches were of the one mix.
  var alignedDurations: [[Double]] {
    var durations = levels.map { _ in [Double]() }
    for cell in layout.cells {
      durations[cell.period] += residuals[cell.values].map { exp((levels[cell.period] ?? 0) + $0) }
    }
    return durations
  }

  /// The larger of two: one takes all groups to be equally noisy, and White's (Econometrica 48, 1980) doesn't.
  private mutating func findVariances(limit: Double) {
    let squares = layout.cells.map { residuals[$0.values].reduce(0) { $0 + min($1 * $1, limit * limit) } }
    var squaresOfGroups = layout.groupSizes.map { _ in 0.0 }
    for (cell, sum) in zip(layout.cells, squares) { squaresOfGroups[cell.group] += sum }
    for (cell, sum) in zip(layout.cells, squares) {
      let share = Double(cell.values.count) / layout.groupSizes[cell.group]
      variances[cell.period] += pow(1 - share, 2) * sum + share * share * (squaresOfGroups[cell.group] - sum)
    }
    let total = Double(residuals.count)
    let spare = total - Double(layout.groupSizes.count)
    freedom = max(spare - Double(counts.count { $0 > 0 } - 1), 1)
    let within = max(Double(residuals.count { abs($0) <= limit }) / total, 0.5)
    let usual = squares.reduce(0, +) / total
    for (period, weight) in layout.weights.enumerated() where weight > 0 {
      variances[period] = max(variances[period] / weight, usual) / weight / (within * within) * spare / freedom
    }
  }
}
