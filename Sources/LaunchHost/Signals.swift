import Foundation
import LaunchSystem

/// SIGINT and SIGTERM, turned into a request to stop, which the program honours once its work is saved.
package final class StopRequest: Sendable {
  /// A signal handler can capture nothing. This is set once, before the handler is installed.
  private nonisolated(unsafe) static var button: Int32 = -1
  /// Only the handler writes it, and a reader that sees it late only acts a moment later.
  private nonisolated(unsafe) static var signals: sig_atomic_t = 0
  private let bell: Doorbell

  /// Starts catching the two signals. Make one of these in a process, and keep it.
  package init() throws {
    bell = try Doorbell()
    Self.button = try bell.button.duplicate()
    for number in [SIGINT, SIGTERM] {
      signal(number) { _ in
        let interruptedError = errno
        StopRequest.signals &+= 1
        Doorbell.press(StopRequest.button)
        errno = interruptedError
      }
    }
  }

  package var interest: Poll.Interest { .init(bell.descriptor, read: true) }

  /// How many of the signals have come.
  package var count: Int { Int(Self.signals) }

  package var hasArrived: Bool { (try? Poll.wait(for: [interest], seconds: 0)) == [true] }
}

/// Makes a closed pipe and a file size limit into errors that a write returns, instead of signals that kill.
package func reportWriteFailuresAsErrors() {
  signal(SIGPIPE, SIG_IGN)
  signal(SIGXFSZ, SIG_IGN)
}

/// Makes Ctrl-C end the process at once with the shell's code for it, for work that has nothing to put away.
package func exitAtOnceOnInterrupt() {
  signal(SIGINT) { _ in _exit(130) }
}
