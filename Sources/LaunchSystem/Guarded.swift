import Foundation

/// A value that can be reached only under its lock. `Synchronization.Mutex` would need iOS 18.
package final class Guarded<Value>: @unchecked Sendable {
  private let condition = NSCondition()
  private var value: Value

  package init(_ value: Value) {
    self.value = value
  }

  package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    try condition.withLock {
      defer { condition.broadcast() }
      return try body(&value)
    }
  }

  /// Waits until other threads have made `isReady` true, or until the deadline.
  package func withLock<Result>(
    when isReady: (inout Value) -> Bool, orAt deadline: Date? = nil, _ body: (inout Value) -> Result
  ) -> Result {
    condition.withLock {
      while !isReady(&value), deadline.map(condition.wait(until:)) ?? true {
        if deadline == nil { condition.wait() }
      }
      defer { condition.broadcast() }
      return body(&value)
    }
  }
}
