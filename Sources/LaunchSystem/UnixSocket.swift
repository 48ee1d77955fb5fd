import Foundation

/// Non-blocking Unix stream sockets that never raise SIGPIPE.
extension Descriptor {
  /// 103 bytes on Apple's systems, and 107 on Linux.
  package static let longestSocketPath = MemoryLayout.size(ofValue: sockaddr_un().sun_path) - 1

  /// Connects to a server. With `waiting`, a server whose queue is full is waited for instead of being an error.
  package static func connect(to path: String, waiting: Bool) throws -> Descriptor {
    let socket = try makeSocket(for: path)
    if !waiting { try socket.makeNonBlocking() }
    try withAddress(path, action: "connect to \(path)") { Foundation.connect(socket.number, $0, $1) }
    try socket.makeNonBlocking()
    return socket
  }

  /// Sends as much as fits without waiting, and returns how much that was.
  package func send(_ bytes: ArraySlice<UInt8>) throws -> Int {
    do {
      return try bytes.withUnsafeBytes { bytes in
        try systemCall("send to \(name)") { Foundation.send(number, bytes.baseAddress, bytes.count, quietSendFlags) }
      }
    } catch let error as SystemError where error.wouldBlock {
      return 0
    }
  }

  package static func makeSocket(for path: String) throws -> Descriptor {
    let number = try systemCall("make a socket") { socket(AF_UNIX, streamSocketType, 0) }
    silenceBrokenPipe(onSocket: number)
    return Descriptor(number, name: path)
  }

  package static func withAddress(
    _ path: String, action: String, call: (UnsafePointer<sockaddr>, socklen_t) -> Int32
  ) throws {
    guard path.utf8.count <= longestSocketPath else { throw SystemError(code: ENAMETOOLONG, action: action) }
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
    try withUnsafePointer(to: address) {
      try $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        _ = try systemCall(action) { call(address, socklen_t(MemoryLayout<sockaddr_un>.size)) }
      }
    }
  }
}
