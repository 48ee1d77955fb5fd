import Foundation

/// The change between two sides that were measured in pairs, by Student's paired t-test on the logarithms. Whatever the
/// two sides of a pair share, such as a machine's speed that minute, cancels out.
package enum PairedRatio {
  /// The logarithms of what each side took.
  struct Pair {
    let base: Double
    let head: Double
  }

  package static let fewestPairs = 3

  static func estimate(_ pairs: [Pair]) -> Estimate? {
    guard pairs.count >= fewestPairs else { return nil }
    let differences = pairs.map { $0.head - $0.base }
    let mean = differences.mean
    let freedom = Double(pairs.count - 1)
    let variance = differences.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / freedom
    return Estimate(
      base: exp(pairs.map(\.base).mean), head: exp(pairs.map(\.head).mean), variance: variance / Double(pairs.count),
      freedom: freedom)
  }
}

extension PairedRatio.Pair {
  /// In place of a median, each side is the mean of its faster three fifths. A busy machine only ever adds time, so
  /// those are the steadier ones (Chen and Revels, Robust benchmarking in noisy environments, 2016). Sides of different
  /// sizes would be cut differently, so they count whole.
  init?(base: [Double], head: [Double], percent: Double) {
    func level(_ durations: [Double]) -> Double {
      guard percent == 50 else { return (durations.percentile(percent) ?? 0).logMilliseconds }
      let dropped = base.count == head.count ? durations.count * 2 / 5 : 0
      return durations.sorted().dropLast(dropped).map(\.logMilliseconds).mean
    }
    guard !base.isEmpty, !head.isEmpty else { return nil }
    self.init(base: level(base), head: level(head))
  }
}
