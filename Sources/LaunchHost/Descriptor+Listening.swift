import Foundation
import LaunchSystem

extension Descriptor {
  /// Listens on a new socket file that only its owner can reach.
  package static func listen(at path: String) throws -> Descriptor {
    let socket = try makeSocket(for: path)
    // `bind` applies the umask, so a `chmod` after it would leave a moment when others can connect.
    let usualMask = umask(0o177)
    defer { umask(usualMask) }
    try withAddress(path, action: "listen on \(path)") { bind(socket.number, $0, $1) }
    try systemCall("listen on \(path)") { Foundation.listen(socket.number, SOMAXCONN) }
    try socket.makeNonBlocking()
    return socket
  }

  /// The next waiting client, if there is one.
  package func accept() throws -> Descriptor? {
    do {
      let client = Descriptor(try systemCall("accept on \(name)") { Foundation.accept(number, nil, nil) }, name: name)
      silenceBrokenPipe(onSocket: client.number)
      try client.makeNonBlocking()
      return client
    } catch let error as SystemError where error.wouldBlock || error.code == ECONNABORTED {
      return nil
    }
  }

  /// Tells a peer that has gone from one that has only finished sending: even an empty send to the first one fails.
  package var isPeerListening: Bool { (try? send([])) != nil }

  package func finishSending() throws {
    try systemCall("send to \(name)") { shutdown(number, Int32(SHUT_WR)) }
  }
}
