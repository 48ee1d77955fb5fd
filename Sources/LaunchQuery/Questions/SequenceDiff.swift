import LaunchModel

/// How the most common order of callbacks differs between two OS versions.
package struct SequenceDiff: Sendable {
  package enum Change: String, Sendable { case added, dropped, swapped }

  package struct Row: Sendable {
    package let subject: Sequences.Subject
    package let change: Change
    /// One callback, or the two that swapped in their old order.
    package let callbacks: [String]
  }

  package let old: String
  package let new: String
  package private(set) var rows: [Row] = []
  /// How many subjects were seen on both versions, and on only one.
  package private(set) var compared = 0
  package private(set) var unmatched = 0
  /// Those of the two versions that have no sequence at all.
  package let missing: [String]

  package init(of sequences: Sequences, from old: String, to new: String) throws {
    func usualOrders(on version: String) throws -> [Sequences.Subject: [String]] {
      var filter = Filter()
      try filter.allow(.osVersion, version)
      var counts: [Sequences.Subject: [[String]: Int]] = [:]
      for row in sequences.rows where filter.accepts(.osVersion, row.osVersion) {
        // A callback counts where it first comes, so one more observer is no change.
        counts[row.subject, default: [:]][row.callbacks.withoutRepeats, default: 0] += row.count
      }
      return counts.compactMapValues { orders in
        orders.min { $0.value != $1.value ? $0.value > $1.value : precedes($0.key, $1.key) }?.key
      }
    }
    let before = try usualOrders(on: old)
    let after = try usualOrders(on: new)
    self.old = old
    self.new = new
    missing = (before.isEmpty ? [old] : []) + (after.isEmpty ? [new] : [])
    for subject in Set(before.keys).union(after.keys).sorted(by: { precedes($0.sortKey, $1.sortKey) }) {
      guard let first = before[subject], let second = after[subject] else {
        unmatched += 1
        continue
      }
      compared += 1
      rows += Self.changes(from: first, to: second).map { Row(subject: subject, change: $0, callbacks: $1) }
    }
  }

  private static func changes(from old: [String], to new: [String]) -> [(Change, [String])] {
    let places = Dictionary(uniqueKeysWithValues: zip(new, new.indices))
    var changes = new.filter { !old.contains($0) }.map { (Change.added, [$0]) }
    changes += old.filter { places[$0] == nil }.map { (.dropped, [$0]) }
    for (index, earlier) in old.enumerated() {
      guard let place = places[earlier] else { continue }
      changes += old[index...].filter { places[$0] ?? .max < place }.map { (.swapped, [earlier, $0]) }
    }
    return changes
  }
}
