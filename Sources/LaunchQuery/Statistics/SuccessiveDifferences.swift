/// How much a series scatters, judged by how far each value lies from the next (von Neumann, Annals of Mathematical
/// Statistics 12, 1941). A real change makes only one of those large, where it would inflate a plain variance.
enum SuccessiveDifferences {
  /// The variance of the usual value. Far ones count as if they were near.
  static func usualVariance(_ differences: [Double]) -> Double {
    let limit = 3 * (differences.map(abs).median ?? 0) / 0.6745
    return differences.isEmpty ? 0 : differences.map { min($0 * $0, limit * limit) }.mean / 2
  }

  /// A variance that takes in the occasional far value, such as a CI job that ran on a busy machine, and that grows as
  /// soon as the latest values scatter more.
  static func cautiousVariance(_ differences: [Double]) -> Double {
    // A real change makes one large difference, and a slow CI job makes two.
    func withoutLargest(_ sizes: some Collection<Double>) -> [Double] {
      let limit = sizes.sorted().dropLast(sizes.count > 1 ? 1 : 0).last ?? 0
      return sizes.map { min($0, limit) }
    }
    guard !differences.isEmpty else { return 0 }
    let sizes = differences.map(abs)
    let tail = (withoutLargest(sizes).percentile(95) ?? 0) / 1.96
    // A usual difference is half each value's doing, and a far one may be all one value's. The tail has some of both.
    return max(0.75 * tail * tail, 0.5 * withoutLargest(sizes.suffix(20)).map { $0 * $0 }.mean)
  }
}

extension [Double] {
  var successiveDifferences: [Double] { zip(dropFirst(), self).map(-) }
}
