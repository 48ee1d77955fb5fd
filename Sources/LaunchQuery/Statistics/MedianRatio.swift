import Foundation

/// The change from one sample's median to another's, with a confidence interval.
///
/// The method is Price and Bonett's for a ratio of medians. It takes each median's standard error from the spread of
/// the values around it, on a log scale, so it assumes no distribution, shrugs off outliers and draws no random numbers.
package struct MedianRatio: Sendable {
  package let baseMedian: Double
  package let headMedian: Double
  /// As fractions: 0.15 is 15% slower.
  package let change: Double
  package let interval: ClosedRange<Double>

  /// Returns nil if a sample has fewer than two values.
  package init?(base: [Double], head: [Double], confidence: Double) {
    guard let before = Self.median(of: base), let after = Self.median(of: head) else { return nil }
    (baseMedian, headMedian) = (before.value, after.value)
    let difference = Self.logarithm(after.value) - Self.logarithm(before.value)
    let margin = Self.normalQuantile(above: (1 - confidence) / 2) * hypot(before.error, after.error)
    change = max(after.value, Self.shortest) / max(before.value, Self.shortest) - 1
    interval = expm1(difference - margin)...expm1(difference + margin)
  }

  /// A duration of zero has no logarithm, so it counts as one microsecond.
  private static let shortest = 0.001

  private static func logarithm(_ milliseconds: Double) -> Double { log(max(milliseconds, shortest)) }

  private static func median(of values: [Double]) -> (value: Double, error: Double)? {
    var sample = Sample(values)
    guard values.count > 1, let median = sample.percentile(50) else { return nil }
    let count = Double(values.count)
    let rank = max(1, Int(((count + 1) / 2 - count.squareRoot()).rounded()))
    // The true median lies below the value at this rank as often as `count` coins show fewer than `rank` heads.
    var (tail, logTerm) = (0.0, -count * log(2))
    for heads in 0..<rank {
      tail += exp(logTerm)
      logTerm += log((count - Double(heads)) / Double(heads + 1))
    }
    let width = logarithm(sample.value(atRank: values.count - rank)) - logarithm(sample.value(atRank: rank - 1))
    return (median, width / (2 * normalQuantile(above: tail)))
  }

  /// The point that a standard normal variable exceeds with the given probability, found by bisection.
  private static func normalQuantile(above probability: Double) -> Double {
    var (low, high) = (0.0, 40.0)
    for _ in 0..<60 {
      let middle = (low + high) / 2
      if erfc(middle / 2.0.squareRoot()) / 2 > probability { low = middle } else { high = middle }
    }
    return high
  }
}
