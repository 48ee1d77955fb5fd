import LaunchModel

/// The phases of each launch of a table. They stay in the pieces that the scan found them in, since joining those would
/// take twice the memory.
struct PhaseColumn: Sendable {
  private(set) var names: [PhaseName] = []
  /// For each name, how many launches have it.
  private(set) var counts: [Int] = []
  private var pieces: [PhasePiece] = []
  /// The row at which each piece begins, and the one after the last.
  private var firstRows = [0]

  init() {}

  init(_ pieces: consuming [PhasePiece]) {
    self.pieces = pieces
    var shared = PhaseNames()
    for index in self.pieces.indices {
      self.pieces[index].renumber(by: &shared, counts: &counts)
      firstRows.append(firstRows[index] + self.pieces[index].launchCount)
    }
    names = shared.all
  }

  /// It is fastest when the rows are in order.
  @inline(__always)
  func forEachEntry(of rows: LaunchTable.Rows, _ visit: (PhasePiece.Entry) -> Void) {
    var next = 0
    while next < rows.count {
      let index = piece(ofRow: rows[next])
      let piece = pieces[index]
      let held = firstRows[index]..<firstRows[index + 1]
      repeat {
        for place in piece.places(ofLaunch: rows[next] - held.lowerBound) { visit(piece.entries[place]) }
        next += 1
      } while next < rows.count && held.contains(rows[next])
    }
  }

  func milliseconds(of name: Int32, in row: Int) -> Double? {
    let index = piece(ofRow: row)
    return pieces[index].milliseconds(of: name, inLaunch: row - firstRows[index])
  }

  /// For each launch, the phase's time, or not a number.
  func times(of name: Int32) -> [Double] {
    var times: [Double] = []
    times.reserveCapacity(firstRows[pieces.count])
    for piece in pieces {
      for launch in 0..<piece.launchCount { times.append(piece.milliseconds(of: name, inLaunch: launch) ?? .nan) }
    }
    return times
  }

  /// The same for the first phase of each launch that has this name, of whatever kind.
  func times(named name: String) -> [Double] {
    let none = [Double](repeating: .nan, count: firstRows[pieces.count])
    return names.indices.filter { names[$0].name == name }.reduce(none) { found, number in
      zip(found, times(of: Int32(number))).map { $0.isNaN ? $1 : $0 }
    }
  }

  private func piece(ofRow row: Int) -> Int {
    var candidates = pieces.indices
    while candidates.count > 1 {
      let middle = candidates.lowerBound + candidates.count / 2
      candidates = row < firstRows[middle] ? candidates.lowerBound..<middle : middle..<candidates.upperBound
    }
    return candidates.lowerBound
  }
}
