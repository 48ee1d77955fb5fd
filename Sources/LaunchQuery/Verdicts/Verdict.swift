import Foundation

/// What `compare`, `trend`, `ab` and the page say about a group, ordered from the worst to the least informative.
package enum Verdict: String, CaseIterable, Comparable, Sendable {
  /// Clearly more of its launches are incomplete or outliers.
  case broken
  /// Slower by more than the threshold, and clearly different from no change.
  case slower
  /// Clearly more of its launches take over a second longer than such a launch usually does.
  case stalls
  /// The base has it, and the head should have.
  case missing
  /// `ab` reached a limit before it could tell.
  case inconclusive
  case faster
  /// Clearly changed, but by no more than the threshold.
  case withinLimit = "within limit"
  case noChange = "no clear change"
  /// A trend has found nothing over the threshold.
  case steady
  /// `ab` has ruled out a slowdown of the threshold.
  case same
  /// Only the head has it.
  case new
  case skipped

  package var isRegression: Bool { self <= .stalls }

  package static func < (left: Verdict, right: Verdict) -> Bool {
    left != right && allCases.first { $0 == left || $0 == right } == left
  }
}

/// How much slower the head is than the base. Fractions are of the base: 0.15 is 15% slower.
package struct Change: Sendable {
  /// In milliseconds.
  package let base: Double
  package let head: Double
  package let fraction: Double
  package let interval: ClosedRange<Double>
  /// The slowdown that would be called `slower` nine times in ten.
  package let detectable: Double
  package let verdict: Verdict

  /// `alpha` is the chance that the interval misses the truth.
  init(_ estimate: Estimate, alpha: Double, threshold: Double) {
    self.init(estimate, margin: estimate.margin(alpha: alpha), threshold: threshold)
  }

  /// `margin` is half the interval, as a logarithm.
  init(_ estimate: Estimate, margin: Double, threshold: Double) {
    // Beyond a factor of a million, a bound says nothing more, and JSON has no infinity.
    let margin = min(margin, 14)
    base = estimate.base
    head = estimate.head
    fraction = max(head, 0.001) / max(base, 0.001) - 1
    interval = expm1(estimate.logRatio.value - margin)...expm1(estimate.logRatio.value + margin)
    detectable = expm1(min(max(margin, log1p(threshold)) + estimate.logRatio.errors(exceededWith: 0.1), 14))
    // Dividing 105 by 100 gives a hair over 5%.
    let isWithinLimit = abs(fraction) <= threshold + 1e-9
    let isClear = abs(estimate.logRatio.value) > margin + 1e-12
    verdict = !isClear ? .noChange : isWithinLimit ? .withinLimit : fraction > 0 ? .slower : .faster
  }
}
