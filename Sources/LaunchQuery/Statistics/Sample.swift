/// Exact percentiles by linear interpolation, found by selection instead of by sorting.
package struct Sample: Sendable {
  private var values: [Double]
  /// Indices whose values are already where sorting would put them, in order.
  private var settled: [Int] = []

  package init(_ values: [Double] = []) {
    self.values = values
  }

  package var count: Int { values.count }

  /// `percent` runs from 0 to 100. Returns nil for an empty sample.
  package mutating func percentile(_ percent: Double) -> Double? {
    guard !values.isEmpty else { return nil }
    let place = Double(values.count - 1) * percent / 100
    let index = Int(place)
    let fraction = place - place.rounded(.down)
    let lower = value(atRank: index)
    return fraction == 0 ? lower : lower + (value(atRank: index + 1) - lower) * fraction
  }

  /// The value that sorting would put at `rank`, counted from 0.
  package mutating func value(atRank rank: Int) -> Double {
    let place = settled.firstIndex { $0 >= rank } ?? settled.count
    if place == settled.count || settled[place] != rank {
      let range = (place > 0 ? settled[place - 1] + 1 : 0)..<(place < settled.count ? settled[place] : values.count)
      values.withUnsafeMutableBufferPointer { Self.select(rank, in: range, of: $0) }
      settled.insert(rank, at: place)
    }
    return values[rank]
  }

  /// Quickselect. Its partitions swap without branching, which on random data is several times as fast.
  private static func select(_ rank: Int, in range: Range<Int>, of values: UnsafeMutableBufferPointer<Double>) {
    func partition(_ range: Range<Int>, movingFirst goesFirst: (Double) -> Bool) -> Int {
      var boundary = range.lowerBound
      for index in range {
        let value = values[index]
        // Worked out after the swap, this is compiled to a branch.
        let step = goesFirst(value) ? 1 : 0
        values[index] = values[boundary]
        values[boundary] = value
        boundary &+= step
      }
      return boundary
    }
    var range = range
    var state = UInt64(range.count)
    func draw() -> Double {
      state = state &* 6_364_136_223_846_793_005 &+ 1
      return values[range.lowerBound + Int(state >> 33) % range.count]
    }
    while range.count > 1 {
      let pivot = draw()
      let less = partition(range) { $0 < pivot }
      if rank < less {
        range = range.lowerBound..<less
      } else if less > range.lowerBound {
        range = less..<range.upperBound
      } else {
        // The pivot is the least, so its equals are set aside, or a sample with many ties would never shrink.
        let equal = partition(range) { $0 <= pivot }
        if rank < equal { return }
        range = equal..<range.upperBound
      }
    }
  }
}

extension [Double] {
  package var median: Double? { percentile(50) }

  package func percentile(_ percent: Double) -> Double? {
    var sample = Sample(self)
    return sample.percentile(percent)
  }

  var mean: Double { reduce(0, +) / Double(count) }
}
