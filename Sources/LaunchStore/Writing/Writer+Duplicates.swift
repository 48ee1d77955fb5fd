import LaunchModel
import LaunchSQLite

/// The events of a batch that the database doesn't have yet, as indices.
struct NewEvents {
  /// These may still repeat one another or a stored launch, which their own insert finds out.
  var standalone: [Int] = []
  /// For each of the batch's processes.
  var byProcess: [[Int]]
}

/// A set of event keys. A key is a hash already, so this skips `Set`'s hashing, which was 2% of ingesting LaunchDBKit's events.
private struct KeySet {
  private var keys: Cache<EventKey>

  init(expecting count: Int) {
    keys = Cache(limit: .max, expecting: count)
  }

  /// Returns false if it was there.
  mutating func insert(_ key: EventKey) -> Bool {
    var slot = Fingerprint()
    slot.add(key.hash)
    slot.add(key.time.microseconds)
    while let taken = keys[slot.value] {
      if taken == key { return false }
      slot.add(1)
    }
    keys.insert(key, for: slot.value)
    return true
  }
}

extension Writer {
  /// Drops the duplicates of a batch, and records the identities of the rest. The first copy wins. The rows at the indices `known`
  /// are duplicates too.
  func claim(_ events: PackedEvents, except known: Set<Int>) throws -> NewEvents {
    // An identity may be in either of two tables. Looking in the other one is needless when it has no row this recent.
    let checksSeen = try events.times(standalone: true).map(hasSeenAny) ?? false
    let checksLaunches =
      try events.times(standalone: false).map { try mayHaveStandaloneLaunch(in: $0, lookingAtMost: events.rows.count) }
      ?? false
    let latestSeen = try connection.integer("SELECT max(ts) FROM seen") ?? .min

    var new = NewEvents(byProcess: Array(repeating: [], count: events.processes.values.count))
    let mostClaims = new.byProcess.isEmpty ? 0 : events.rows.count
    var claimed = KeySet(expecting: mostClaims)
    // Keys later than any in the table are sure to be new, so they can go in together.
    var later: [EventKey] = []
    later.reserveCapacity(mostClaims)
    for (index, row) in events.rows.enumerated() {
      if !known.isEmpty, known.contains(index) { continue }
      if let clock = row.writtenClock, try !isFirst(row.key, writtenAs: clock, hasID: row.id.range != nil) {

        continue
      }
      guard new.byProcess.isEmpty || claimed.insert(row.key) else { continue }
      guard let process = row.process else {
        if try !(checksSeen && isSeen(row.key)) {
          new.standalone.append(index)
        }
        continue
      }
      if checksLaunches, try hasStandaloneLaunch(row.key), try !removeCopy(ofLaunch: row.key) { continue }
      if row.key.time.microseconds > latestSeen {
        later.append(row.key)
      } else if try !isFirst(row.key) {

        continue
      }
      if new.byProcess[process].isEmpty { new.byProcess[process].reserveCapacity(32) }
      new.byProcess[process].append(index)
    }
    // SQLite finds the end of a table faster than any other place in it.
    try rows.insertSeen(later.sorted { $0.time < $1.time })
    return new
  }

  private func hasSeenAny(in times: ClosedRange<Int64>) throws -> Bool {
    try connection.integer("SELECT 1 FROM seen WHERE ts BETWEEN ? AND ? LIMIT 1", times.lowerBound, times.upperBound)
      != nil
  }

  private func mayHaveStandaloneLaunch(in times: ClosedRange<Int64>, lookingAtMost limit: Int) throws -> Bool {
    try connection.integer(
      """
      SELECT count(*) = ?3 OR count(process) < count(*)
      FROM (SELECT process FROM launch WHERE ts BETWEEN ?1 AND ?2 LIMIT ?3)
      """, times.lowerBound, times.upperBound, limit) == 1
  }

  func isSeen(_ key: EventKey) throws -> Bool { try has(key, sql: "SELECT 1 FROM seen WHERE ts = ? AND hash = ?") }

  /// A launch that came from launchdb's own output gives way to the events that it was derived from.
  private func removeCopy(ofLaunch key: EventKey) throws -> Bool {
    let sql = "SELECT 1 FROM launch WHERE ts = ? AND hash = ? AND event_id = ?"
    return try connection.integer(sql, key.time.microseconds, key.hash, key.description) != nil
      && deleteEvent(key, of: nil)
  }

  func hasStandaloneLaunch(_ key: EventKey) throws -> Bool {
    try has(key, sql: "SELECT 1 FROM launch WHERE ts = ? AND hash = ? AND process IS NULL")
  }

  /// For an event whose time was filled in. A clock of 0 means that it had none.
  private func isFirst(_ key: EventKey, writtenAs clock: Int64, hasID: Bool) throws -> Bool {
    let isFirst = try isFirst(EventKey(time: Timestamp(microseconds: clock), hash: ~key.hash))
    if !isFirst, clock == 0, !hasID { receipt.untimedDuplicates += 1 }
    return isFirst
  }

  private func isFirst(_ key: EventKey) throws -> Bool {
    try connection.statement("INSERT INTO seen VALUES (?, ?) ON CONFLICT (ts, hash) DO NOTHING").run {
      $0.add(key: key)
    } > 0
  }

  private func has(_ key: EventKey, sql: String) throws -> Bool {
    try connection.integer(sql, key.time.microseconds, key.hash) != nil
  }
}
