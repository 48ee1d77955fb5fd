import Foundation

/// The change from a percentile of one sample to the same of another.
///
/// For medians the method is that of Price and Bonett (Journal of Statistical Computation and Simulation 72, 2002). It
/// takes each one's standard error from the spread of the values around it, so it assumes no distribution, shrugs off
/// outliers and draws no random numbers. Other percentiles are treated the same way.
package enum PercentileRatio {
  /// A percentile can't be judged unless about one value lies beyond it.
  package static func fewestValues(for percent: Double) -> Int {
    max(5, Int((100 / min(percent, 100 - percent) - 1e-9).rounded(.up)))
  }

  /// Returns nil if a sample is too small. `usualSpread` is the standard deviation in groups like this one.
  static func estimate(base: [Double], head: [Double], percent: Double = 50, usualSpread: Double = 0) -> Estimate? {
    guard min(base.count, head.count) >= fewestValues(for: percent),
      let before = measure(percent, of: base, usualSpread: usualSpread),
      let after = measure(percent, of: head, usualSpread: usualSpread)
    else { return nil }
    var estimate = Estimate(base: before.value, head: after.value, variance: before.variance + after.variance)
    if percent == 50 { estimate.ranks = RankSum(base: base, head: head) }
    return estimate
  }

  /// The percentile, and the variance of its logarithm.
  static func measure(_ percent: Double, of values: [Double], usualSpread: Double = 0) -> (
    value: Double, variance: Double
  )? {
    var sample = Sample(values)
    guard values.count >= fewestValues(for: percent), let value = sample.percentile(percent) else { return nil }
    let count = Double(values.count)
    let share = percent / 100
    /// A rank about two standard deviations from the percentile's, counted from one end, and how many that really is.
    func bound(share: Double) -> (rank: Int, deviations: Double) {
      let rank = max(1, Int(((count + 1) * share - 2 * (count * share * (1 - share)).squareRoot()).rounded()))
      let beyond = Distributions.binomial(below: rank, of: values.count, chance: share)
      return (rank, Distributions.normalQuantile(above: beyond))
    }
    let low = bound(share: share)
    let high = bound(share: 1 - share)
    let width =
      sample.value(atRank: values.count - high.rank).logMilliseconds
      - sample.value(atRank: low.rank - 1).logMilliseconds
    // With few values beyond the percentile, the width is itself unsure. The allowance was found by simulation.
    let allowance = percent == 50 ? 1 : 1 + 30 / (count * min(percent, 100 - percent))
    let own = pow(width / (low.deviations + high.deviations), 2)

    // Among hundreds of small groups, a few look steady by chance. The smaller a group, the more the others' spread
    // counts.
    let density = Distributions.normalDensity(at: Distributions.normalQuantile(above: share))
    let usual = share * (1 - share) / count * pow(usualSpread / density, 2)
    let moderated = (12 * usual + count.squareRoot() * own) / (12 + count.squareRoot())
    return (value, allowance * allowance * max(own, moderated))
  }
}
