import LaunchModel

package struct PhaseName: Hashable, Sendable {
  package let kind: Phase.Kind
  package let name: String
}

/// A phase of one launch.
struct PhaseEntry {
  /// An index into its column's `names`.
  let name: Int32
  /// It only places a phase among the others, so it needs less precision than the duration. Not a number if unknown.
  var start: Float
  let milliseconds: Double

  init(name: Int32, start: Double?, milliseconds: Double) {
    self.name = name
    self.start = start.map { Float(min($0, 1e30)) } ?? .nan
    self.milliseconds = milliseconds
  }
}

/// The phases of each launch of a table, end to end.
struct PhaseColumn: Sendable {
  private(set) var names: [PhaseName] = []
  private(set) var numbers: [PhaseName: Int32] = [:]
  /// The number of `ready`, which is the only milestone.
  private(set) var ready: Int32?
  private(set) var entries: [PhaseEntry] = []
  /// Where each launch's entries end.
  private var ends: [Int32] = []

  mutating func number(of name: PhaseName) -> Int32 {
    if let known = numbers[name] { return known }
    numbers[name] = Int32(names.count)
    if name.kind == .milestone { ready = Int32(names.count) }
    names.append(name)
    return Int32(names.count - 1)
  }

  subscript(row: Int) -> ArraySlice<PhaseEntry> { entries[range(of: row)] }

  func milliseconds(of name: Int32, in row: Int) -> Double? {
    for place in range(of: row) where entries[place].name == name { return entries[place].milliseconds }
    return nil
  }

  /// Steps that have no start of their own are laid end to end.
  mutating func append(launch: [PhaseEntry]) {
    var end: Float = 0
    for var entry in launch {
      if entry.start.isNaN {
        entry.start = end
        end += Float(min(entry.milliseconds, 1e30))
      }
      entries.append(entry)
    }
    ends.append(Int32(entries.count))
  }

  /// Both number their names alike.
  mutating func append(_ other: PhaseColumn) {
    let offset = Int32(entries.count)
    ends += other.ends.lazy.map { $0 + offset }
    entries += other.entries
  }

  /// The places of a launch's phases in `entries`.
  func range(of row: Int) -> Range<Int> { (row == 0 ? 0 : Int(ends[row - 1]))..<Int(ends[row]) }
}
