/// The phases of each launch of a table. They stay in the pieces that the scan found them in, since joining those would
/// take twice the memory.
struct PhaseColumn: Sendable {
  private(set) var names = PhaseNames()
  private var pieces: [PhasePiece] = []
  /// The row at which each piece begins, and the one after the last.
  private var firstRows = [0]

  init() {}

  init(_ pieces: consuming [PhasePiece]) {
    self.pieces = pieces
    for index in self.pieces.indices {
      self.pieces[index].renumber(by: &names)
      firstRows.append(firstRows[index] + self.pieces[index].launchCount)
    }
  }

  subscript(row: Int) -> ArraySlice<PhaseEntry> {
    let index = piece(ofRow: row)
    return pieces[index][row - firstRows[index]]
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
    return names.all.indices.filter { names.all[$0].name == name }.reduce(none) { found, number in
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
