import Foundation

/// An estimated effect and its variance.
struct Coefficient: Sendable {
  var value: Double
  var variance: Double
  /// The degrees of freedom of that variance.
  var freedom = Double.infinity

  /// Allows for one more source of error, with the degrees of freedom of Satterthwaite (Biometrics Bulletin 2, 1946).
  mutating func allow(for more: Double, freedom moreFreedom: Double) {
    guard more > 0 else { return }
    freedom = pow(variance + more, 2) / (variance * variance / freedom + more * more / moreFreedom)
    variance += more
  }

  func errors(exceededWith probability: Double) -> Double {
    Distributions.studentQuantile(above: probability, freedom: freedom) * variance.squareRoot()
  }

  /// Whether chance alone would take it this far from zero, on this side, less often than `alpha`.
  func isClear(at alpha: Double) -> Bool { abs(value) > errors(exceededWith: alpha) + 1e-12 }
}

/// How much longer one side's launches take than the other's. Launches are slowed by factors, so all the estimators
/// work on logarithms.
struct Estimate: Sendable {
  /// In milliseconds.
  let base: Double
  let head: Double
  var logRatio: Coefficient
  /// For two plain samples: what their ranks say.
  var ranks: RankSum?

  init(base: Double, head: Double, variance: Double, freedom: Double = .infinity) {
    self.base = base
    self.head = head
    logRatio = Coefficient(value: head.logMilliseconds - base.logMilliseconds, variance: variance, freedom: freedom)
  }

  /// Half of the interval that misses the truth with the chance `alpha`. Where the rank-sum test doesn't confirm a
  /// change, the interval is widened until it takes in zero.
  func margin(alpha: Double) -> Double {
    let margin = logRatio.errors(exceededWith: alpha / 2)
    guard abs(logRatio.value) > margin, let support = ranks?.support(for: logRatio.value, alpha: alpha / 2), support < 1
    else { return margin }
    return abs(logRatio.value) / max(support, 0.5)
  }
}

extension Double {
  /// A duration of zero has no logarithm, so it counts as one microsecond.
  var logMilliseconds: Double { log(Swift.max(self, 0.001)) }
}
