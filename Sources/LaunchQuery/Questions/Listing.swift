import LaunchModel
import LaunchStore

/// The latest launches, newest first.
package struct Listing {
  private let filter: Filter
  private let limit: Int
  private let snapshot: Snapshot

  package struct Ending: Sendable {
    package let count: Int
    package let hasMore: Bool
    package let emptiness: Emptiness?
  }

  package init(filter: Filter, limit: Int, in snapshot: Snapshot) {
    self.filter = filter
    self.limit = limit
    self.snapshot = snapshot
  }

  /// The launches are never all in memory, since there may be millions.
  @discardableResult
  package func forEach(_ visit: (Launch) throws -> Void) throws -> Ending {
    var (filter, count) = (filter, 0)
    try snapshot.forEachLaunch(in: filter.timeRange, newestFirst: true) { launch in
      guard filter.accepts(launch) else { return true }
      count += 1
      if count <= limit { try visit(launch) }
      return count <= limit
    }
    return Ending(
      count: min(count, limit), hasMore: count > limit, emptiness: count == 0 ? try Emptiness(of: snapshot) : nil)
  }
}
