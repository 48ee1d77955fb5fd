/// A fixed-effects regression: an outcome is the effect of its unit, such as an install, plus that of its level in each
/// factor. Units can be many, so they are absorbed by subtracting each one's mean. That leaves a small dense system.
///
/// This is the design matrix. `RegressionFit` fits an outcome to it.
struct Regression: Sendable {
  /// The system's cost grows with the cube of its width, so a factor with more levels has some merged.
  static let mostLevels = 400

  let units: Factor
  let unitSizes: [Double]
  /// Where two explain the same thing, the earlier one gets the credit.
  let factors: [Factor]
  /// The index of the factor whose levels are days. Their effects are shrunk towards zero.
  let dayFactor: Int?
  /// The errors of observations in one cluster may be correlated. With nil, all are independent.
  let clusters: Factor?
  /// The first column of each factor, and then the width.
  private let starts: [Int]
  /// The lower triangle of the normal equations.
  private var products: [Double]

  var width: Int { starts[factors.count] }

  init(absorbing units: Factor, factors: [Factor], dayFactor: Int? = nil, clusters: Factor? = nil) {
    self.units = units
    unitSizes = units.sizes
    self.factors = factors.map { $0.merged(into: Self.mostLevels) }
    self.dayFactor = dayFactor
    self.clusters = clusters
    starts = self.factors.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.count) }
    products = Array(repeating: 0, count: starts[factors.count] * starts[factors.count])
    countPairsOfLevels()
    subtractUnits()
  }

  func columns(of factor: Int) -> Range<Int> { starts[factor]..<starts[factor + 1] }

  /// For each level of a factor, how many observations' worth is known about it once the units are taken out.
  func information(about factor: Int) -> [Double] { columns(of: factor).map { max(products[$0 * width + $0], 0) } }

  /// `dayPenalty` is how many observations' worth of belief there is that a day has no effect.
  func system(dayPenalty: Double) -> Cholesky {
    var matrix = products
    for column in dayFactor.map(columns) ?? 0..<0 { matrix[column * width + column] += dayPenalty }
    return Cholesky(matrix, width: width)
  }

  /// For each observation, the sum of the effects of its levels.
  func predictions(from effects: [Double]) -> [Double] {
    var sums = [Double](repeating: 0, count: units.levels.count)
    for (factor, start) in zip(factors, starts) {
      let levels = factor.levels
      for index in levels.indices where levels[index] >= 0 { sums[index] += effects[start + Int(levels[index])] }
    }
    return sums
  }

  /// For each column, the sum of its observations' values.
  func sums(of values: [Double]) -> [Double] { factors.flatMap { $0.sums(of: values) } }

  /// Subtracts each unit's mean from its values, and returns the means.
  @discardableResult
  func removeUnitMeans(from values: inout [Double]) -> [Double] {
    let means = zip(units.sums(of: values), unitSizes).map { $0 / max($1, 1) }
    for index in values.indices { values[index] -= means[Int(units.levels[index])] }
    return means
  }

  private mutating func countPairsOfLevels() {
    let width = width
    for later in factors.indices {
      for earlier in 0...later {
        let corner = starts[later] * width + starts[earlier]
        for (row, column) in zip(factors[later].levels, factors[earlier].levels) where row >= 0 && column >= 0 {
          products[corner + Int(row) * width + Int(column)] += 1
        }
      }
    }
  }

  /// A unit has few of the columns, so only those are visited.
  private mutating func subtractUnits() {
    let width = width
    var previous = [Int](repeating: -1, count: units.levels.count)
    var last = [Int](repeating: -1, count: units.count)
    for (index, unit) in units.levels.enumerated() {
      previous[index] = last[Int(unit)]
      last[Int(unit)] = index
    }
    var counts = [Double](repeating: 0, count: width)
    var present: [Int] = []
    for unit in 0..<units.count {
      var index = last[unit]
      while index >= 0 {
        for factor in factors.indices where factors[factor].levels[index] >= 0 {
          let column = starts[factor] + Int(factors[factor].levels[index])
          if counts[column] == 0 { present.append(column) }
          counts[column] += 1
        }
        index = previous[index]
      }
      for row in present {
        let share = counts[row] / unitSizes[unit]
        for column in present where column <= row { products[row * width + column] -= share * counts[column] }
      }
      for column in present { counts[column] = 0 }
      present.removeAll(keepingCapacity: true)
    }
  }
}
