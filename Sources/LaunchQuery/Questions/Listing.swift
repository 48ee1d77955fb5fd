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
    package let noResults: NoResults?
  }

  package init(filter: Filter, limit: Int, order: RowOrder? = nil, in snapshot: Snapshot) throws {
    self.filter = filter
    self.limit = limit
    self.snapshot = snapshot
    guard let order else { return }
    let (dimensions, values) = try Self.column(of: order)
    var best: [(value: Value, key: EventKey)] = []
    var count = 0
    try scan(reading: dimensions).forEachSlice(newestFirst: true) { table in
      let rows = table.rows()
      let value = values(table)
      count += rows.count
      best = Array(
        (best + rows.reversed().map { (value($0), table.keys[$0]) }).sorted { order.precedes($0.value, $1.value) }
          .prefix(limit))
      return true
    }
    sorted = (best.map(\.key), count > limit)
  }

  package var isSorted: Bool { sorted != nil }
  package var reader: DimensionReader { snapshot.reader(for: filter) }

  private func scan(reading dimensions: [LaunchDimension]) throws -> Scan {
    var selection = Selection()
    selection.filter = filter
    return try Scan(of: selection, reading: dimensions, with: .keys, in: snapshot)
  }

  /// The dimensions to read for it, and how to get each launch's value from a table.
  private static func column(of order: RowOrder) throws -> ([LaunchDimension], (LaunchTable) -> (_ row: Int) -> Value) {
    var dimension = LaunchDimension(named: order.column)
    if dimension == nil {
      switch try order.index(among: ["duration_ms", "url", "ts", "id"] + LaunchDimension.names) {
      case 0: return ([], { table in { Value(table.anyMilliseconds(of: $0)) } })
      case 1: dimension = .url { $0 }
      default: break
      }
    }
    guard let dimension else { return ([], { table in { .integer(Int(table.time(of: $0).microseconds)) } }) }
    return (
      [dimension],
      { table in
        let column = table.column(dimension)
        return { Value(column[$0]) }
      }
    )
  }

  /// The launches are never all in memory, since there may be millions.
  @discardableResult
  package func forEachLaunch(_ visit: (Launch) throws -> Void) throws -> Ending {
    var count = 0
    if let (keys, hasMore) = sorted {
      for key in keys { try snapshot.launch(key).map(visit) }
      count = keys.count + (hasMore ? 1 : 0)
    } else {
      try scan(reading: []).forEachSlice(newestFirst: true) { table in
        let rows = table.rows()
        for row in rows.reversed().prefix(limit - count) { try snapshot.launch(table.keys[row]).map(visit) }
        count += rows.count
        return count <= limit
      }
    }
    let noResults = count == 0 ? try NoResults(of: snapshot, filter: filter) : nil
    return Ending(count: min(count, limit), hasMore: count > limit, noResults: noResults)
  }
}
