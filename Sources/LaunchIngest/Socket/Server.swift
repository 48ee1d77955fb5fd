import LaunchHost
import LaunchModel
import LaunchStore
import LaunchSystem
import LaunchText

/// The socket collector. One thread reads every connection in turn, and a `Committer` stores for all of them.
package final class Server {
  private static let mostClients = 256

  /// Is given each new launch once it is settled, and the name of the client that sent it.
  package var onLaunch: ((Launch, _ sender: String) -> Void)?
  /// Is told of clients as they begin and end.
  package var onNews: ((String) -> Void)?

  private var follower: Follower?
  private let socket: SocketFile
  private let options: InputOptions
  private let stop: StopRequest
  private let committer: Committer<Client.Ticket>
  private var clients: [Int: Client] = [:]
  private var clientCount = 0
  private var total = Summary()
  private var failure: (any Error)?
  /// Out of descriptors, the listener stays readable, so it is left alone for a moment instead of being spun on.
  private var acceptsAgainAt = 0.0
  private var buffer = [UInt8](repeating: 0, count: 1 << 17)

  package init(on socket: SocketFile, store: Store, options: InputOptions, stop: StopRequest) throws {
    Descriptor.raiseLimit(to: Self.mostClients + 64)
    self.socket = socket
    self.options = options.forIngest(into: store)
    self.stop = stop
    committer = try Committer(store: store, policy: .prompt)
  }

  /// Serves until a stop is requested or storing fails, and returns what was stored.
  package func run() throws -> (summary: Summary, failure: Failure?) {
    defer { committer.close() }
    follower = onLaunch.map(Follower.init)
    committer.listsChanges = follower != nil
    defer { follower?.settle(at: nil) }
    while failure == nil, try serveOnce() {}
    if failure == nil { try storeWhatHasArrived() }
    collect(waitingForAll: true)
    for client in clients.values {
      if let failure { client.refuse(Failure(failure).description) }
      total += client.summary
    }
    return (total, failure.map { Failure($0, afterStoring: total) })
  }

  /// Returns false when a stop is requested.
  private func serveOnce() throws -> Bool {
    let now = steadySeconds()
    // While the queue is full nobody is read, so fast clients wait in their own writes.
    let hasRoom = committer.hasRoom
    let mayAccept = clients.count < Self.mostClients && now >= acceptsAgainAt
    // Each round starts with another client, or the first ones would fill the queue every time.
    let order = Array(clients.values).shuffled()
    let interests =
      [stop.interest, .init(committer.doorbell.descriptor, read: true), .init(socket.listener, read: mayAccept)]
      + order.map { Poll.Interest($0.socket, read: hasRoom && $0.isReading, write: $0.hasOutput) }
    let isWaiting = now < acceptsAgainAt || follower?.isWaiting == true || order.contains { $0.lastHeard != nil }
    let ready = try Poll.wait(for: interests, seconds: isWaiting ? 0.05 : nil)

    if ready[0] { return false }
    if ready[1] { try committer.doorbell.reset() }
    if ready[2] { accept() }
    for (client, isReady) in zip(order, ready.dropFirst(3)) {
      if isReady, client.hasOutput { client.write() }
      if isReady, client.isReading, committer.hasRoom {
        client.read(using: &buffer)
      } else if hasRoom, !isReady, let heard = client.lastHeard, now - heard >= Limit.silenceSeconds {
        client.noteSilence()
      }
    }
    collect()
    return true
  }

  private func accept() {
    do {
      while clients.count < Self.mostClients, let connection = try socket.listener.accept() {
        clientCount += 1
        clients[clientCount] = Client(socket: connection, number: clientCount, options: options, committer: committer)
      }
    } catch {
      acceptsAgainAt = steadySeconds() + 0.1
    }
  }

  private func storeWhatHasArrived() throws {
    // Clients that were still waiting to be accepted have written too. The bound keeps new ones from holding us up.
    for _ in 0..<32 {
      accept()
      guard clients.values.contains(where: \.isReading) else { return }
      for client in clients.values where client.isReading {
        // This is more than a socket's buffer holds.
        for _ in 0..<16 where client.isReading {
          committer.waitForRoom()
          if !client.read(using: &buffer) { break }
        }
        client.finish(cutOff: true, answering: false)
      }
      collect(waitingForAll: true)
    }
  }

  private func collect(waitingForAll: Bool = false) {
    for (ticket, outcome) in committer.collect(waitingForAll: waitingForAll) {
      switch outcome {
      case .success(let receipt):
        guard let client = clients[ticket.client] else { continue }
        if client.summary.reading.lines == 0, ticket.tally.lines > 0 { onNews?("Receiving from \(client.name).") }
        client.complete(ticket, with: receipt)
        follower?.take(receipt.changes, from: client.name, at: steadySeconds())
      case .failure(let error): failure = error
      }
    }
    for (number, client) in clients where client.isFinished {
      clients[number] = nil
      total += client.summary
      onNews?("Done with \(client.name). \(client.summary.headline)")
    }
    follower?.settle(at: steadySeconds())
  }
}
