import LaunchModel
import LaunchSQLite

/// Sorts `launch` events that arrive far out of time order, as uploads from many phones do. Inserted as they come, each
/// would cost a page. So they wait in a temporary table until the transaction ends, and then go in sorted.
final class ScatteredLaunches {
  private let smallestTable: Int
  private let connection: Connection
  private let columns: [String]
  private var insert: BulkInsert?
  private(set) var times: ClosedRange<Int64>?

  init(columns: [String], smallestTable: Int, on connection: Connection) {
    self.smallestTable = smallestTable
    self.columns = columns
    self.connection = connection
  }

  /// Whether the middle half of these times would land among many times as many stored launches.
  func isWorthWaiting(for rows: [PackedEvents.Row], stored: Int) throws -> Bool {
    // Sorting drops every pack that the launches span, which a few aren't worth.
    guard stored >= smallestTable, rows.count > smallestTable / 100,
      let first = try connection.integer("SELECT min(ts) FROM launch"),
      let last = try connection.integer("SELECT max(ts) FROM launch"), first < last
    else { return false }
    let sample = (0..<16).map { min(max(rows[rows.count * $0 / 16].key.time.microseconds, first), last) }.sorted()
    return Double(sample[12] - sample[4]) / Double(last - first) * Double(stored) > 1.5 * Double(rows.count)
  }

  func add(times added: ClosedRange<Int64>, count: Int, bind: (Int, inout Parameters) throws -> Void) throws {
    if insert == nil {
      try connection.execute("CREATE TEMP TABLE IF NOT EXISTS scattered (\(columns.joined(separator: ", ")))")
      insert = try BulkInsert(into: "temp.scattered", columns: columns, on: connection)
    }
    try insert?.run(count: count, fill: bind)
    times = min(times?.lowerBound ?? .max, added.lowerBound)...max(times?.upperBound ?? .min, added.upperBound)
  }

  /// Returns how many were new. Of two with one identity, the first to come wins.
  func moveToTable() throws -> Int {
    let list = columns.joined(separator: ", ")
    // The sorter takes as much memory as the cache may, and rows that go in order need little cache. Reading is over
    // or waiting by now, which leaves a core for it.
    try connection.execute("PRAGMA cache_size = -8000; PRAGMA threads = 2")
    defer { try? connection.execute("PRAGMA cache_size = -\(Store.cacheKilobytes)") }
    let count = try connection.run(
      """
      INSERT INTO launch (\(list)) SELECT \(list) FROM temp.scattered WHERE true ORDER BY ts, hash, rowid
      ON CONFLICT (ts, hash) DO NOTHING
      """)
    try connection.execute("DELETE FROM temp.scattered")
    times = nil
    return count
  }
}
