import LaunchHost
import LaunchModel
import LaunchSystem
import LaunchText

/// A listening Unix socket, whose file is removed when it closes.
package final class SocketFile {
  package let path: String
  let listener: Descriptor
  private let claim: ExclusiveClaim

  /// Takes over a socket that a dead server left behind. A live one, or any other kind of file, is left alone.
  package init(path: String) throws {
    try Self.checkLength(of: path)
    let inUse = Failure(.storage, "\(path) is in use by another server. Stop it, or name another --socket.")
    let found = try FileInfo(path: path, followingLinks: false)
    if let found, found.kind != .socket {
      throw Failure(.storage, "\(path) exists and isn't a socket, so it was left alone. Name another --socket.")
    }
    // A refused connection alone proves nothing: on macOS, a live server with a full queue refuses too.
    guard let claim = try ExclusiveClaim(path: path + ".lock") else { throw inUse }
    if found != nil {
      do {
        _ = try Descriptor.connect(to: path, waiting: false)
        throw inUse
      } catch let error as SystemError {
        guard error.isRefused || error.isMissingFile else { throw inUse }
        try Files.remove(path)
      }
    }
    listener = try Descriptor.listen(at: path)
    self.path = path
    self.claim = claim
  }

  deinit {
    // A file that can't be removed is only a stale socket, which the next server takes over.
    try? Files.remove(path)
  }

  /// Whether a living server has the socket, which a refused connection doesn't tell.
  static func isServed(_ path: String) -> Bool { ExclusiveClaim.isHeld(path: path + ".lock") }

  static func checkLength(of path: String) throws {
    guard path.utf8.count > Descriptor.longestSocketPath else { return }
    throw Failure(
      .usage,
      "the socket path is too long: \(path.utf8.count) bytes, where \(Descriptor.longestSocketPath) fit. "
        + "Use a short one, such as /tmp/launchdb.sock.")
  }
}
