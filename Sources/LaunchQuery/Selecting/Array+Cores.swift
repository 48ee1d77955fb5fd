import Dispatch

/// The most launches that jobs may hold and still run at once, which bounds memory.
private enum MostLaunches {
  static let onAllCores = 200_000
  static let sideBySide = 500_000
}

extension Array where Element: Sendable {
  func mapOnAllCores<Result: Sendable>(_ transform: @Sendable (Element) -> Result) -> [Result] {
    [Result](unsafeUninitializedCapacity: count) { results, initialized in
      // Each iteration writes an element of its own.
      nonisolated(unsafe) let results = results
      DispatchQueue.concurrentPerform(iterations: count) { results.initializeElement(at: $0, to: transform(self[$0])) }
      initialized = count
    }
  }

  /// For jobs that each hold some arrays of that many launches. Large ones run only two at a time.
  func mapOnCores<Result: Sendable>(holding launches: Int, _ transform: @Sendable (Element) -> Result) -> [Result] {
    guard launches > MostLaunches.onAllCores else { return mapOnAllCores(transform) }
    let halves = [0, 1].mapOnAllCores { first in stride(from: first, to: count, by: 2).map { transform(self[$0]) } }
    return indices.map { halves[$0 % 2][$0 / 2] }
  }
}

/// Does two jobs on that many launches at once. Large ones take turns.
func sideBySide<First: Sendable, Second: Sendable>(
  holding launches: Int, _ first: @Sendable () -> First, _ second: @Sendable () -> Second
) -> (First, Second) {
  guard launches < MostLaunches.sideBySide else { return (first(), second()) }
  let results = [true, false].mapOnAllCores { $0 ? (first(), nil) : (nil, second()) as (First?, Second?) }
  guard let one = results[0].0, let other = results[1].1 else { preconditionFailure("Each job gives its result.") }
  return (one, other)
}
