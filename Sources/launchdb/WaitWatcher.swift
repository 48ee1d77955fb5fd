import Foundation
import LaunchHost
import LaunchStore
import LaunchSystem

/// A thread that says why a command is taking long, when it waits for a lock or upgrades a database. The main thread is
/// blocked during either, so it can't print or handle a signal itself.
final class WaitWatcher: Sendable {
  static let shared = WaitWatcher()

  private let command = Guarded<(stop: StopRequest, holdsInput: Bool)?>(nil)

  func start() {
    Thread { [self] in watch() }.start()
  }

  /// For a command that catches signals. With `holdingInput`, it may have read what can't be read again.
  func honour(_ stop: StopRequest, holdingInput: Bool = false) {
    command.withLock { $0 = (stop, holdingInput) }
  }

  private func watch() {
    var lastSaid = steadySeconds()
    var explainedWait: Double?
    var signalsWhenAsked: Int?
    while true {
      Thread.sleep(forTimeInterval: 0.1)
      let (signals, holdsInput) = command.withLock { ($0?.stop.count ?? 0, $0?.holdsInput ?? false) }
      switch StoreActivity.shared.state {
      case .working: break
      case .upgrading(let name, let fraction):
        if signals > 0 { quit("Stopped. \(name) is as it was before the upgrade.") }
        guard steadySeconds() - lastSaid >= (fraction == 0 ? 1 : 2) else { continue }
        Terminal.say(["Upgrading \(name): \(Int(fraction * 100))%. It is safe to stop."])
        lastSaid = steadySeconds() + (fraction == 0 ? 1 : 0)
      case .waiting(let name, let since):
        let seconds = steadySeconds() - since
        if seconds > 3, explainedWait != since {
          Terminal.say(["Waiting for another program to finish writing to \(name)."])
          explainedWait = since
        }
        guard signals > 0, seconds > 1 else { continue }
        if !holdsInput || signals > signalsWhenAsked ?? .max {
          quit("Stopped while another program was writing to \(name). What wasn't yet stored must be read again.")
        } else if signalsWhenAsked == nil {
          Terminal.say(["Waiting for \(name), to store what was read. Press Ctrl-C again to give that up."])
          signalsWhenAsked = signals
        }
      }
    }
  }

  /// SQLite is made to survive this at any moment.
  private func quit(_ message: String) -> Never {
    Terminal.say([message])
    _exit(ExitCode.interrupted.rawValue)
  }
}
