import Foundation

/// An open file, pipe or socket, closed when it is released.
package final class Descriptor: Sendable {
  package static let standardInput = Descriptor(STDIN_FILENO, name: "stdin", mayBeNamedPipe: true)
  package static let standardOutput = Descriptor(STDOUT_FILENO, name: "stdout")
  package static let standardError = Descriptor(STDERR_FILENO, name: "stderr")

  package let number: Int32
  package let name: String

  /// See `Poll`.
  let mayBeNamedPipe: Bool

  package init(_ number: Int32, name: String, mayBeNamedPipe: Bool = false) {
    self.mayBeNamedPipe = mayBeNamedPipe
    self.number = number
    self.name = name
  }

  package enum Access {
    case read
    /// Reads and writes, and creates the file if it is missing.
    case update
    /// Writes at the end, and creates the file if it is missing.
    case append
    /// Empties the file, or creates it.
    case replace
  }

  /// Opens a file. One that this creates can be read by its owner only.
  package convenience init(path: String, _ access: Access) throws {
    let flags =
      switch access {
      case .read: O_RDONLY
      case .update: O_RDWR | O_CREAT
      case .append: O_WRONLY | O_CREAT | O_APPEND
      case .replace: O_WRONLY | O_CREAT | O_TRUNC
      }
    self.init(try systemCall("open \(path)") { open(path, flags | O_CLOEXEC, 0o600) }, name: path, mayBeNamedPipe: true)
  }

  deinit {
    close(number)
  }

  /// Reads at most `limit` bytes. Returns the count, 0 at the end, or nil if a non-blocking descriptor has nothing yet.
  package func read(into buffer: inout [UInt8], limit: Int = .max) throws -> Int? {
    do {
      return try buffer.withUnsafeMutableBytes { bytes in
        try systemCall("read \(name)") { Foundation.read(number, bytes.baseAddress, min(bytes.count, limit)) }
      }
    } catch let error as SystemError where error.wouldBlock {
      return nil
    }
  }

  /// Writes all of `bytes`, waiting for room if need be.
  package func write(_ bytes: ArraySlice<UInt8>) throws {
    var rest = bytes
    while !rest.isEmpty {
      do {
        let count = try rest.withUnsafeBytes { bytes in
          try systemCall("write to \(name)") { Foundation.write(number, bytes.baseAddress, bytes.count) }
        }
        rest = rest.dropFirst(count)
      } catch let error as SystemError where error.wouldBlock {
        try Poll.wait(for: [.init(self, write: true)], seconds: nil)
      }
    }
  }

  package func write(_ text: String) throws {
    try write(Array(text.utf8)[...])
  }

  /// For a library, which can't change how its host handles SIGPIPE.
  package func writeWithoutSignal(_ text: String) throws {
    try silencingBrokenPipe(on: number) { try write(text) }
  }

  package func readToEnd() throws -> [UInt8] {
    var contents = [UInt8]()
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    while let count = try read(into: &buffer), count > 0 { contents += buffer[..<count] }
    return contents
  }

  package func makeNonBlocking() throws {
    try systemCall("set up \(name)") { fcntl(number, F_SETFL, fcntl(number, F_GETFL) | O_NONBLOCK) }
    try systemCall("set up \(name)") { fcntl(number, F_SETFD, FD_CLOEXEC) }
  }
}
