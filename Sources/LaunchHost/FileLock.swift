import Foundation
import LaunchSystem

/// A lock between processes that serves them in turn. The system releases it if its holder dies.
package final class TurnLock: Sendable {
  private let file: Descriptor

  package init(path: String) throws {
    file = try Descriptor(path: path, .update)
  }

  package func withLock<T>(_ body: () throws -> T) throws -> T {
    // A waiter holds byte 0 until it gets byte 1, so a busy holder can't release the lock and take it straight back.
    try set(byte: 0, to: Int16(F_WRLCK))
    try set(byte: 1, to: Int16(F_WRLCK))
    try set(byte: 0, to: Int16(F_UNLCK))
    let result = Result { try body() }
    try set(byte: 1, to: Int16(F_UNLCK))
    return try result.get()
  }

  private func set(byte: off_t, to type: Int16) throws {
    var range = flock()
    range.l_type = type
    range.l_whence = Int16(SEEK_SET)
    range.l_start = byte
    range.l_len = 1
    try systemCall("lock \(file.name)") { fcntl(file.number, F_SETLKW, &range) }
  }
}

/// A claim to be the only user of something, held until it is released or its process dies.
package final class ExclusiveClaim: Sendable {
  private let file: Descriptor

  /// Returns nil if somebody else holds the claim.
  package init?(path: String) throws {
    while true {
      let file = try Descriptor(path: path, .update)
      do {
        try systemCall("lock \(path)") { flock(file.number, LOCK_EX | LOCK_NB) }
      } catch let error as SystemError where error.wouldBlock {
        return nil
      }
      // The last holder removes the file as it leaves, and a lock on a removed file keeps nobody out.
      if try FileInfo(of: file).identity == FileInfo(path: path)?.identity {
        self.file = file
        return
      }
    }
  }

  package static func isHeld(path: String) -> Bool {
    guard let file = try? Descriptor(path: path, .read) else { return false }
    return withExtendedLifetime(file) { flock(file.number, LOCK_SH | LOCK_NB) == -1 && errno == EWOULDBLOCK }
  }

  deinit {
    unlink(file.name)
  }
}
