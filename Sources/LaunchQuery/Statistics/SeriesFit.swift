import Foundation

/// What a series of medians has done: stayed level, moved in steps, or crept. It works on their logarithms.
///
/// Steps are found by binary segmentation, with a t-test at each split. A creep is a least-squares line. If both are
/// significant, the one that fits better for its size is taken.
struct SeriesFit {
  static let fewestPoints = 4
  /// One slow night is no new level.
  private static let shortestLevel = 2
  /// No real series is steadier than this, and a made-up one that is would give infinite confidence.
  private static let leastNoise = 0.002

  /// The points of the first level and of the latest. For a creep, they are its first and its last third.
  private(set) var first: Range<Int>
  private(set) var latest: Range<Int>
  private(set) var before: Double
  private(set) var after: Double
  private(set) var isCreep = false

  var hasChanged: Bool { first != latest }

  /// `alpha` is the chance of finding a change in a series that has none.
  init(_ medians: [Double], alpha: Double) {
    let values = Self.withoutSpikes(medians.map(PercentileRatio.logarithm))
    let levels = Self.levels(of: values, in: values.indices, alpha: alpha * 0.7)
    func median(_ range: Range<Int>) -> Double {
      var sample = Sample(Array(medians[range]))
      return sample.percentile(50) ?? 0
    }
    (first, latest) = (levels[0], levels[levels.count - 1])
    (before, after) = (median(first), median(latest))

    let line = Self.line(through: values)
    let count = Double(values.count)
    let stepsError = levels.reduce(0) { $0 + Self.squares(values[$1]) }
    // Schwarz's criterion, with one step counted as costing what a line does.
    let extraSteps = Double(max(levels.count - 2, 0))
    let fitsBetter = line.error < stepsError * pow(count, 2 * extraSteps / count)
    guard fitsBetter, Distributions.studentTails(beyond: line.t, freedom: values.count - 2) < alpha * 0.3 else {
      return
    }
    isCreep = true
    (first, latest) = (0..<values.count / 3, values.count - values.count / 3..<values.count)
    (before, after) = (exp(line.start), exp(line.start + line.slope * (count - 1)))
  }

  /// The first point at the new level. For a creep, that is where it had come further than `threshold`.
  func since(threshold: Double) -> Int {
    guard isCreep else { return latest.lowerBound }
    let share = min(log1p(threshold) / abs(log(after / before)), 1)
    return max(1, Int((share * Double(latest.upperBound - 1)).rounded(.up)))
  }

  private static func levels(of values: [Double], in range: Range<Int>, alpha: Double) -> [Range<Int>] {
    guard range.count >= 2 * shortestLevel else { return [range] }
    let splits = range.lowerBound + shortestLevel...range.upperBound - shortestLevel
    let total = values[range].reduce(0, +)
    var left = values[range.lowerBound..<splits.lowerBound - 1].reduce(0, +)
    var best = (split: splits.lowerBound, explained: -1.0)
    for split in splits {
      left += values[split - 1]
      let (earlier, later) = (Double(split - range.lowerBound), Double(range.upperBound - split))
      let explained = pow(left / earlier - (total - left) / later, 2) / (1 / earlier + 1 / later)
      if explained > best.explained { best = (split, explained) }
    }
    let freedom = range.count - 2
    let variance = max((squares(values[range]) - best.explained) / Double(freedom), leastNoise * leastNoise)
    let chance = Distributions.studentTails(beyond: (best.explained / variance).squareRoot(), freedom: freedom)
    guard chance * Double(splits.count) < alpha else { return [range] }
    return levels(of: values, in: range.lowerBound..<best.split, alpha: alpha)
      + levels(of: values, in: best.split..<range.upperBound, alpha: alpha)
  }

  /// Levels a point that is far from both its neighbours, such as a night on which the whole machine was slow.
  private static func withoutSpikes(_ values: [Double]) -> [Double] {
    var moves = Sample(zip(values, values.dropFirst()).map { abs($1 - $0) })
    let far = 4 * max(moves.percentile(50) ?? 0, leastNoise)
    return values.indices.map { index in
      let start = min(max(index - 1, 0), values.count - 3)
      let usual = values[start...start + 2].sorted()[1]
      return abs(values[index] - usual) > far ? usual : values[index]
    }
  }

  private static func line(through values: [Double]) -> (start: Double, slope: Double, t: Double, error: Double) {
    let count = Double(values.count)
    let (middle, spread) = ((count - 1) / 2, count * (count * count - 1) / 12)
    let slope = values.enumerated().reduce(0) { $0 + (Double($1.offset) - middle) * $1.element } / spread
    let error = max(squares(values[...]) - slope * slope * spread, 0)
    let variance = max(error / (count - 2), leastNoise * leastNoise)
    return (values.reduce(0, +) / count - slope * middle, slope, slope * (spread / variance).squareRoot(), error)
  }

  private static func squares(_ values: ArraySlice<Double>) -> Double {
    let mean = values.reduce(0, +) / Double(values.count)
    return values.reduce(0) { $0 + ($1 - mean) * ($1 - mean) }
  }
}
