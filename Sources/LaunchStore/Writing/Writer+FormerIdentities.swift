import LaunchFormats
import LaunchModel
import LaunchSQLite

/// How an earlier release knew an event that is known another way now.
package enum FormerIdentity: Sendable {
  case key(EventKey, writtenClock: Int64?)
  /// An untimed launch, dated a moment after its test began. If it was piped, only its duration shows which it is.
  case measurement
  /// One of the system's lines, whose identity took in the route and the state that the lines before it showed.
  case systemLine(Callback)
}

/// Keeps an input from doubling when it is read again after an upgrade. The old identities were coarser, so each stored
/// record stands for the first new one that matches it, and for no other.
extension Writer {
  func isStored(_ row: PackedEvents.Row, as former: FormerIdentity) throws -> Bool {
    try candidates(for: row, as: former).contains { try succeeds($0, as: row.key.hash) }
  }

  func isStored(_ payload: MetricKitPayload) throws -> Bool {
    func has(_ hash: Int64) throws -> Bool {
      try connection.integer("SELECT 1 FROM histogram WHERE hash = ?", hash) != nil
    }
    if try has(payload.hash) { return true }
    guard let former = payload.formerHash, try has(former) else { return false }
    return try succeeds(EventKey(time: payload.start, hash: former), as: payload.hash)
  }

  private func candidates(for row: PackedEvents.Row, as former: FormerIdentity) throws -> [EventKey] {
    switch former {
    case .key(let key, let clock):
      let known = clock.map { EventKey(time: Timestamp(microseconds: $0), hash: ~key.hash) } ?? key
      return try isSeen(known) || (clock == nil && hasStandaloneLaunch(key)) ? [known] : []
    case .systemLine(let callback):
      guard hasFormerSystemLines else { return [] }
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
