import Foundation
import LaunchSystem

/// What the file system says about a file.
package struct FileInfo: Sendable {
  package enum Kind: Sendable { case regular, folder, socket, pipe, other }

  /// Equal for two names of the same file.
  package struct Identity: Hashable, Sendable {
    fileprivate let device: dev_t
    fileprivate let inode: ino_t
  }

  package let kind: Kind
  package let size: Int64
  package let modifiedSeconds: Int64
  package let modifiedNanoseconds: Int64
  /// When its contents or its details last changed, in nanoseconds. No program can set this back.
  package let changed: Int64
  package let identity: Identity
  package var inode: Int64 { Int64(truncatingIfNeeded: identity.inode) }

  /// Returns nil if nothing is at `path`.
  package init?(path: String, followingLinks: Bool = true) throws {
    var status = stat()
    do {
      try systemCall("read \(path)") { followingLinks ? stat(path, &status) : lstat(path, &status) }
    } catch let error as SystemError where error.isMissingFile {
      return nil
    }
    self.init(status)
  }

  package init(of descriptor: Descriptor) throws {
    var status = stat()
    try systemCall("read \(descriptor.name)") { fstat(descriptor.number, &status) }
    self.init(status)
  }

  private init(_ status: stat) {
    kind =
      switch status.st_mode & S_IFMT {
      case S_IFREG: .regular
      case S_IFDIR: .folder
      case S_IFSOCK: .socket
      case S_IFIFO: .pipe
      default: .other
      }
    size = Int64(status.st_size)
    modifiedSeconds = Int64(times(of: status).modified.tv_sec)
    modifiedNanoseconds = modifiedSeconds &* 1_000_000_000 &+ Int64(times(of: status).modified.tv_nsec)
    changed = Int64(times(of: status).changed.tv_sec) &* 1_000_000_000 &+ Int64(times(of: status).changed.tv_nsec)
    identity = Identity(device: status.st_dev, inode: status.st_ino)
  }
}

package enum Files {
  /// The absolute path of an existing file, with no links in it.
  package static func resolve(_ path: String) throws -> String {
    guard let resolved = realpath(path, nil) else { throw SystemError(code: errno, action: "find \(path)") }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  package static func isWritable(_ path: String) -> Bool {
    access(path, W_OK) == 0
  }

  package static func folder(of path: String) -> String {
    URL(fileURLWithPath: path).deletingLastPathComponent().path
  }

  /// Makes an empty file that only its owner can read. One that exists is never opened, which would cost this process
  /// its locks on it.
  package static func create(_ path: String) throws {
    do {
      close(try systemCall("create \(path)") { open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600) })
    } catch let error as SystemError where error.code == EEXIST {
      // A link to a file that isn't there yet.
      if try FileInfo(path: path) == nil { _ = try Descriptor(path: path, .update) }
    }
  }

  package static func temporaryPath(prefix: String) -> String {
    FileManager.default.temporaryDirectory.appendingPathComponent(prefix + UUID().uuidString).path
  }

  /// Removes a file, if there is one.
  package static func remove(_ path: String) throws {
    do {
      try systemCall("remove \(path)") { unlink(path) }
    } catch let error as SystemError where error.isMissingFile {}
  }

  /// Gives a finished file its name in one step, which a crash leaves either done or not done.
  package static func publish(_ temporary: String, as path: String) throws {
    try Descriptor(path: temporary, .read).synchronize()
    try systemCall("write \(path)") { rename(temporary, path) }
    try Descriptor(path: folder(of: path), .read).synchronize()
  }
}
