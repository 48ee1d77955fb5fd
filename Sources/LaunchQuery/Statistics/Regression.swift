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
  private let products: [Double]
  private let matrix: IndicatorMatrix

  var width: Int { starts[factors.count] }

  init(absorbing units: Factor, factors: [Factor], dayFactor: Int? = nil, clusters: Factor? = nil) {
    self.units = units
    unitSizes = units.sizes
    self.factors = factors.map { $0.merged(into: Self.mostLevels) }
    self.dayFactor = dayFactor
    self.clusters = clusters
    starts = self.factors.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.count) }
    matrix = IndicatorMatrix(of: self.factors, starts: starts, height: units.levels.count)
    products = matrix.crossProducts(within: units)
  }

  func columns(of factor: Int) -> Range<Int> { starts[factor]..<starts[factor + 1] }

  /// For each level of a factor, how many observations' worth is known about it once the units are taken out.
  func information(about factor: Int) -> [Double] { columns(of: factor).map { max(products[$0 * width + $0], 0) } }

  /// `dayPenalty` is how many observations' worth of belief there is that a day has no effect.
  func system(dayPenalty: Double) -> Cholesky {
    var penalised = products
    for column in dayFactor.map(columns) ?? 0..<0 { penalised[column * width + column] += dayPenalty }
    return Cholesky(penalised, width: width)
  }

  /// For each observation, the sum of the effects of its levels.
  func predictions(from effects: [Double]) -> [Double] { matrix.times(effects) }

  /// For each column, the sum of its observations' values.
  func sums(of values: [Double]) -> [Double] { matrix.transposedTimes(values) }

  /// Subtracts each unit's mean from its values, and returns the means.
  @discardableResult
  func removeUnitMeans(from values: inout [Double]) -> [Double] {
    let means = zip(units.sums(of: values), unitSizes).map { $0 / max($1, 1) }
    for index in values.indices { values[index] -= means[Int(units.levels[index])] }
    return means
  }
}
