import LaunchFormats
import LaunchModel

/// What one input has to store, from one stretch of reading.
package struct Batch: Sendable {
  private(set) var packed = PackedEvents()
  package private(set) var rejects: [Reject] = []
  package private(set) var payloads: [MetricKitPayload] = []
  /// By the keys that the events have now.
  package var formerIdentities: [EventKey: FormerIdentity] = [:]
  /// The rejects of this source whose reason ends so are void, since their lines can now be read.
  package var voidRejects: (source: String, reasonEnding: String)?
  /// For events that earlier batches stored.
  private(set) var reassignments: [Reassignment] = []
  /// Simulator runtimes that an input showed only after the events of these processes.
  package var lateRuntimes: [(process: ProcessKey, os: String, version: String)] = []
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

  package mutating func reassign(_ reassignment: Reassignment) {
    packed.apply(reassignment)
    reassignments.append(reassignment)
  }

  /// Makes its reassignments in the events of earlier batches that the caller still holds.
  package func correct(_ earlier: inout [Event]) {
    for change in reassignments {
      for index in earlier.indices
      where earlier[index].process == change.from && change.times.contains(earlier[index].time) {
        earlier[index].process = change.to
      }
      earlier.removeAll { $0.process == nil && $0.attributes.type != .launch }
    }
  }

  /// About how many bytes of text it holds.
  package var weight: Int { packed.weight + otherBytes }
  package var events: [Event] { packed.rows.indices.map(packed.event) }
  package var recordCount: Int { packed.rows.count + rejects.count + payloads.count }
  var hasOnlyStandaloneLaunches: Bool {
    packed.processes.values.isEmpty && retraction == nil && reassignments.isEmpty && !isUnfinished
  }
  package var isEmpty: Bool {
    recordCount == 0 && lateRuntimes.isEmpty && reassignments.isEmpty && bookmark == nil && retraction == nil
      && voidRejects == nil
  }
}

/// Some events turn out to belong to another process, or with none to be no app's.
package struct Reassignment: Sendable {
  let from: ProcessKey
  let to: ProcessKey?
  let times: ClosedRange<Timestamp>

  let count: Int

  package init(from: ProcessKey, to: ProcessKey?, times: ClosedRange<Timestamp>, count: Int) {
    self.count = count
    self.from = from
    self.to = to
    self.times = times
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

/// What storing came to.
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
