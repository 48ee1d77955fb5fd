import LaunchModel
import LaunchSQLite

/// Keeps the packs consistent with the `launch` table. A few late launches are added to their packs. Any other change
/// deletes the pack that covers its time, and `fillGaps` packs that time again later.
///
/// Launches mostly arrive in order of time, after all that are stored. Those are packed from memory as they come.
final class PackKeeper {
  /// Up to this many launches at a time are added to their packs. With more, packing again costs less.
  private static let mostLate = 400

  /// How many launches are worth a pack.
  private let size: Int
  private let connection: Connection
  /// A stretch of time that no pack covers.
  @exclusivity(unchecked) private var gap: ClosedRange<Int64>?
  /// Every launch from `tailStart` on.
  @exclusivity(unchecked) private var tail: [Pack.Entry] = []
  @exclusivity(unchecked) private var tailStart: Int64?

  init(size: Int, on connection: Connection) {
    self.size = size
    self.connection = connection
  }

  func noteInserted(_ entries: [Pack.Entry]) throws {
    guard !entries.isEmpty else { return }
    for entry in entries {
      if entries.count <= Self.mostLate, gap?.contains(entry.time.microseconds) != true, try addToItsPack(entry) {
        continue
      }
      try dropPack(at: entry.time.microseconds)
      if let tailStart, entry.time.microseconds >= tailStart { tail.append(entry) }
    }
    if tailStart == nil { try beginTail() }
    while tail.count >= size + size / 4, try packTail() {}
  }

  func noteChange(at time: Timestamp) throws {
    try dropPack(at: time.microseconds)
    guard let start = tailStart, time.microseconds >= start else { return }
    tail.removeAll { $0.time <= time }
    tailStart = time.microseconds + 1
  }

  func noteChanges(in times: ClosedRange<Int64>) throws {
    try connection.run("DELETE FROM pack WHERE last_ts >= ? AND first_ts <= ?", times.lowerBound, times.upperBound)
    gap = nil
    tailStart = nil
    tail = []
  }

  /// Packs every stretch that has enough launches. A short one that lies between two packs is packed as it is.
  func fillGaps() throws {
    let packs = try connection.all("SELECT first_ts, last_ts FROM pack ORDER BY first_ts") {
      ($0.integer(), $0.integer())
    }
    for (first, next) in zip([0] + packs.map { $0.1 + 1 }, packs.map(\.0) + [.max]) where first < next {
      var start = first
      var entries = [Pack.Entry]()
      try Pack.forEachEntry(in: first...next - 1, on: connection) { entry in
        if entries.count >= size, entry.time != entries[entries.count - 1].time {
          try Pack(entries)?.insert(covering: start...entry.time.microseconds - 1, on: connection)
          start = entry.time.microseconds
          entries.removeAll(keepingCapacity: true)
        }
        // So many launches in one microsecond are left in the table.
        if entries.count == 4 * size { return false }
        entries.append(entry)
        return true
      }
      if next != .max, (1..<4 * size).contains(entries.count) {
        try Pack(entries)?.insert(covering: start...next - 1, on: connection)
      }
    }
    gap = nil
    tailStart = nil
    tail = []
  }

  /// Returns false if no pack covers its time, or has room for it.
  private func addToItsPack(_ entry: Pack.Entry) throws -> Bool {
    let time = entry.time.microseconds
    let times = try connection.first(
      "SELECT first_ts, max(first_ts, last_ts) FROM pack WHERE first_ts <= ? ORDER BY first_ts DESC LIMIT 1", time
    ) { $0.integer()...$0.integer() }
    guard let times, times.contains(time), var pack = try Pack(at: times.lowerBound, on: connection),
      pack.durations.count < 2 * size, pack.add(entry)
    else { return false }
    try pack.insert(covering: times, on: connection)
    return true
  }

  @inline(__always)
  private func dropPack(at time: Int64) throws {
    if gap?.contains(time) != true { try findGap(at: time) }
  }

  private func findGap(at time: Int64) throws {
    try connection.run(
      "DELETE FROM pack WHERE first_ts = (SELECT max(first_ts) FROM pack WHERE first_ts <= ?1) AND last_ts >= ?1", time)
    let before = try connection.integer(
      "SELECT last_ts FROM pack WHERE first_ts <= ? ORDER BY first_ts DESC LIMIT 1", time)
    let after = try connection.integer("SELECT min(first_ts) FROM pack WHERE first_ts > ?", time)
    gap = (before.map { $0 + 1 } ?? .min)...(after.map { $0 - 1 } ?? .max)
  }

  private func beginTail() throws {
    let latest = try connection.integer("SELECT max(ts) FROM launch") ?? 0
    let packed = try connection.integer("SELECT last_ts FROM pack ORDER BY first_ts DESC LIMIT 1") ?? 0
    tailStart = max(latest, packed) + 1
  }

  /// Packs the earliest of the tail, and leaves the latest, among which more may yet arrive.
  private func packTail() throws -> Bool {
    guard let start = tailStart else { return false }
    tail.sort { $0.time < $1.time }
    let end = tail[size].time
    let entries = tail.prefix { $0.time < end }
    guard !entries.isEmpty else {
      try noteChange(at: end)
      return true
    }
    try Pack(entries)?.insert(covering: start...end.microseconds - 1, on: connection)
    tail.removeFirst(entries.count)
    tailStart = end.microseconds
    gap = nil
    return true
  }
}
