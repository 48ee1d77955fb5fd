/// Observations by group and period, and the least-squares fit of an effect for each.
struct TwoWayLayout {
  struct Cell {
    let group: Int
    let period: Int
    /// Into `values`.
    var values: Range<Int>
  }

  struct Effects {
    var groups: [Double]
    var periods: [Double]

    static func += (effects: inout Effects, step: Effects) {
      effects.groups = zip(effects.groups, step.groups).map(+)
      effects.periods = zip(effects.periods, step.periods).map(+)
    }
  }

  private(set) var values: [Double] = []
  private(set) var cells: [Cell] = []
  /// For each group that is kept, its place among those that were given, and its number of values.
  private(set) var groupNumbers: [Int] = []
  private(set) var groupSizes: [Double] = []
  /// How many launches' worth each period knows about its difference from the others.
  private(set) var weights: [Double]

  /// Each group's observations are in the order of their periods. Only the periods that shared groups link to the
  /// latest are kept, since nothing says how the others compare with it.
  init(groups: [[LikeForLike.Observation]], periods: Int) {
    weights = Array(repeating: 0, count: periods)
    let linking = groups.indices.filter { groups[$0].first?.period != groups[$0].last?.period }
    var parents = Array(0..<periods)
    func root(of period: Int) -> Int {
      var period = period
      while parents[period] != period {
        parents[period] = parents[parents[period]]
        period = parents[period]
      }
      return period
    }
    for group in linking {
      let first = root(of: groups[group][0].period)
      for observation in groups[group] { parents[root(of: observation.period)] = first }
    }
    guard let latest = linking.compactMap({ groups[$0].last?.period }).max() else { return }
    values.reserveCapacity(linking.reduce(0) { $0 + groups[$1].count })
    for group in linking where root(of: groups[group][0].period) == root(of: latest) { add(groups[group], as: group) }
    for cell in cells {
      weights[cell.period] += Double(cell.values.count) * (1 - Double(cell.values.count) / groupSizes[cell.group])
    }
  }

  private mutating func add(_ observations: [LikeForLike.Observation], as number: Int) {
    for observation in observations {
      values.append(observation.value)
      if let last = cells.last, last.group == groupSizes.count, last.period == observation.period {
        cells[cells.count - 1].values = last.values.lowerBound..<values.count
      } else {
        cells.append(Cell(group: groupSizes.count, period: observation.period, values: values.count - 1..<values.count))
      }
    }
    groupNumbers.append(number)
    groupSizes.append(Double(observations.count))
  }

  /// What `transform` makes of each value's residual. A group's own effect takes up some of its noise, and `inflation`
  /// is the factor that gives that back.
  func residuals(from effects: Effects, _ transform: (_ residual: Double, _ inflation: Double) -> Double) -> [Double] {
    var residuals = values
    for cell in cells {
      let fitted = effects.groups[cell.group] + effects.periods[cell.period]
      let inflation = (groupSizes[cell.group] / (groupSizes[cell.group] - 1)).squareRoot()
      for index in cell.values { residuals[index] = transform(residuals[index] - fitted, inflation) }
    }
    return residuals
  }

  /// Takes the groups out of the normal equations, and solves those for the periods by conjugate gradients (Hestenes
  /// and Stiefel, 1952), which needs no matrix.
  func fit(_ values: [Double]) -> Effects {
    let sums = cells.map { cell in cell.values.reduce(0) { $0 + values[$1] } }
    var periods = weights.map { _ in 0.0 }
    var remainder = sumsWithinGroups(sums)
    func scaled(_ vector: [Double]) -> [Double] { zip(vector, weights).map { $1 > 0 ? $0 / $1 : 0 } }
    func dot(_ left: [Double], _ right: [Double]) -> Double { zip(left, right).reduce(0) { $0 + $1.0 * $1.1 } }
    var direction = scaled(remainder)
    var size = dot(remainder, direction)
    for _ in 0..<min(weights.count, 500) where size > 1e-9 {
      let image = sumsWithinGroups(cells.map { Double($0.values.count) * direction[$0.period] })
      let curvature = dot(direction, image)
      guard curvature > 0 else { break }
      let length = size / curvature
      periods = zip(periods, direction).map { $0 + length * $1 }
      remainder = zip(remainder, image).map { $0 - length * $1 }
      let nextSize = dot(remainder, scaled(remainder))
      direction = zip(scaled(remainder), direction).map { $0 + nextSize / size * $1 }
      size = nextSize
    }
    let groups = groupMeans(zip(cells, sums).map { $1 - Double($0.values.count) * periods[$0.period] })
    return Effects(groups: groups, periods: periods)
  }

  private func groupMeans(_ sumsOfCells: [Double]) -> [Double] {
    var totals = groupSizes.map { _ in 0.0 }
    for (cell, sum) in zip(cells, sumsOfCells) { totals[cell.group] += sum }
    return zip(totals, groupSizes).map(/)
  }

  /// For each period, the sum of its values less the means of their groups.
  private func sumsWithinGroups(_ sumsOfCells: [Double]) -> [Double] {
    let means = groupMeans(sumsOfCells)
    var totals = weights.map { _ in 0.0 }
    for (cell, sum) in zip(cells, sumsOfCells) {
      totals[cell.period] += sum - Double(cell.values.count) * means[cell.group]
    }
    return totals
  }
}
