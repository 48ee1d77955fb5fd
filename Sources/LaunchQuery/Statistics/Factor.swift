/// A categorical variable in a regression: each observation has a level, and each level has an effect.
struct Factor: Sendable {
  /// For each observation, from 0. A negative level has no effect.
  let levels: [Int32]
  let count: Int

  /// How many observations each level has.
  var sizes: [Double] {
    var sizes = [Double](repeating: 0, count: count)
    for level in levels where level >= 0 { sizes[Int(level)] += 1 }
    return sizes
  }

  /// The observations of each level, in order.
  var members: [ArraySlice<Int>] {
    var next = sizes.reduce(into: [0]) { $0.append($0[$0.count - 1] + Int($1)) }
    let starts = next
    var sorted = [Int](repeating: 0, count: starts[count])
    for (index, level) in levels.enumerated() where level >= 0 {
      sorted[next[Int(level)]] = index
      next[Int(level)] += 1
    }
    return (0..<count).map { sorted[starts[$0]..<starts[$0 + 1]] }
  }

  /// For each level, the sum of its observations' values.
  func sums(of values: [Double]) -> [Double] {
    var sums = [Double](repeating: 0, count: count)
    for index in levels.indices where levels[index] >= 0 { sums[Int(levels[index])] += values[index] }
    return sums
  }

  /// The interaction with a yes-or-no factor: only the observations marked true keep their levels.
  func restricted(to marks: [Bool]) -> Factor { Factor(levels: zip(levels, marks).map { $1 ? $0 : -1 }, count: count) }

  /// With the commonest level as the reference, which has no effect of its own.
  var withoutCommonestLevel: Factor {
    let sizes = sizes
    let commonest = sizes.indices.max { sizes[$0] < sizes[$1] } ?? 0
    return restricted(to: levels.map { $0 != commonest })
  }

  /// With neighbouring levels merged until there are no more than `limit`.
  func merged(into limit: Int) -> Factor {
    count <= limit ? self : Factor(levels: levels.map { $0 < 0 ? $0 : Int32(Int($0) * limit / count) }, count: limit)
  }
}

extension Factor {
  init(_ levels: Levels) {
    self.init(levels: levels.numbers, count: levels.count)
  }

  /// One level, which the observations marked true have.
  init(indicating marks: [Bool]) {
    self.init(levels: marks.map { $0 ? 0 : -1 }, count: 1)
  }
}
