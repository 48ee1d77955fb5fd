import Foundation

/// Change-point detection for a time series. It decides whether the series stayed level, moved in steps, or crept.
///
/// Steps are found by optimal partitioning (Jackson and others, IEEE Signal Processing Letters 12, 2005): of all ways
/// to cut the series into levels, the one with the least squared error and a penalty for each cut. A creep is a
/// least-squares line. If both are significant, the one that fits better for its size is taken.
struct SeriesFit {
  struct Point {
    /// A logarithm.
    let value: Double
    /// What its own launches leave unsure. The noise that they all share is learnt from the series.
    let variance: Double
  }

  struct Level {
    let points: Range<Int>
    let value: Double
    let variance: Double
  }

  static let fewestPoints = 4
  /// No real series is steadier than this, and a made-up one that is would give infinite confidence.
  private static let leastNoise = 0.002

  /// For a creep, its two ends, with the first and the last third as their points.
  private(set) var levels: [Level] = []
  private(set) var isCreep = false
  /// Of the series' noise.
  let freedom: Double
  private let values: [Double]
  private let weights: [Double]

  /// `alpha` is the chance of finding a change in a series that has none. One period is no level, unless it is the
  /// latest and `lastMayStandAlone`.
  init(_ points: [Point], alpha: Double, lastMayStandAlone: Bool) {
    // What the differences have in common is a climb, and no noise.
    let differences = points.map(\.value).successiveDifferences
    let climb = differences.median ?? 0
    let scatter = SuccessiveDifferences.usualVariance(differences.map { $0 - climb })
    let shared = max(scatter - (points.map(\.variance).median ?? 0), Self.leastNoise * Self.leastNoise)
    weights = points.map { 1 / ($0.variance + shared) }
    values = Self.withoutSpikes(points.map(\.value), weights: weights, sparingLast: lastMayStandAlone)
    let freedom = max(0.7 * Double(points.count - 1), 4)
    self.freedom = freedom
    func penalty(_ chance: Double) -> Double {
      pow(Distributions.studentQuantile(above: chance / 2, freedom: freedom), 2)
    }

    let stepPenalty = penalty(alpha * 0.5 / Double(points.count - 3))
    levels = partition(penalty: stepPenalty, ofLastAlone: lastMayStandAlone ? penalty(alpha * 0.25) : .infinity)
    let line = line()
    let stepsError = levels.reduce(0) { $0 + error(of: $1) }
    // Schwarz's criterion, with one step counted as costing what a line does.
    let fitsBetter = line.error < stepsError + stepPenalty * Double(max(levels.count - 2, 0))
    guard fitsBetter, error(of: level(values.indices)) - line.error > penalty(alpha * 0.25) else { return }
    isCreep = true
    levels = line.ends
  }

  func level(_ points: Range<Int>) -> Level {
    let weight = weights[points].reduce(0, +)
    return Level(
      points: points, value: points.reduce(0) { $0 + weights[$1] * values[$1] } / weight, variance: 1 / weight)
  }

  private func error(of level: Level) -> Double {
    level.points.reduce(0) { $0 + weights[$1] * pow(values[$1] - level.value, 2) }
  }

  private func partition(penalty: Double, ofLastAlone lastPenalty: Double) -> [Level] {
    let count = values.count
    var sums = [(weight: 0.0, weighted: 0.0)]
    for (value, weight) in zip(values, weights) {
      sums.append((sums[sums.count - 1].weight + weight, sums[sums.count - 1].weighted + weight * (value - values[0])))
    }
    // The work grows with the square of the places tried, so a very long series is cut only at some, except of late.
    let spacing = count / 2000 + 1
    let cuts = (0...count).filter { $0 % spacing == 0 || $0 > count - 200 }
    var best = [(cost: Double, previous: Int)](repeating: (.infinity, 0), count: cuts.count)
    best[0].cost = 0
    for end in cuts.indices.dropFirst() {
      for start in 0..<end {
        let isAlone = cuts[end] - cuts[start] == 1
        if isAlone, cuts[end] < count { continue }
        let weighted = sums[cuts[end]].weighted - sums[cuts[start]].weighted
        let explained = weighted * weighted / (sums[cuts[end]].weight - sums[cuts[start]].weight)
        let cost = best[start].cost - explained + (start == 0 ? 0 : isAlone ? lastPenalty : penalty)
        if cost < best[end].cost { best[end] = (cost, start) }
      }
    }
    let ends = Array(sequence(first: cuts.count - 1) { $0 == 0 ? nil : best[$0].previous }.reversed())
    return zip(ends, ends.dropFirst()).map { level(cuts[$0]..<cuts[$1]) }
  }

  private func line() -> (ends: [Level], error: Double) {
    let whole = level(values.indices)
    let middle = values.indices.reduce(0) { $0 + weights[$1] * Double($1) } * whole.variance
    let spread = values.indices.reduce(0) { $0 + weights[$1] * pow(Double($1) - middle, 2) }
    let slope = values.indices.reduce(0) { $0 + weights[$1] * (Double($1) - middle) * values[$1] } / spread
    let last = Double(values.count - 1)
    let third = values.count / 3
    let ends = [(0, 0..<third), (last, values.count - third..<values.count)].map { place, points in
      Level(points: points, value: whole.value + slope * (place - middle), variance: last * last / spread / 2)
    }
    return (ends, error(of: whole) - slope * slope * spread)
  }

  /// Levels a point that is far from both its neighbours, such as a night on which the whole machine was slow.
  private static func withoutSpikes(_ values: [Double], weights: [Double], sparingLast: Bool) -> [Double] {
    values.indices.map { index in
      if sparingLast, index == values.count - 1 { return values[index] }
      let start = min(max(index - 1, 0), values.count - 3)
      let usual = values[start...start + 2].sorted()[1]
      return abs(values[index] - usual) > 3 / weights[index].squareRoot() ? usual : values[index]
    }
  }
}
