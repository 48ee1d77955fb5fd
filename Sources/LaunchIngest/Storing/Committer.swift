import Foundation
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
  /// Guards all that follows, which is what makes the class Sendable.
  private let condition = NSCondition()
  private var queue: [(batch: Batch, tag: Tag)] = []
  private var load = (records: 0, bytes: 0)
  private var unfinished = 0
  private var outcomes: [Outcome] = []
  private var failure: (any Error)?
  private var isClosed = false
  private var isAwaited = false

  init(store: Store, policy: CommitPolicy) throws {
    self.store = store
    self.policy = policy
    doorbell = try Doorbell()
    Thread { [self] in while waitForWork() { commit() } }.start()
  }

  var hasRoom: Bool { condition.withLock { isBelowCapacity } }
  private var isBelowCapacity: Bool { load.records < policy.queuedRecords && load.bytes < policy.queuedBytes }

  /// Queues a batch. Even an empty one gets its outcome, in its turn.
  func submit(_ batch: consuming Batch, tag: Tag) {
    let entry = (batch: batch, tag: tag)
    condition.withLock {
      load.records += entry.batch.recordCount + 1
      load.bytes += entry.batch.weight
      unfinished += 1
      queue.append(entry)
      condition.broadcast()
    }
  }

  func waitForRoom() {
    condition.withLock { while !isBelowCapacity { condition.wait() } }
  }

  /// The outcomes of the batches that are on disk or have failed, in the order they were submitted.
  func collect(waitingForAll: Bool = false) -> [Outcome] {
    condition.withLock {
      isAwaited = waitingForAll
      if waitingForAll { condition.broadcast() }
      while waitingForAll, unfinished > 0 { condition.wait() }
      defer { outcomes = [] }
      return outcomes
    }
  }

  func close() {
    condition.withLock {
      isClosed = true
      condition.broadcast()
    }
  }

  private func waitForWork() -> Bool {
    condition.withLock {
      while queue.isEmpty, !isClosed { condition.wait() }
      return !queue.isEmpty
    }
  }

  private func next(waiting: Bool = false) -> (batch: Batch, tag: Tag)? {
    condition.withLock {
      let patience = Date(timeIntervalSinceNow: Limit.silenceSeconds)
      while waiting, queue.isEmpty, !isAwaited, condition.wait(until: patience) {}
      guard !queue.isEmpty else { return nil }
      let wasFull = !isBelowCapacity
      let entry = queue.removeFirst()
      load.records -= entry.batch.recordCount + 1
      load.bytes -= entry.batch.weight
      if wasFull, isBelowCapacity {
        condition.broadcast()
        doorbell.ring()
      }
      return entry
    }
  }

  private func commit() {
    guard var entry = next() else { return }
    var tags = [entry.tag]
    var (receipts, records) = ([Receipt](), 0)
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
    condition.withLock {
      outcomes += zip(tags, results).map { ($0, $1) }
      unfinished -= tags.count
      condition.broadcast()
    }
    doorbell.ring()
  }
}
