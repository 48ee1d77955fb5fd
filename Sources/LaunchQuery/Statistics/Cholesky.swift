/// Solves a symmetric system by Cholesky's method. A column that earlier columns already explain is dropped, and its
/// unknown is zero, so the order of the columns says which explanation is preferred.
struct Cholesky: Sendable {
  /// The entries count launches, so a real one is far above this and a rounding error far below.
  private static let smallestPivot = 1e-5

  private let width: Int
  private var lower: [Double]

  /// `matrix` is in rows, and only its lower triangle is read.
  init(_ matrix: [Double], width: Int) {
    self.width = width
    lower = matrix
    for row in 0..<width {
      for column in 0...row {
        var rest = lower[row * width + column]
        for earlier in 0..<column { rest -= lower[row * width + earlier] * lower[column * width + earlier] }
        if column == row {
          lower[row * width + row] = rest > Self.smallestPivot ? rest.squareRoot() : 0
        } else {
          lower[row * width + column] = isDropped(column) ? 0 : rest / lower[column * width + column]
        }
      }
    }
  }

  func isDropped(_ column: Int) -> Bool { lower[column * width + column] == 0 }

  func solve(_ right: [Double]) -> [Double] {
    var unknowns = right
    for row in 0..<width {
      for column in 0..<row { unknowns[row] -= lower[row * width + column] * unknowns[column] }
      unknowns[row] = isDropped(row) ? 0 : unknowns[row] / lower[row * width + row]
    }
    for row in (0..<width).reversed() where !isDropped(row) {
      unknowns[row] /= lower[row * width + row]
      for column in 0..<row { unknowns[column] -= lower[row * width + column] * unknowns[row] }
    }
    return unknowns
  }
}
