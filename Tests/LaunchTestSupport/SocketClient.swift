import Foundation
import LaunchSystem

/// A client of the socket protocol, as bare as `nc -U`.
final class SocketClient {
  let socket: Descriptor
  private var received: [UInt8] = []

  init(_ workspace: Workspace) throws {
    socket = try Descriptor.connect(to: workspace.path("s"), waiting: true)
  }

  func send(_ text: String) throws {
    var rest = Array(text.utf8)[...]
    while !rest.isEmpty {
      try Poll.wait(for: [.init(socket, write: true)], seconds: patience)
      rest = rest.dropFirst(try socket.send(rest))
    }
  }

  /// The next line from the server, or nil if it closes the connection instead.
  func line() throws -> String? {
    var buffer = [UInt8](repeating: 0, count: 4096)
    while !received.contains(10) {
      guard try Poll.wait(for: [.init(socket, read: true)], seconds: patience)[0],
        let count = try? socket.read(into: &buffer),
        count > 0
      else { return nil }
      received += buffer[..<count]
    }
    let line = received.prefix { $0 != 10 }
    received.removeFirst(line.count + 1)
    return String(decoding: line, as: UTF8.self)
  }

  func flush() throws -> [String: Int]? {
    try send("{\"type\":\"flush\"}\n")
    return try line().flatMap { try? JSONDecoder().decode([String: Int].self, from: Data($0.utf8)) }
  }
}
