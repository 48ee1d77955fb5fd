import LaunchModel
import LaunchStore

/// Collects the phases of the launches that a scan meets, from the same places as the `phases` view.
struct PhaseReader {
  private(set) var piece = PhasePiece()
  private let lists: [Int64: PhaseList]
  private let kinds: [Launch.Kind]
  private let lateSteps: [EventKey: [Phase]]
  /// The numbers that `piece` gives to the names of each stored list, and to the one span of each kind's measure.
  private var numbersOfLists = Memo<[Int32]>(limit: .max)
  private var numbersOfSpans = Memo<Int32?>(limit: .max)

  init(lists: [Int64: PhaseList], kinds: [Launch.Kind], lateSteps: [EventKey: [Phase]]) {
    self.lists = lists
    self.kinds = kinds
    self.lateSteps = lateSteps
  }

  /// `kind` is an index into `kinds`.
  mutating func read(_ launch: ScannedLaunch, kind: Int, properties: Bytes?) {
    if let list = launch.phaseListID, let times = launch.phaseTimes {
      for (name, time) in zip(numbers(ofList: list), times) {
        piece.add(name, start: time.start, milliseconds: time.milliseconds)
      }
    } else if let milliseconds = launch.durationMilliseconds, let name = numberOfSpan(ofKind: kind) {
      piece.add(name, start: 0, milliseconds: milliseconds)
    }
    if let properties {
      for step in Phase.steps(inProperties: properties) { piece.add(step) }
    }
    if !lateSteps.isEmpty {
      for step in lateSteps[launch.key] ?? [] { piece.add(step) }
    }
    piece.endLaunch()
  }

  private mutating func numbers(ofList id: Int64) -> [Int32] {
    if let known = numbersOfLists[id] { return known }
    let numbers = (lists[id]?.names ?? []).map { piece.number(of: PhaseName(kind: $0.kind, name: $0.name)) }
    numbersOfLists.insert(numbers, for: id)
    return numbers
  }

  private mutating func numberOfSpan(ofKind kind: Int) -> Int32? {
    if let known = numbersOfSpans[Int64(kind)] { return known }
    let span = Phase(spanning: kinds[kind].measure, milliseconds: 0)
    let number = span.map { piece.number(of: PhaseName(kind: $0.kind, name: $0.name)) }
    numbersOfSpans.insert(number, for: Int64(kind))
    return number
  }
}
