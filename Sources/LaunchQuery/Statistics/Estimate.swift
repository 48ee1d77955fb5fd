import Foundation

/// How much longer one side's launches take than the other's, and how sure that is. Launches are slowed by factors, so
/// all the estimators work on logarithms.
struct Estimate: Sendable {
  /// In milliseconds.
  let base: Double
  let head: Double
  /// Of `logRatio`.
  var variance: Double
  /// The degrees of freedom of that variance.
  var freedom = Double.infinity

  var logRatio: Double { head.logMilliseconds - base.logMilliseconds }

  /// Allows for one more source of error, with the degrees of freedom of Satterthwaite (Biometrics Bulletin 2, 1946).
  mutating func allow(for more: Double, freedom moreFreedom: Double) {
    guard more > 0 else { return }
    freedom = pow(variance + more, 2) / (variance * variance / freedom + more * more / moreFreedom)
    variance += more
  }

  func errors(exceededWith probability: Double) -> Double {
    Distributions.studentQuantile(above: probability, freedom: freedom) * variance.squareRoot()
  }
}

extension Double {
  /// A duration of zero has no logarithm, so it counts as one microsecond.
  var logMilliseconds: Double { log(Swift.max(self, 0.001)) }
}
