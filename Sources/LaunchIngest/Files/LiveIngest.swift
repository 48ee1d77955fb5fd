import LaunchModel
import LaunchStore
import LaunchSystem

/// Ingests a stream whose bytes are pushed in by the caller, such as `watch`, which has other things to wait for too.
package final class LiveIngest {
  /// Is given each new launch, once it is settled.
  package var onLaunch: ((Launch) -> Void)? {
    didSet { follower = onLaunch.map { announce in Follower { launch, _ in announce(launch) } } }
  }

  /// Counts only what is on disk.
  package private(set) var summary = Summary()
  /// The launches that this ingest has stored.
  package private(set) var launches: [EventKey: Launch] = [:]

  private let reader: StreamReader
  private let committer: Committer<ReadingTally>
  private var follower: Follower?

  package init(into store: Store, options: InputOptions) throws {
    reader = StreamReader(options: options)
    committer = try Committer(store: store, policy: .prompt)
    committer.listsChanges = true
  }

  deinit {
    committer.close()
  }

  package var lines: Int { reader.tally.lines }

  /// Takes what has arrived, which may be nothing.
  package func take(_ bytes: ArraySlice<UInt8>) throws {
    try submit(reader.take(bytes))
  }

  package func finish() throws {
    try submit(reader.finish(), waiting: true)
    follower?.settle(at: nil)
  }

  private func submit(_ batch: Batch, waiting: Bool = false) throws {
    if !batch.isEmpty || waiting {
      committer.waitForRoom()
      committer.submit(batch, tag: reader.tally)
    }
    for (tally, outcome) in committer.collect(waitingForAll: waiting) {
      let receipt = try outcome.get()
      summary.reading = tally
      summary.stored += receipt
      for change in receipt.changes {
        switch change {
        case .stored(let launch, _): launches[launch.key] = launch
        case .removed(let key): launches[key] = nil
        }
      }
      follower?.take(receipt.changes, at: steadySeconds())
    }
    follower?.settle(at: steadySeconds())
  }
}
