import LaunchModel

package struct PhaseName: Hashable, Sendable {
  package let kind: Phase.Kind
  package let name: String
}

/// The phases of each launch of a table, end to end.
struct PhaseColumn: Sendable {
  struct Entry {
    /// An index into `names`.
    var name: Int32
    /// It only places a phase among the others, so it needs less precision than the duration.
    let start: Float
    var milliseconds: Double
  }

  private(set) var names: [PhaseName] = []
  private var numbers: [PhaseName: Int32] = [:]
  private var entries: [Entry] = []
  /// Where each launch's entries begin, and where the last one's end.
  private var bounds = [0]

  /// Steps that have no start of their own are laid end to end.
  private var endOfUnplaced = 0.0

  subscript(row: Int) -> ArraySlice<Entry> { entries[bounds[row]..<bounds[row + 1]] }

  func milliseconds(of name: Int32, in row: Int) -> Double? {
    for index in bounds[row]..<bounds[row + 1] where entries[index].name == name { return entries[index].milliseconds }
    return nil
  }

  /// For each launch, the time of the phase that has this name, or not a number.
  func times(named name: String) -> [Double] {
    let numbers = names.indices.filter { names[$0].name == name }.map(Int32.init)
    return (0..<bounds.count - 1).map { row in numbers.lazy.compactMap { milliseconds(of: $0, in: row) }.first ?? .nan }
  }

  mutating func number(of name: PhaseName) -> Int32 {
    if let known = numbers[name] { return known }
    numbers[name] = Int32(names.count)
    names.append(name)
    return Int32(names.count - 1)
  }

  mutating func add(_ phase: Phase) {
    let name = number(of: PhaseName(kind: phase.kind, name: phase.name))
    add(name, start: phase.startMilliseconds, milliseconds: phase.milliseconds)
  }

  /// A step that runs twice in a launch counts once, with both its times.
  mutating func add(_ name: Int32, start: Double?, milliseconds: Double) {
    if let earlier = (bounds[bounds.count - 1]..<entries.count).first(where: { entries[$0].name == name }) {
      entries[earlier].milliseconds += milliseconds
    } else {
      entries.append(Entry(name: name, start: Float(min(start ?? endOfUnplaced, 1e30)), milliseconds: milliseconds))
    }
    if start == nil { endOfUnplaced += milliseconds }
  }

  mutating func endLaunch() {
    bounds.append(entries.count)
    endOfUnplaced = 0
  }

  init() {}

  /// Each part is let go of once it is copied.
  init(joining parts: inout [PhaseColumn]) {
    entries.reserveCapacity(parts.reduce(0) { $0 + $1.entries.count })
    bounds.reserveCapacity(parts.reduce(1) { $0 + $1.bounds.count })
    while !parts.isEmpty {
      let part = parts.removeFirst()
      let renumbered = part.names.map { number(of: $0) }
      let offset = entries.count
      bounds += part.bounds.dropFirst().lazy.map { $0 + offset }
      entries += part.entries
      guard !renumbered.elementsEqual(0..<Int32(renumbered.count)) else { continue }
      for index in offset..<entries.count { entries[index].name = renumbered[Int(entries[index].name)] }
    }
  }
}
