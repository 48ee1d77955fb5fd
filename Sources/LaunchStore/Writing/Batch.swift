import LaunchFormats
import LaunchModel

/// The events, rejects and MetricKit payloads read from part of one input, ready to be stored together.
package struct Batch: Sendable {
  private(set) var packed = PackedEvents()
  package private(set) var rejects: [Reject] = []
  package private(set) var payloads: [MetricKitPayload] = []
  /// By the keys that the events have now.
  package var formerIdentities: [EventKey: FormerIdentity] = [:]
  /// Whether it copies events that formats 1 and 2 may have stored.
  package var hasLegacyEvents = false
  /// The identities of the rejects whose lines can now be read.
  package var resolvedRejects: [Int64] = []
  /// Events that say what later lines showed about a process: its runtime, or that it is of an app that isn't wanted.
  /// Each is stored only if the database has events of that process that were read without knowing it.
  package var lateFacts: [Event] = []
  /// What `--keep-param` kept in these records.
  package var keptNames: [String] = []
  package var bookmark: Bookmark?
  /// Those of another database, whose events are being copied.
  package var foreignBookmarks: [Bookmark] = []
  /// What to take back of an earlier reading of the file, before anything is stored.
  package var retraction: Retraction?
  /// Whether it was read from the end of a file that is in the middle of a line.
  package var isUnfinished = false
  /// Whether more is sure to follow at once, and nobody is waiting to hear of this one.
  package var isPartOfBulk = false
  /// Of the rejects and the payloads.
  private var otherBytes = 0

  package init() {}

  /// An empty batch with room for as much as `other` holds.
  package init(sizedLike other: borrowing Batch) {
    packed.reserveCapacity(like: other.packed)
  }

  /// Only a `launch` event may have no process.
  package mutating func add(_ event: borrowing Event) {
    add(event.fields)
  }

  package mutating func add(_ event: borrowing Event.Fields) {
    packed.append(event)
  }

  package mutating func add(_ reject: Reject) {
    rejects.append(reject)
    otherBytes += reject.reason.utf8.count + reject.source.utf8.count + (reject.text?.utf8.count ?? 0)
  }

  package mutating func add(_ payload: MetricKitPayload) {
    payloads.append(payload)
    otherBytes += payload.labels.weight + payload.source.utf8.count + 32 * payload.buckets.count
  }

  /// Takes back the events of a process at these times, and returns how many there were.
  package mutating func removeEvents(of process: ProcessKey, at times: ClosedRange<Timestamp>, atMost count: Int) -> Int
  {
    packed.remove(of: process, at: times, atMost: count)
  }

  /// Changes the labels of a process's events.
  package mutating func relabelEvents(of process: ProcessKey, by change: (inout Labels) -> Void) {
    packed.relabel(process, by: change)
  }

  /// About how many bytes of text it holds.
  package var weight: Int { packed.weight + otherBytes }
  package var events: [Event] { packed.rows.indices.map(packed.event) }
  package var recordCount: Int { packed.rows.count + rejects.count + payloads.count }
  var hasOnlyStandaloneLaunches: Bool {
    packed.processes.values.isEmpty && retraction == nil && !isUnfinished
  }
  package var isEmpty: Bool {
    recordCount == 0 && bookmark == nil && retraction == nil && lateFacts.isEmpty
  }
}

package enum Retraction: Sendable {
  /// What was read from the half line that the file ended in.
  case unfinished(Bookmark)
  /// Every untimed event, since this release reads the file differently.
  case untimedEvents(Bookmark)
}

/// A record that was meant as an event but can't be one.
package struct Reject: Equatable, Sendable {
  /// Its identity, so that a file's rejects are kept once however often it is read.
  package let hash: Int64
  package let time: Timestamp
  package let source: String
  package let line: Int
  package let run: String?
  package let reason: String
  package let text: String?

  package init(hash: Int64, time: Timestamp, source: String, line: Int, run: String?, reason: String, text: String?) {
    self.hash = hash
    self.time = time
    self.source = source
    self.line = line
    self.run = run
    self.reason = reason
    self.text = text
  }
}

/// The result of storing a batch: how many events were new or duplicates, and how the launches changed.
package struct Receipt: Sendable {
  /// Each MetricKit payload counts as one.
  package var events = 0
  package var duplicates = 0
  /// The duplicates that were known only by their place in a file.
  package var untimedDuplicates = 0
  /// The change in the number of launches. A late event can make two into one.
  package var launches = 0
  /// Listed only for a writer that is asked to.
  package var changes: [LaunchChange] = []

  package init() {}

  /// Leaves out the launches that were stored only to be replaced or removed.
  mutating func dropUndoneChanges() {
    var later: Set<EventKey> = []
    changes = changes.reversed().filter { later.insert($0.key).inserted }.reversed()
  }

  /// Adds up the counts. The changes aren't kept.
  package static func += (total: inout Receipt, more: Receipt) {
    total.events += more.events
    total.duplicates += more.duplicates
    total.untimedDuplicates += more.untimedDuplicates
    total.launches += more.launches
  }
}

package enum LaunchChange: Sendable {
  /// A launch is settled when later events can no longer be part of it.
  case stored(Launch, isSettled: Bool)
  case removed(EventKey)

  var key: EventKey {
    switch self {
    case .stored(let launch, _): launch.key
    case .removed(let key): key
    }
  }
}
