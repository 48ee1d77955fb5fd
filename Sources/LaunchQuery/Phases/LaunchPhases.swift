import LaunchModel

package struct PhaseName: Hashable, Sendable {
  package let kind: Phase.Kind
  package let name: String
}

/// Phases' names, numbered as they come.
struct PhaseNames: Sendable {
  private(set) var all: [PhaseName] = []
  private(set) var numbers: [PhaseName: Int32] = [:]

  mutating func number(of name: PhaseName) -> Int32 {
    if let known = numbers[name] { return known }
    numbers[name] = Int32(all.count)
    all.append(name)
    return Int32(all.count - 1)
  }
}

/// A phase of one launch.
struct PhaseEntry {
  /// Its number among some `PhaseNames`.
  var name: Int32
  /// It only places a phase among the others, so it needs less precision than the duration.
  let start: Float
  var milliseconds: Double
}

/// The phases of one launch after another. A step that runs twice in a launch counts once, with both its times.
struct LaunchPhases {
  private(set) var names = PhaseNames()
  /// Those of the launch in hand.
  private(set) var entries: [PhaseEntry] = []
  /// For each name, where in `entries` it last was.
  private var places: [Int] = []
  /// Steps that have no start of their own are laid end to end.
  private var endOfUnplaced = 0.0

  mutating func beginLaunch() {
    entries.removeAll(keepingCapacity: true)
    endOfUnplaced = 0
  }

  mutating func number(of name: PhaseName) -> Int32 {
    let number = names.number(of: name)
    if number == places.count { places.append(0) }
    return number
  }

  mutating func add(_ phase: Phase) {
    let name = number(of: PhaseName(kind: phase.kind, name: phase.name))
    add(name, start: phase.startMilliseconds, milliseconds: phase.milliseconds)
  }

  @inline(__always)
  mutating func add(_ name: Int32, start: Double?, milliseconds: Double) {
    let place = places[Int(name)]
    if place < entries.count, entries[place].name == name {
      entries[place].milliseconds += milliseconds
    } else {
      if place != entries.count { places[Int(name)] = entries.count }
      entries.append(
        PhaseEntry(name: name, start: Float(min(start ?? endOfUnplaced, 1e30)), milliseconds: milliseconds))
    }
    if start == nil { endOfUnplaced += milliseconds }
  }
}
