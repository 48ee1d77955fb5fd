import Foundation

/// The few tail probabilities that the gates need.
enum Distributions {
  /// The point that a standard normal variable exceeds with the given probability, by Newton's method on the logarithm
  /// of its tail.
  static func normalQuantile(above probability: Double) -> Double {
    guard probability <= 0.5 else { return -normalQuantile(above: 1 - probability) }
    let wanted = log(max(probability, 1e-300))
    var point = (-2 * wanted).squareRoot()
    for _ in 0..<6 {
      let tail = erfc(point / 2.0.squareRoot()) / 2
      point += (log(tail) - wanted) * tail / normalDensity(at: point)
    }
    return point
  }

  static func normalDensity(at point: Double) -> Double { exp(-point * point / 2) / (2 * Double.pi).squareRoot() }

  /// The same for Student's t, by Wallace's approximation (Annals of Mathematical Statistics 30, 1959). It errs on the
  /// wide side, by under 1% at 5 degrees of freedom and 95%.
  static func studentQuantile(above probability: Double, freedom: Double) -> Double {
    let normal = normalQuantile(above: probability)
    guard freedom < 1e6 else { return normal }
    let scaled = normal * (8 * freedom + 3) / (8 * freedom + 1)
    return (freedom * expm1(min(scaled * scaled / freedom, 600))).squareRoot()
  }

  /// The chance of fewer than `limit` successes in `count` tries.
  static func binomial(below limit: Int, of count: Int, chance: Double) -> Double {
    var tail = 0.0
    var logTerm = Double(count) * log(1 - chance)
    for successes in 0..<limit {
      tail += exp(logTerm)
      logTerm += log(Double(count - successes) / Double(successes + 1) * chance / (1 - chance))
    }
    return tail
  }

  /// Fisher's exact test: the chance that the head has this many of the failures, or more, if both sides fail alike.
  static func fisher(base: Failures, head: Failures) -> Double {
    func logChoose(_ all: Int, _ some: Int) -> Double {
      (0..<min(some, all - some)).reduce(0) { $0 + log(Double(all - $1) / Double($1 + 1)) }
    }
    let failed = base.failed + head.failed
    var logTerm =
      logChoose(head.attempted, head.failed) + logChoose(base.attempted, base.failed)
      - logChoose(base.attempted + head.attempted, failed)
    var tail = 0.0
    for inHead in head.failed...min(failed, head.attempted) {
      tail += exp(logTerm)
      let inBase = failed - inHead
      logTerm += log(
        Double(head.attempted - inHead) / Double(inHead + 1) * Double(inBase) / Double(base.attempted - inBase + 1))
    }
    return tail
  }
}
