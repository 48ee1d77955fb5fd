/// A sparse matrix of zeros and ones, in compressed rows: for each observation, the columns of its levels, in order.
///
/// Going through it an observation at a time is faster than a factor at a time, where each addition has to
/// wait for the one before it to the same level.
struct IndicatorMatrix: Sendable {
  let width: Int
  private let columns: [Int32]
  /// Where each row begins in `columns`, and then their count.
  private let rowStarts: [Int32]

  /// `starts` has the first column of each factor, and then the width.
  init(of factors: [Factor], starts: [Int], height: Int) {
    width = starts[factors.count]
    var ends = [Int32](repeating: 0, count: height + 1)
    for levels in factors.map(\.levels) {
      for row in 0..<height { ends[row + 1] &+= levels[row] >= 0 ? 1 : 0 }
    }
    for row in 0..<height { ends[row + 1] &+= ends[row] }
    rowStarts = ends
    var columns = [Int32](repeating: 0, count: Int(ends[height]))
    for (levels, start) in zip(factors.map(\.levels), starts.map(Int32.init)) {
      for row in 0..<height where levels[row] >= 0 {
        columns[Int(ends[row])] = start &+ levels[row]
        ends[row] &+= 1
      }
    }
    self.columns = columns
  }

  private var height: Int { rowStarts.count - 1 }

  @inline(__always)
  private func places(of row: Int) -> Range<Int> { Int(rowStarts[row])..<Int(rowStarts[row + 1]) }

  /// For each observation, the sum of its columns' values.
  func times(_ values: [Double]) -> [Double] {
    (0..<height).map { row in places(of: row).reduce(0) { $0 + values[Int(columns[$1])] } }
  }

  /// For each column, the sum of its observations' values.
  func transposedTimes(_ values: [Double]) -> [Double] {
    var sums = [Double](repeating: 0, count: width)
    for row in 0..<height {
      let value = values[row]
      for place in places(of: row) { sums[Int(columns[place])] += value }
    }
    return sums
  }

  /// The lower triangle of the normal equations, once each unit's mean has been subtracted from every column.
  func crossProducts(within units: Factor) -> [Double] {
    var products = [Double](repeating: 0, count: width * width)
    var counts = [Double](repeating: 0, count: width)
    var present: [Int] = []
    // A unit with one observation is its own mean, and adds nothing.
    for rows in units.members where rows.count > 1 {
      for row in rows {
        let places = places(of: row)
        for later in places {
          let column = Int(columns[later])
          if counts[column] == 0 { present.append(column) }
          counts[column] += 1
          for earlier in places.lowerBound..<later + 1 { products[column &* width &+ Int(columns[earlier])] += 1 }
        }
      }
      // A unit has few of the columns, so only those are visited.
      present.sort()
      for (place, column) in present.enumerated() {
        let share = counts[column] / Double(rows.count)
        for earlier in 0...place { products[column &* width &+ present[earlier]] -= share * counts[present[earlier]] }
      }
      for column in present { counts[column] = 0 }
      present.removeAll(keepingCapacity: true)
    }
    return products
  }
}
