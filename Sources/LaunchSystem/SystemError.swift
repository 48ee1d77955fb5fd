import Foundation

/// A failed system call.
package struct SystemError: Error, CustomStringConvertible {
  package let code: Int32
  /// What was being done, to follow "can't": `open launches.db`.
  package let action: String

  package var isMissingFile: Bool { code == ENOENT || code == ENOTDIR }
  package var isBrokenPipe: Bool { code == EPIPE || code == ECONNRESET }
  package var isRefused: Bool { code == ECONNREFUSED }
  package init(code: Int32, action: String) {
    self.code = code
    self.action = action
  }

  package var wouldBlock: Bool { code == EAGAIN }

  package var description: String { "can't \(action): \(String(cString: strerror(code)))" }
}

/// Makes a system call, again if a signal interrupts it, and throws if it fails.
@discardableResult
package func systemCall<Result: SignedInteger>(_ action: @autoclosure () -> String, _ call: () -> Result) throws
  -> Result
{
  while true {
    let result = call()
    if result != -1 { return result }
    let code = errno
    if code != EINTR { throw SystemError(code: code, action: action()) }
  }
}
