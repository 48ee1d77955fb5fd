import Foundation
import LaunchHost
import LaunchStore
import LaunchSystem

/// The thread that writes. Batches queue up while it commits, and the next transaction takes them all, so inputs share
/// commits and reading goes on beside writing.
final class Committer<Tag: Sendable>: @unchecked Sendable {
  typealias Outcome = (tag: Tag, result: Result<Receipt, any Error>)

  /// A transaction ends after this many records, which keeps SQLite's log small enough to stay in the page cache.
  private static var mostRecordsPerTransaction: Int { 100_000 }

  /// One that is holding launches to sort them goes on for longer, since it may end by writing every page.
  private static var mostWhileSorting: (records: Int, seconds: Double) { (4_000_000, 8) }

  /// Rings when there are outcomes to collect, or room in the queue.
  let doorbell: Doorbell
  /// Whether receipts list the launches that changed. Set it before the first batch.
  var listsChanges = false
  private let store: Store
  private let policy: CommitPolicy
  private let shared = Guarded(Queue())
  /// Only the writing thread uses it.
  private var failure: (any Error)?

  private struct Queue {
    var entries: [(batch: Batch, tag: Tag)] = []
    var records = 0
    var bytes = 0
    var unfinished = 0
    var outcomes: [Outcome] = []
    var isClosed = false
    var isAwaited = false

    func hasRoom(by policy: CommitPolicy) -> Bool { records < policy.queuedRecords && bytes < policy.queuedBytes }
  }

  init(store: Store, policy: CommitPolicy) throws {
    self.store = store
    self.policy = policy
    doorbell = try Doorbell()
    Thread { [self] in while waitForWork() { commit() } }.start()
  }

  var hasRoom: Bool { shared.withLock { $0.hasRoom(by: policy) } }

  /// Queues a batch. Even an empty one gets its outcome, in its turn.
  func submit(_ batch: consuming Batch, tag: Tag) {
    let entry = (batch: batch, tag: tag)
    shared.withLock { queue in
      queue.records += entry.batch.recordCount + 1
      queue.bytes += entry.batch.weight
      queue.unfinished += 1
      queue.entries.append(entry)
    }
  }

  func waitForRoom() {
    shared.withLock(when: { $0.hasRoom(by: policy) }) { _ in }
  }

  /// The outcomes of the batches that are on disk or have failed, in the order they were submitted.
  func collect(waitingForAll: Bool = false) -> [Outcome] {
    shared.withLock { $0.isAwaited = waitingForAll }
    return shared.withLock(when: { !waitingForAll || $0.unfinished == 0 }) { queue in
      defer { queue.outcomes = [] }
      return queue.outcomes
    }
  }

  func close() {
    shared.withLock { $0.isClosed = true }
  }

  private func waitForWork() -> Bool {
    shared.withLock(when: { !$0.entries.isEmpty || $0.isClosed }) { !$0.entries.isEmpty }
  }

  private func next(waiting: Bool = false) -> (batch: Batch, tag: Tag)? {
    let patience = Date(timeIntervalSinceNow: Limit.silenceSeconds)
    return shared.withLock(when: { !waiting || !$0.entries.isEmpty || $0.isAwaited }, orAt: patience) { queue in
      guard !queue.entries.isEmpty else { return nil }
      let wasFull = !queue.hasRoom(by: policy)
      let entry = queue.entries.removeFirst()
      queue.records -= entry.batch.recordCount + 1
      queue.bytes -= entry.batch.weight
      if wasFull, queue.hasRoom(by: policy) { doorbell.ring() }
      return entry
    }
  }

  private func commit() {
    guard var entry = next() else { return }
    var tags = [entry.tag]
    var receipts = [Receipt]()
    var records = 0
    let start = steadySeconds()
    // After one failure nothing more is stored, so what an input has stored is always a beginning of it.
    if failure == nil, entry.batch.isEmpty {
      receipts = [Receipt()]
    } else if failure == nil {
      do {
        try store.write { writer in
          while true {
            receipts.append(try writer.store(entry.batch, listingChanges: listsChanges))
            records += entry.batch.recordCount
            let isSorting = writer.isHoldingLaunches
            let most = isSorting ? Self.mostWhileSorting : (Self.mostRecordsPerTransaction, policy.transactionSeconds)
            guard records < most.0, steadySeconds() - start < most.1, let following = next(waiting: isSorting) else {
              return receipts[receipts.count - 1] += try writer.releaseLaunches()
            }
            entry = following
            tags.append(entry.tag)
          }
        }
      } catch {
        failure = error
      }
    }
    let results: [Result<Receipt, any Error>] =
      failure.map { error in tags.map { _ in .failure(error) } } ?? receipts.map { .success($0) }
    shared.withLock { queue in
      queue.outcomes += zip(tags, results).map { ($0, $1) }
      queue.unfinished -= tags.count
    }
    doorbell.ring()
  }
}
