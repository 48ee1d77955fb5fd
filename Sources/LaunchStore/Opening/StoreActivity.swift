import LaunchSystem

/// What this process's databases are busy with, for another thread to tell the user about.
package final class StoreActivity: Sendable {
  package enum State: Equatable, Sendable {
    case working
    /// For another program to finish writing, since that time on the steady clock.
    case waiting(name: String, since: Double)
    /// Deriving the launches of an older database again, with that fraction done.
    case upgrading(name: String, fraction: Double)
  }

  package static let shared = StoreActivity()

  private let current = Guarded(State.working)
  private let withSecrets = Guarded<[String]>([])

  package internal(set) var state: State {
    get { current.withLock { $0 } }
    set { current.withLock { $0 = newValue } }
  }

  /// The databases in which an upgrade has found what today's rules would redact, since this was last asked.
  package func takeDatabasesWithSecrets() -> [String] {
    withSecrets.withLock { names in
      defer { names = [] }
      return names
    }
  }

  func noteSecrets(in name: String) {
    withSecrets.withLock { $0.append(name) }
  }
}
