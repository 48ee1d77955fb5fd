import LaunchModel

/// What one input has to store, from one stretch of reading.
package struct Batch: Sendable {
  private(set) var packed = PackedEvents()
  package var rejects: [Reject] = []
  /// Simulator runtimes that an input showed only after the events of these processes.
  package var lateRuntimes: [(process: ProcessKey, os: String, version: String)] = []
  package var bookmark: Bookmark?
  /// How much input it was made from, which bounds the memory that it holds.
  package var inputBytes = 0

  package init() {}

  /// An empty batch with room for as much as `other` holds.
  package init(sizedLike other: borrowing Batch) {
    packed.reserveCapacity(like: other.packed)
  }

  /// Only a `launch` event may have no process.
  package mutating func add(_ event: Event) {
    packed.append(event)
  }

  package var events: [Event] { packed.rows.indices.map(packed.event) }
  package var recordCount: Int { packed.rows.count + rejects.count }
  package var isEmpty: Bool { recordCount == 0 && lateRuntimes.isEmpty && bookmark == nil }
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

/// How much of a file has been read. While the file still begins with those bytes, it is the same edition.
package struct Bookmark: Equatable, Sendable {
  package let path: String
  package let run: String
  package let edition: Int64
  package var length: Int64
  package var checksum: Int64

  package init(path: String, run: String, edition: Int64, length: Int64 = 0, checksum: Int64 = 0) {
    self.path = path
    self.run = run
    self.edition = edition
    self.length = length
    self.checksum = checksum
  }
}

/// What storing came to.
package struct Receipt: Sendable {
  package var events = 0
  package var duplicates = 0
  /// The duplicates that were known only by their place in a file.
  package var untimedDuplicates = 0
  /// The change in the number of launches. A late event can make two into one.
  package var launches = 0
  /// Listed only for a writer that is asked to.
  package var changes: [LaunchChange] = []

  package init() {}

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
}
