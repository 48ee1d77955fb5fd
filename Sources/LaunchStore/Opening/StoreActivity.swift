import Foundation
import LaunchSystem

/// What this process's databases are busy with, for another thread to tell the user about.
package final class StoreActivity: @unchecked Sendable {
  package enum State: Equatable, Sendable {
    case working
    /// For another program to finish writing, since that time on the steady clock.
    case waiting(name: String, since: Double)
    /// Deriving the launches of an older database again, with that fraction done.
    case upgrading(name: String, fraction: Double)
  }

  package static let shared = StoreActivity()

  /// Guards `current`, which is what makes the class Sendable.
  private let lock = NSLock()
  private var current = State.working

  package internal(set) var state: State {
    get { lock.withLock { current } }
    set { lock.withLock { current = newValue } }
  }
}
