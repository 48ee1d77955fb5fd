import Foundation
import LaunchSystem

/// A retrying send queue. It keeps lines in a spool file, and hands them to a transport a batch at a time until each
/// batch is acknowledged.
///
/// A batch may be sent twice, if the app is killed before the answer. The collector deduplicates events by their ids.
final class Outbox: Sendable {
  /// Is called on the outbox's own queue with whole lines. It answers once, with whether they are safe now.
  typealias Carrier = @Sendable (_ lines: [UInt8], _ answer: @escaping @Sendable (Bool) -> Void) -> Void

  struct Pace {
    /// How long a line waits for others to go with it.
    var gatheringSeconds = 0.0
    var retrySeconds: ClosedRange<Double>
    var batchBytes = Int.max
  }

  private struct State {
    let makeSpool: () -> Spool
    /// Opened on first use, since `init` may run on the main thread.
    lazy var spool = makeSpool()
    var isCarrying = false
    /// Which of the scheduled sends is the one that counts.
    var appointment: UUID?
    var failures = 0
    var dropped = 0
  }

  private let pace: Pace
  private let carrier: Carrier
  private let queue = DispatchQueue(label: "launchdb.outbox", qos: .utility)
  private let state: Guarded<State>

  init(spool: URL, capacity: Int, pace: Pace, carrier: @escaping Carrier) {
    self.pace = pace
    self.carrier = carrier
    state = Guarded(State { Spool(at: spool, capacity: capacity) })
    state.withLock { scheduleSend(after: pace.gatheringSeconds, in: &$0) }
  }

  var droppedLines: Int { state.withLock { $0.dropped } }

  func append(_ line: String) {
    state.withLock { state in
      let before = state.spool.dropped
      state.spool.append(line)
      state.dropped += state.spool.dropped - before
      if !state.isCarrying, state.appointment == nil { scheduleSend(after: pace.gatheringSeconds, in: &state) }
    }
  }

  func flush(until deadline: Date) -> Bool {
    state.withLock { if !$0.isCarrying { scheduleSend(after: 0, in: &$0) } }
    return state.withLock(when: { $0.spool.contents.isEmpty }, orAt: deadline) { $0.spool.contents.isEmpty }
  }

  private func scheduleSend(after seconds: Double, in state: inout State) {
    let id = UUID()
    state.appointment = id
    queue.asyncAfter(deadline: .now() + seconds) { [weak self] in self?.send(keeping: id) }
  }

  private func send(keeping id: UUID) {
    let lines: [UInt8] = state.withLock { state in
      guard state.appointment == id else { return [] }
      state.appointment = nil
      state.isCarrying = !state.spool.contents.isEmpty
      return state.spool.firstLines(ofAbout: pace.batchBytes)
    }
    guard !lines.isEmpty else { return }
    carrier(lines) { [weak self] isSafe in self?.finishCarrying(lines.count, isSafe: isSafe) }
  }

  private func finishCarrying(_ count: Int, isSafe: Bool) {
    state.withLock { state in
      state.isCarrying = false
      if isSafe {
        state.failures = 0
        state.spool.acknowledge(count)
        if !state.spool.contents.isEmpty { scheduleSend(after: 0, in: &state) }
      } else {
        scheduleSend(
          after: min(pace.retrySeconds.lowerBound * pow(2, Double(state.failures)), pace.retrySeconds.upperBound),
          in: &state)
        state.failures += 1
      }
    }
  }
}
