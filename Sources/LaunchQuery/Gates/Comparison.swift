import LaunchModel
import LaunchStore

/// Whether launches got slower, judged only between launches that are alike.
package struct Comparison: Sendable {
  package enum Verdict: String, Sendable {
    /// Slower by more than the threshold, and significantly different from no change.
    case slower
    case faster
    /// Significant, but no more than the threshold.
    case withinLimit = "within limit"
    /// Not significantly different from no change.
    case noChange = "no clear change"
    case skipped
  }

  package struct Row: Sendable {
    package let values: [String?]
    package let baseCount: Int
    package let headCount: Int
    package let baseMedian: Double?
    package let headMedian: Double?
    /// Nil for a skipped group.
    package let ratio: MedianRatio?
    package let verdict: Verdict
  }

  package static let fewestLaunches = 5
  private static let alike: [LaunchDimension] = [.app, .route, .startState, .osVersion, .device, .measure]

  package let dimensions: [LaunchDimension]
  package let threshold: Double
  package let rows: [Row]
  /// Of each interval. Together they have 95%, by Bonferroni's correction.
  package let confidence: Double
  package let outliers: (base: Int, head: Int)

  package var comparedCount: Int { rows.count { $0.verdict != .skipped } }
  package var slowerCount: Int { rows.count { $0.verdict == .slower } }

  package init(base: Filter, head: Filter, within selection: Selection, threshold: Double, in snapshot: Snapshot) throws
  {
    // Groups can't share a dimension that is being compared. One that both sides pick alike only narrows them.
    let varying = LaunchDimension.allCases.filter { base.conditions[$0] != head.conditions[$0] }
    guard !varying.isEmpty else { throw Failure(.usage, "--base and --head pick the same launches. Make them differ.") }
    let dimensions = Self.alike.filter { !varying.contains($0) && !($0 == .osVersion && varying.contains(.osMajor)) }
    func groups(of side: Filter) throws -> [LaunchGroup] {
      var narrowed = selection
      narrowed.filter.narrow(to: side)
      return try snapshot.groups(by: dimensions, of: narrowed)
    }
    self.init(base: try groups(of: base), head: try groups(of: head), dimensions: dimensions, threshold: threshold)
  }

  init(base: [LaunchGroup], head: [LaunchGroup], dimensions: [LaunchDimension], threshold: Double) {
    var pairs: [[String?]: (base: [Double], head: [Double])] = [:]
    for group in base { pairs[group.values, default: ([], [])].base = group.durations }
    for group in head { pairs[group.values, default: ([], [])].head = group.durations }
    pairs = pairs.filter { !$0.value.base.isEmpty || !$0.value.head.isEmpty }
    func isComparable(_ pair: (base: [Double], head: [Double])) -> Bool {
      min(pair.base.count, pair.head.count) >= Self.fewestLaunches
    }
    let confidence = 1 - 0.05 / Double(max(pairs.values.count(where: isComparable), 1))

    self.dimensions = dimensions
    self.threshold = threshold
    self.confidence = confidence
    outliers = (base.reduce(0) { $0 + $1.outliers }, head.reduce(0) { $0 + $1.outliers })
    rows = pairs.sorted { precedes($0.key, $1.key) }.map { values, pair in
      let ratio = isComparable(pair) ? MedianRatio(base: pair.base, head: pair.head, confidence: confidence) : nil
      var (before, after) = (Sample(pair.base), Sample(pair.head))
      return Row(
        values: values, baseCount: pair.base.count, headCount: pair.head.count,
        baseMedian: ratio?.baseMedian ?? before.percentile(50), headMedian: ratio?.headMedian ?? after.percentile(50),
        ratio: ratio, verdict: ratio.map { Self.verdict(on: $0, threshold: threshold) } ?? .skipped)
    }
  }

  private static func verdict(on ratio: MedianRatio, threshold: Double) -> Verdict {
    if ratio.interval.contains(0) { return .noChange }
    // Dividing 105 by 100 gives a hair over 5%.
    return abs(ratio.change) <= threshold + 1e-12 ? .withinLimit : ratio.change > 0 ? .slower : .faster
  }
}
