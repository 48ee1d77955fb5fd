/// An event's sort key within its process: its time, and then its place in the life cycle.
package struct Position: Hashable, Comparable, Sendable {
  package static let first = Position(time: Timestamp(microseconds: .min), rank: 0, hash: 0)

  package let time: Timestamp
  package let rank: Int
  package let hash: Int64

  package init(time: Timestamp, rank: Int, hash: Int64) {
    self.time = time
    self.rank = rank
    self.hash = hash
  }

  package static func < (left: Position, right: Position) -> Bool {
    (left.time.microseconds, left.rank, left.hash) < (right.time.microseconds, right.rank, right.hash)
  }
}
