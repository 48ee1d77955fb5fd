import LaunchFormats
import LaunchModel
import LaunchSQLite

/// The key under which an earlier release would have stored an event, where today's key is different.
package enum FormerIdentity: Sendable {
  case key(EventKey, writtenClock: Int64?)
  /// An untimed launch, dated a moment after its test began. If it was piped, only its duration shows which it is.
  case measurement
  /// One of the system's lines, whose identity took in the route and the state that the lines before it showed.
  case systemLine(Callback)
}

/// Keeps an input from doubling when it is read again into a database that formats 1 and 2 wrote to. No other database
/// runs any of this.
///
/// The old identities were coarser, so each stored record stands for the first new one that matches it, and for no other.
struct LegacyRepair {
  let writer: Writer
  private var connection: Connection { writer.connection }

  /// The indices of the batch's events that are stored under their old identities.
  func storedEvents(in batch: Batch) throws -> Set<Int> {
    try makeRoomInWholeSeconds(batch.packed)
    let rows = batch.packed.rows
    return Set(
      try rows.indices.filter { index in
        guard let former = batch.formerIdentities[rows[index].key] else { return false }
        return try candidates(for: rows[index], as: former).contains { try succeeds($0, as: rows[index].key.hash) }
      })
  }

  func isStored(_ payload: MetricKitPayload) throws -> Bool {
    guard let former = payload.formerHash, try writer.hasPayload(former) else { return false }
    return try succeeds(EventKey(time: payload.start, hash: former), as: payload.hash)
  }

  /// Lines in whole seconds are ranked by their order, and later releases find more of them in the same second.
  private func makeRoomInWholeSeconds(_ events: PackedEvents) throws {
    for row in events.rows where events.attributes.values[row.attributes].value.precision == .seconds {
      guard let id = try row.process.flatMap({ try writer.existingID(of: events.processes.values[$0]) }),
        try writer.joinedRow(of: row.key) == nil
      else { continue }
      let count = try connection.run(
        "UPDATE event SET rank = ?1 WHERE process = ?2 AND ts = ?3 AND hash = ?4 AND rank < ?1", row.rank, id,
        row.key.time.microseconds, row.key.hash)
      if count > 0 { writer.changes.mark(id, at: row.key.time) }
    }
  }

  private func candidates(for row: PackedEvents.Row, as former: FormerIdentity) throws -> [EventKey] {
    switch former {
    case .key(let key, let clock):
      let known = clock.map { EventKey(time: Timestamp(microseconds: $0), hash: ~key.hash) } ?? key
      return try writer.isSeen(known) || (clock == nil && writer.hasStandaloneLaunch(key)) ? [known] : []
    case .systemLine(let callback):
      return try connection.all(
        "SELECT ts, hash FROM former_system_line JOIN seen USING (ts, hash) WHERE clock = ? AND name = ?",
        row.writtenClock ?? row.key.time.microseconds, callback.rawValue
      ) { $0.key() }
    case .measurement:
      let time = row.key.time.microseconds
      return try connection.all(
        """
        SELECT ts, hash FROM launch WHERE ts BETWEEN ? AND ? AND duration_ms = ? AND process IS NULL
          AND (SELECT precision FROM event_form WHERE id = form) = ?
        """, time - Microseconds.second, time + Microseconds.second, row.durationMilliseconds,
        TimePrecision.untimed.rawValue
      ) { $0.key() }
    }
  }

  private func succeeds(_ old: EventKey, as hash: Int64) throws -> Bool {
    let time = old.time.microseconds
    try connection.run("INSERT INTO successor VALUES (?, ?, ?) ON CONFLICT (ts, hash) DO NOTHING", time, old.hash, hash)
    return try connection.integer("SELECT new_hash FROM successor WHERE ts = ? AND hash = ?", time, old.hash) == hash
  }
}
