import Foundation

extension Coefficient {
  /// Half of an interval that holds at every look at once, but for a chance of `alpha`. It is the t-test's mixture
  /// boundary of Lai (On confidence sequences, Annals of Statistics 4, 1976), and infinite for the first few pairs.
  func anytimeMargin(alpha: Double) -> Double {
    let count = freedom + 1
    // The weight of the mixture's prior, in pairs. Less decides a plain change sooner, and a faint one later.
    let weight = 0.5
    let share = weight / (count + weight)
    let root = pow(alpha * alpha * share, 1 / count)
    guard root > share else { return .infinity }
    return (freedom * (1 - root) / (root - share) * variance).squareRoot()
  }
}
