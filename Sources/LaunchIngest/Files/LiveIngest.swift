import LaunchModel
import LaunchStore
import LaunchSystem

/// Ingest of a stream whose bytes the caller reads, because it has other things to wait for too.
package final class LiveIngest {
  /// Is given each new launch, once it is settled.
  package var onLaunch: ((Launch) -> Void)? {
    didSet { follower = onLaunch.map { announce in Follower { launch, _ in announce(launch) } } }
  }
  /// While this is false, lines are read for what they show of the app's state, and nothing of them is stored.
  package var isStoring = true
  /// Counts only what is on disk.
  package private(set) var summary = Summary()
  /// The launches that this ingest has stored.
  package private(set) var launches: [EventKey: Launch] = [:]

  private let reader: InputReader
  private let committer: Committer<ReadingTally>
  private var follower: Follower?
  private var lastHeard: Double?

  package init(into store: Store, options: InputOptions) throws {
    reader = InputReader(options: options)
    committer = try Committer(store: store, policy: .prompt)
    committer.listsChanges = true
  }

  deinit {
    committer.close()
  }

  package var lines: Int { reader.tally.lines }

  /// Says how the known app is about to be opened, which its log may not show: by `url`, or with none directly.
  /// With `mayDieUnseen`, the exit of a process that never logged a line is this opening's crash.
  package func expectOpening(by url: String?, mayDieUnseen: Bool) {
    reader.expect(OpenRequest(known: url, mayDieUnseen: mayDieUnseen))
  }

  /// Takes what has arrived, which may be nothing, and returns the events that this completes.
  package func take(_ bytes: ArraySlice<UInt8>) throws -> [Event] {
    if !bytes.isEmpty {
      Array(bytes).withBytes(reader.feed)
      lastHeard = steadySeconds()
    } else if let heard = lastHeard, steadySeconds() - heard >= 0.05 {
      // A record of the system log is whole in itself, so nothing more is waited for.
      reader.noteSilence()
      lastHeard = nil
    }
    return try submit()
  }

  package func finish() throws {
    // The stream was stopped, so half a line at its end is no fault of the log's.
    reader.noteSilence()
    _ = try submit(waiting: true)
    follower?.settle(at: nil)
  }

  private func submit(waiting: Bool = false) throws -> [Event] {
    let batch = reader.drain()
    let events = batch.events
    if (isStoring && !batch.isEmpty) || waiting {
      committer.waitForRoom()
      committer.submit(isStoring ? batch : Batch(), tag: reader.tally)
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
    return events
  }
}
