import Foundation

/// Keeps lines in a spool, and hands them to a carrier, a batch at a time, until it has taken them.
///
/// A batch may be carried twice, if the app is killed before the answer. The collector knows each event by its id.
final class Outbox: @unchecked Sendable {
  /// Is called on the outbox's own queue with whole lines. It answers once, with whether they are safe now.
  typealias Carrier = @Sendable (_ lines: [UInt8], _ answer: @escaping @Sendable (Bool) -> Void) -> Void

  struct Pace {
    /// How long a line waits for others to go with it.
    var gatheringSeconds = 0.0
    var retrySeconds: ClosedRange<Double>
    var batchBytes = Int.max
  }

  private let spoolURL: URL
  private let capacity: Int
  private let pace: Pace
  private let carrier: Carrier
  private let queue = DispatchQueue(label: "launchdb.outbox", qos: .utility)

  /// Guards all that follows, and is signalled when the spool shrinks.
  private let condition = NSCondition()
  /// Opened on first use, since `init` may run on the main thread.
  private lazy var spool = Spool(at: spoolURL, capacity: capacity)
  private var isCarrying = false
  /// Which of the scheduled sends is the one that counts.
  private var appointment: UUID?
  private var failures = 0
  private var dropped = 0

  init(spool: URL, capacity: Int, pace: Pace, carrier: @escaping Carrier) {
    spoolURL = spool
    self.capacity = capacity
    self.pace = pace
    self.carrier = carrier
    scheduleSend(after: pace.gatheringSeconds)
  }

  var droppedLines: Int { condition.withLock { dropped } }

  func append(_ line: String) {
    condition.withLock {
      let before = spool.dropped
      spool.append(line)
      dropped += spool.dropped - before
      if !isCarrying, appointment == nil { scheduleSend(after: pace.gatheringSeconds) }
    }
  }

  func flush(until deadline: Date) -> Bool {
    condition.withLock {
      if !isCarrying { scheduleSend(after: 0) }
      while !spool.contents.isEmpty, condition.wait(until: deadline) {}
      return spool.contents.isEmpty
    }
  }

  private func scheduleSend(after seconds: Double) {
    let id = UUID()
    appointment = id
    queue.asyncAfter(deadline: .now() + seconds) { [weak self] in self?.send(keeping: id) }
  }

  private func send(keeping id: UUID) {
    let lines: [UInt8] = condition.withLock {
      guard appointment == id else { return [] }
      (appointment, isCarrying) = (nil, !spool.contents.isEmpty)
      return spool.firstLines(ofAbout: pace.batchBytes)
    }
    guard !lines.isEmpty else { return }
    carrier(lines) { [weak self] isSafe in self?.finishCarrying(lines.count, isSafe: isSafe) }
  }

  private func finishCarrying(_ count: Int, isSafe: Bool) {
    condition.withLock {
      isCarrying = false
      if isSafe {
        failures = 0
        spool.acknowledge(count)
        condition.broadcast()
        if !spool.contents.isEmpty { scheduleSend(after: 0) }
      } else {
        scheduleSend(after: min(pace.retrySeconds.lowerBound * pow(2, Double(failures)), pace.retrySeconds.upperBound))
        failures += 1
      }
    }
  }
}
