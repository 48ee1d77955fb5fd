import LaunchModel
import LaunchStore

/// The latest launches, newest first.
package struct Listing: Sendable {
  package let launches: [Launch]
  package let hasMore: Bool
  package let emptiness: Emptiness?

  package init(filter: Filter, limit: Int, in snapshot: Snapshot) throws {
    var (filter, found) = (filter, [Launch]())
    try snapshot.forEachLaunch(in: filter.timeRange, newestFirst: true) { launch in
      if filter.accepts(launch) { found.append(launch) }
      return found.count <= limit
    }
    launches = Array(found.prefix(limit))
    hasMore = found.count > limit
    emptiness = found.isEmpty ? try Emptiness(of: snapshot) : nil
  }
}
