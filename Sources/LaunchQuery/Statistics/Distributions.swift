import Foundation

/// The few tail probabilities that the gates need.
enum Distributions {
  /// The point that a standard normal variable exceeds with the given probability, found by bisection.
  static func normalQuantile(above probability: Double) -> Double {
    var (low, high) = (-40.0, 40.0)
    for _ in 0..<60 {
      let middle = (low + high) / 2
      if erfc(middle / 2.0.squareRoot()) / 2 > probability { low = middle } else { high = middle }
    }
    return high
  }

  /// The chance that Student's t is further from zero than `t`.
  static func studentTails(beyond t: Double, freedom: Int) -> Double {
    // For whole degrees of freedom, the distribution is a finite sum of powers of a cosine.
    let angle = atan(abs(t) / Double(freedom).squareRoot())
    let isOdd = freedom % 2 == 1
    var (term, sum) = (isOdd ? cos(angle) : 1, 0.0)
    for power in stride(from: isOdd ? 1 : 0, through: freedom - 2, by: 2) {
      sum += term
      term *= cos(angle) * cos(angle) * Double(power + 1) / Double(power + 2)
    }
    return max(1 - (isOdd ? 2 / Double.pi * (angle + sin(angle) * sum) : sin(angle) * sum), 0)
  }

  /// The chance of fewer than `limit` successes in `count` tries.
  static func binomial(below limit: Int, of count: Int, chance: Double) -> Double {
    var (tail, logTerm) = (0.0, Double(count) * log(1 - chance))
    for successes in 0..<limit {
      tail += exp(logTerm)
      logTerm += log(Double(count - successes) / Double(successes + 1) * chance / (1 - chance))
    }
    return tail
  }

  /// Fisher's exact test: the chance that the head has this many of the failures, or more, if both sides fail alike.
  static func fisher(base: (failed: Int, of: Int), head: (failed: Int, of: Int)) -> Double {
    func logChoose(_ all: Int, _ some: Int) -> Double {
      (0..<min(some, all - some)).reduce(0) { $0 + log(Double(all - $1) / Double($1 + 1)) }
    }
    let failed = base.failed + head.failed
    var logTerm =
      logChoose(head.of, head.failed) + logChoose(base.of, base.failed) - logChoose(base.of + head.of, failed)
    var tail = 0.0
    for inHead in head.failed...min(failed, head.of) {
      tail += exp(logTerm)
      let inBase = failed - inHead
      logTerm += log(Double(head.of - inHead) / Double(inHead + 1) * Double(inBase) / Double(base.of - inBase + 1))
    }
    return tail
  }
}
