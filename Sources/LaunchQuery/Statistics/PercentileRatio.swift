import Foundation

/// The change from a percentile of one sample to the same of another, with a confidence interval.
///
/// For medians the method is Price and Bonett's. It takes each one's standard error from the spread of the values around
/// it, on a log scale, so it assumes no distribution, shrugs off outliers and draws no random numbers. Other percentiles
/// are treated the same way.
package struct PercentileRatio: Sendable {
  package let base: Double
  package let head: Double
  /// As fractions: 0.15 is 15% slower.
  package let change: Double
  package let interval: ClosedRange<Double>

  /// A percentile can't be judged unless about one value lies beyond it.
  package static func fewestValues(for percent: Double) -> Int {
    max(5, Int((100 / min(percent, 100 - percent) - 1e-9).rounded(.up)))
  }

  /// Returns nil if a sample is too small.
  init?(base: [Double], head: [Double], percent: Double = 50, confidence: Double) {
    guard let before = Self.estimate(percent, of: base), let after = Self.estimate(percent, of: head) else {
      return nil
    }
    self.base = before.value
    self.head = after.value
    let difference = Self.logarithm(after.value) - Self.logarithm(before.value)
    let margin = Distributions.normalQuantile(above: (1 - confidence) / 2) * hypot(before.error, after.error)
    change = max(after.value, Self.shortest) / max(before.value, Self.shortest) - 1
    interval = expm1(difference - margin)...expm1(difference + margin)
  }

  /// A duration of zero has no logarithm, so it counts as one microsecond.
  private static let shortest = 0.001

  static func logarithm(_ milliseconds: Double) -> Double { log(max(milliseconds, shortest)) }

  private static func estimate(_ percent: Double, of values: [Double]) -> (value: Double, error: Double)? {
    var sample = Sample(values)
    guard values.count >= fewestValues(for: percent), let value = sample.percentile(percent) else { return nil }
    let count = Double(values.count)
    /// A rank about two standard deviations from the percentile's, counted from one end, and how many that really is.
    func bound(share: Double) -> (rank: Int, deviations: Double) {
      let rank = max(1, Int(((count + 1) * share - 2 * (count * share * (1 - share)).squareRoot()).rounded()))
      return (
        rank, Distributions.normalQuantile(above: Distributions.binomial(below: rank, of: values.count, chance: share))
      )
    }
    let (low, high) = (bound(share: percent / 100), bound(share: 1 - percent / 100))
    let width =
      logarithm(sample.value(atRank: values.count - high.rank)) - logarithm(sample.value(atRank: low.rank - 1))
    // With few values beyond the percentile, the width is itself unsure. The allowance was found by simulation.
    let allowance = percent == 50 ? 1 : 1 + 30 / (count * min(percent, 100 - percent))
    return (value, allowance * width / (low.deviations + high.deviations))
  }
}
