import LaunchModel

package struct PhaseName: Hashable, Sendable {
  package let kind: Phase.Kind
  package let name: String
}

/// Phases' names, numbered as they come.
struct PhaseNames: Sendable {
  private(set) var all: [PhaseName] = []
  private var numbers: [PhaseName: Int32] = [:]

  mutating func number(of name: PhaseName) -> Int32 {
    if let known = numbers[name] { return known }
    numbers[name] = Int32(all.count)
    all.append(name)
    return Int32(all.count - 1)
  }
}

/// The phases of some consecutive launches, end to end.
struct PhasePiece: Sendable {
  struct Entry {
    /// An index into `names`.
    var name: Int32
    /// It only places a phase among the others, so it needs less precision than the duration.
    let start: Float
    var milliseconds: Double
  }

  private(set) var names = PhaseNames()
  private(set) var entries: [Entry] = []
  /// Where each launch's entries begin, and where the last one's end.
  private var bounds = [0]
  /// For each name, where its latest entry is, and how many it has.
  private var uses: [(latest: Int, count: Int)] = []
  /// Steps that have no start of their own are laid end to end.
  private var endOfUnplaced = 0.0

  var launchCount: Int { bounds.count - 1 }

  /// Where in `entries` a launch's are.
  func places(ofLaunch launch: Int) -> Range<Int> { bounds[launch]..<bounds[launch + 1] }

  func milliseconds(of name: Int32, inLaunch launch: Int) -> Double? {
    for place in places(ofLaunch: launch) where entries[place].name == name { return entries[place].milliseconds }
    return nil
  }

  mutating func number(of name: PhaseName) -> Int32 {
    let number = names.number(of: name)
    if number == uses.count { uses.append((-1, 0)) }
    return number
  }

  mutating func add(_ phase: Phase) {
    let name = number(of: PhaseName(kind: phase.kind, name: phase.name))
    add(name, start: phase.startMilliseconds, milliseconds: phase.milliseconds)
  }

  /// A step that runs twice in a launch counts once, with both its times.
  @inline(__always)
  mutating func add(_ name: Int32, start: Double?, milliseconds: Double) {
    let (latest, count) = uses[Int(name)]
    if latest >= bounds[launchCount] {
      entries[latest].milliseconds += milliseconds
    } else {
      uses[Int(name)] = (entries.count, count + 1)
      entries.append(Entry(name: name, start: Float(min(start ?? endOfUnplaced, 1e30)), milliseconds: milliseconds))
    }
    if start == nil { endOfUnplaced += milliseconds }
  }

  mutating func endLaunch() {
    bounds.append(entries.count)
    endOfUnplaced = 0
  }

  /// Gives its entries the numbers that their names have in `shared`, and adds them to the `counts` of those numbers.
  /// Nothing can be added after that.
  mutating func renumber(by shared: inout PhaseNames, counts: inout [Int]) {
    let numbers = names.all.map { shared.number(of: $0) }
    counts += repeatElement(0, count: shared.all.count - counts.count)
    for (number, use) in zip(numbers, uses) { counts[Int(number)] += use.count }
    names = PhaseNames()
    guard !numbers.elementsEqual(0..<Int32(numbers.count)) else { return }
    entries.withUnsafeMutableBufferPointer { entries in
      for place in entries.indices { entries[place].name = numbers[Int(entries[place].name)] }
    }
  }
}
