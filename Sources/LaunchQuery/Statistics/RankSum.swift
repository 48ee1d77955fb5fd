import LaunchModel

/// The test of Mann and Whitney (Annals of Mathematical Statistics 18, 1947). It holds for any distribution, whereas a
/// median jumps by chance when times are rounded or have two humps.
struct RankSum: Sendable {
  /// In standard deviations, and above zero if the head is slower.
  private let score: Double
  /// What the score would be if the sides didn't overlap at all.
  private let highest: Double

  init(base: [Double], head: [Double]) {
    let sorted = base.sorted()
    // For each of the head's values, how many of the base's lie below it, less those above.
    let balance = head.reduce(0) { sum, value in
      sum + sorted.partitioningIndex { $0 >= value } + sorted.partitioningIndex { $0 > value } - sorted.count
    }
    let pairs = Double(base.count * head.count)
    let deviation = (pairs * Double(base.count + head.count + 1) / 3).squareRoot()
    score = Double(balance) / deviation
    highest = pairs / deviation
  }

  /// At least 1 if the ranks show a change in that direction. A few launches can't reach a small `alpha`, so for them
  /// it is enough that the sides hardly overlap.
  func support(for change: Double, alpha: Double) -> Double {
    (change < 0 ? -score : score) / min(Distributions.normalQuantile(above: alpha), 0.8 * highest)
  }
}
