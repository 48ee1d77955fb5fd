/// The phases of some consecutive launches, end to end.
struct PhasePiece: Sendable {
  /// What the entries' numbers stand for, until they are renumbered.
  var names: [PhaseName] = []
  private var entries: [PhaseEntry] = []
  /// Where each launch's entries begin, and where the last one's end.
  private var bounds = [0]

  var launchCount: Int { bounds.count - 1 }

  subscript(launch: Int) -> ArraySlice<PhaseEntry> { entries[bounds[launch]..<bounds[launch + 1]] }

  func milliseconds(of name: Int32, inLaunch launch: Int) -> Double? {
    for place in bounds[launch]..<bounds[launch + 1] where entries[place].name == name {
      return entries[place].milliseconds
    }
    return nil
  }

  mutating func append(launch: [PhaseEntry]) {
    entries += launch
    bounds.append(entries.count)
  }

  /// Gives its entries the numbers that their names have in `shared`.
  mutating func renumber(by shared: inout PhaseNames) {
    let numbers = names.map { shared.number(of: $0) }
    names = []
    guard !numbers.elementsEqual(0..<Int32(numbers.count)) else { return }
    for place in entries.indices { entries[place].name = numbers[Int(entries[place].name)] }
  }
}
