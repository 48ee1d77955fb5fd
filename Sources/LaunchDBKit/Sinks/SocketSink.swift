import Foundation
import LaunchModel
import LaunchSystem

/// Sends events to `launchdb serve`, and sends them again after a reconnect or a restart until it has answered.
public final class SocketSink: LaunchSink {
  /// The track event that reports, in its `count` property, how many events didn't fit in the spool.
  public static let droppedEventName = "LaunchDBKit Dropped Events"

  private let outbox: Outbox

  /// - Parameters:
  ///   - path: The server's socket.
  ///   - spool: The file for unanswered events. Give each process that may run at the same time its own.
  ///   - capacity: The most bytes to keep there. When it is full, new events are dropped and counted.
  public init(path: String, spool: URL? = nil, capacity: Int = 1 << 20) {
    let server = ServerConnection(path: path)
    outbox = Outbox(
      spool: spool ?? URL(forKitFile: "launchdb-spool.jsonl", in: .cachesDirectory), capacity: capacity,
      pace: Outbox.Pace(retrySeconds: 0.1...5)
    ) { lines, answer in answer(server.store(lines)) }
  }

  /// Returns nil unless `LAUNCHDB_SOCKET` is set.
  public convenience init?(environment: [String: String] = ProcessInfo.processInfo.environment) {
    guard let path = environment["LAUNCHDB_SOCKET"], !path.isEmpty else { return nil }
    self.init(path: path)
  }

  /// How many events this sink has had to drop.
  public var droppedEvents: Int { outbox.droppedLines }

  public func write(_ line: String) { outbox.append(line) }

  public func flush(until deadline: Date) -> Bool { outbox.flush(until: deadline) }
}

/// The connection to `launchdb serve`. It is used only on the outbox's queue, which is what makes it Sendable.
private final class ServerConnection: @unchecked Sendable {
  private static let answerSeconds = 10.0

  private let path: String
  private var socket: Descriptor?

  init(path: String) {
    self.path = path
  }

  /// Returns true once the server has answered that the lines are stored.
  func store(_ lines: [UInt8]) -> Bool {
    let isStored = (try? exchange(lines)) == true
    if !isStored { socket = nil }
    return isStored
  }

  private func exchange(_ lines: [UInt8]) throws -> Bool {
    let socket = try self.socket ?? Descriptor.connect(to: path, waiting: false)
    self.socket = socket
    var unsent = (lines + Array("{\"type\":\"flush\"}\n".utf8))[...]
    var answer = [UInt8]()
    var buffer = [UInt8](repeating: 0, count: 512)
    while answer.last != UInt8(ascii: "\n") {
      let ready = try Poll.wait(
        for: [.init(socket, read: true), .init(socket, write: !unsent.isEmpty)], seconds: Self.answerSeconds)
      if ready[0] {
        guard let count = try socket.read(into: &buffer), count > 0, answer.count < 1 << 16 else { return false }
        answer += buffer[..<count]
      } else if ready[1] {
        unsent = unsent.dropFirst(try socket.send(unsent))
      } else {
        return false
      }
    }
    return unsent.isEmpty && answer.withBytes { (try? JSONScanner.parse($0))?["events"] != nil }
  }
}
