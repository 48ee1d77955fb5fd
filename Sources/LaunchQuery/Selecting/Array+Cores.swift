import Dispatch

extension Array where Element: Sendable {
  func mapOnAllCores<Result: Sendable>(_ transform: @Sendable (Element) -> Result) -> [Result] {
    [Result](unsafeUninitializedCapacity: count) { results, initialized in
      // Each iteration writes an element of its own.
      nonisolated(unsafe) let results = results
      DispatchQueue.concurrentPerform(iterations: count) { results.initializeElement(at: $0, to: transform(self[$0])) }
      initialized = count
    }
  }

  /// For jobs that each hold some arrays of that many launches. Large ones run only two at a time, which bounds memory.
  func mapOnCores<Result: Sendable>(holding launches: Int, _ transform: @Sendable (Element) -> Result) -> [Result] {
    guard launches > 200_000 else { return mapOnAllCores(transform) }
    let halves = [0, 1].mapOnAllCores { first in stride(from: first, to: count, by: 2).map { transform(self[$0]) } }
    return indices.map { halves[$0 % 2][$0 / 2] }
  }
}

/// Does two jobs at once, or else in turn.
func sideBySide<First: Sendable, Second: Sendable>(
  if isAllowed: Bool, _ first: @Sendable () -> First, _ second: @Sendable () -> Second
)
  -> (First, Second)
{
  guard isAllowed else { return (first(), second()) }
  let results = [true, false].mapOnAllCores { $0 ? (first(), nil) : (nil, second()) as (First?, Second?) }
  guard let one = results[0].0, let other = results[1].1 else { preconditionFailure("Each job gives its result.") }
  return (one, other)
}
