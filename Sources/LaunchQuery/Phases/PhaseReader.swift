import LaunchModel
import LaunchStore

/// Reads the phases of the launches that a scan meets, from the same places as the `phases` view.
struct PhaseReader: Sendable {
  /// Those of the launch that was read last.
  private(set) var phases = LaunchPhases()
  private let lists: [Int64: PhaseList]
  private let kinds: [Launch.Kind]

  /// The numbers that `phases` gives to the names of each stored list, and to the one span of each kind's measure.
  private var numbersOfLists = Memo<[Int32]>(limit: .max)
  private var numbersOfSpans = Memo<Int32?>(limit: .max)

  init(ofLaunchesIn range: Range<Int64>, kinds: [Launch.Kind], in snapshot: Snapshot) throws {
    lists = Dictionary(uniqueKeysWithValues: try snapshot.phaseLists().map { ($0.id, $0.value) })
    self.kinds = kinds

  }

  /// What it needs of each launch, beside its properties.
  var details: ScannedLaunch.Details { .phases }

  mutating func read(_ launch: ScannedLaunch, kind: Int, into samples: inout PhaseSamples) {
    read(launch, kind: kind)
    samples.add(launch: phases.entries)
  }

  /// `kind` is an index into `kinds`.
  mutating func read(_ launch: ScannedLaunch, kind: Int) {
    phases.beginLaunch()
    if let list = launch.phaseListID, var times = launch.phaseTimes {
      for name in numbers(ofList: list) {
        guard let (start, milliseconds) = times.next() else { break }
        phases.add(name, start: start, milliseconds: milliseconds)
      }
    } else if let milliseconds = launch.durationMilliseconds, let name = numberOfSpan(ofKind: kind) {
      phases.add(name, start: 0, milliseconds: milliseconds)
    }
  }

  private mutating func numbers(ofList id: Int64) -> [Int32] {
    if let known = numbersOfLists[id] { return known }
    let numbers = (lists[id]?.names ?? []).map { phases.number(of: PhaseName(kind: $0.kind, name: $0.name)) }
    numbersOfLists.insert(numbers, for: id)
    return numbers
  }

  private mutating func numberOfSpan(ofKind kind: Int) -> Int32? {
    if let known = numbersOfSpans[Int64(kind)] { return known }
    let span = Phase(spanning: kinds[kind].measure, milliseconds: 0)
    let number = span.map { phases.number(of: PhaseName(kind: $0.kind, name: $0.name)) }
    numbersOfSpans.insert(number, for: Int64(kind))
    return number
  }
}
