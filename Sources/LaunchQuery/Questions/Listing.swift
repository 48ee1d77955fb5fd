import LaunchModel
import LaunchStore

/// The latest launches, newest first.
package struct Listing {
  private let filter: Filter
  private let limit: Int
  private let snapshot: Snapshot
  /// With a sort order, the launches that were picked, and whether there were more.
  private var sorted: (keys: [EventKey], hasMore: Bool)?

  package struct Ending: Sendable {
    package let count: Int
    package let hasMore: Bool
    package let emptiness: Emptiness?
  }

  package init(filter: Filter, limit: Int, order: RowOrder? = nil, in snapshot: Snapshot) throws {
    self.filter = filter
    self.limit = limit
    self.snapshot = snapshot
    guard let order else { return }
    let value = try Self.column(of: order)
    var best: [(value: Value, key: EventKey)] = []
    var count = 0
    func trim() { best = Array(best.sorted { order.precedes($0.value, $1.value) }.prefix(limit)) }
    try snapshot.forEachLaunch(matching: filter, newestFirst: true) { launch, reader in
      count += 1
      best.append((value(launch, &reader), launch.key))
      if best.count / 2 > max(limit, 1000) { trim() }
      return true
    }
    trim()
    sorted = (best.map(\.key), count > limit)
  }

  package var isSorted: Bool { sorted != nil }
  package var reader: DimensionReader { snapshot.reader(for: filter) }

  private static func column(of order: RowOrder) throws -> (Launch, inout DimensionReader) -> Value {
    if let dimension = LaunchDimension(named: order.column) { return { Value($1.value(of: dimension, in: $0)) } }
    switch try order.index(among: ["duration_ms", "url", "ts", "id"] + LaunchDimension.names) {
    case 0: return { launch, _ in Value(launch.durationMilliseconds) }
    case 1: return { launch, _ in Value(launch.url) }
    default: return { launch, _ in .integer(Int(launch.key.time.microseconds)) }
    }
  }

  /// The launches are never all in memory, since there may be millions.
  @discardableResult
  package func forEachLaunch(_ visit: (Launch) throws -> Void) throws -> Ending {
    var count = 0
    if let (keys, hasMore) = sorted {
      for key in keys { try snapshot.launch(key).map(visit) }
      count = keys.count + (hasMore ? 1 : 0)
    } else {
      try snapshot.forEachLaunch(matching: filter, newestFirst: true) { launch, _ in
        count += 1
        if count <= limit { try visit(launch) }
        return count <= limit
      }
    }
    let emptiness = count == 0 ? try Emptiness(of: snapshot, filter: filter) : nil
    return Ending(count: min(count, limit), hasMore: count > limit, emptiness: emptiness)
  }
}
