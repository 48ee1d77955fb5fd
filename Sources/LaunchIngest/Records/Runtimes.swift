import LaunchModel

/// A simulator's OS, as its runtime's folder or a printed version names it: `iOS 18.2`.
struct Runtime: Equatable {
  let os: String
  let version: String

  init(name: Bytes) {
    var cursor = Cursor(name)
    os = cursor.take(while: \.isLetter).string
    version = Version.normalized(name)
  }

  /// `iOS 18.2`, from text that has a path with `iOS 18.2.simruntime` in it.
  static func name(in text: Bytes) -> Bytes? {
    guard let end = text.firstIndex(ofText: ".simruntime"), let slash = text.prefix(end).lastIndex(of: "/") else {
      return nil
    }
    let name = text.slice(slash + 1, end)
    // Plain `iOS.simruntime` says nothing.
    return name.last.isDigit && name.count < 32 ? name : nil
  }
}

/// The runtimes that an input's paths have shown. Often only other records than the app's own show one, and they may
/// come after its callbacks.
struct Runtimes {
  private static let capacity = 50_000

  private var known: [(name: [UInt8], runtime: Runtime)] = []
  private var byPID: [Int: Int] = [:]
  /// The processes that have had events, and the runtime that those were given.
  private var given: [Int: (processes: [ProcessKey: EventSpan], runtime: Runtime?)] = [:]

  /// With several runtimes in one input, only a process's own records can say which is its.
  func runtime(ofPID pid: Int?) -> Runtime? {
    guard !known.isEmpty else { return nil }
    return pid.flatMap { byPID[$0] }.map { known[$0].runtime } ?? (known.count == 1 ? known[0].runtime : nil)
  }

  mutating func noteEvent(of process: ProcessKey, pid: Int, at time: Timestamp) {
    if given.count >= Self.capacity { given = [:] }
    let runtime = runtime(ofPID: pid)
    let events = EventSpan.join(given[pid]?.processes[process], EventSpan(times: time...time))
    given[pid, default: ([:], runtime)].processes[process] = events
  }

  /// Returns the processes whose earlier events now turn out to have another runtime.
  mutating func learn(_ name: Bytes, pid: Int?) -> [(ProcessKey, EventSpan, Runtime)] {
    let index = known.firstIndex { $0.name.withBytes(name.equals) } ?? known.count
    guard index < 64 else { return [] }
    let isFirst = known.isEmpty
    if index == known.count { known.append((Array(name.buffer), Runtime(name: name))) }
    if byPID.count >= Self.capacity { byPID = [:] }
    let isNews = pid.map { byPID.updateValue(index, forKey: $0) != index } ?? false
    guard isFirst || isNews else { return [] }

    let runtime = known[index].runtime
    var late: [(ProcessKey, EventSpan, Runtime)] = []
    for pid in isFirst ? Array(given.keys) : [pid ?? 0] {
      guard let earlier = given[pid], earlier.runtime != runtime else { continue }
      given[pid]?.runtime = runtime
      late += earlier.processes.map { ($0, $1, runtime) }
    }
    return late
  }
}
