import LaunchModel
import LaunchSQLite

extension Snapshot {
  /// The names of all track events.
  package func trackNames() throws -> [String] {
    try connection.all("SELECT DISTINCT name FROM event_form WHERE type = 'track' ORDER BY name") { $0.text() ?? "" }
  }

  /// Visits each track event of this name, with the launches of its process in the time before it, the latest first.
  package func forEachTrack(
    named name: String, since start: Int64, lookingBack window: Int64,
    _ visit: ([(key: EventKey, kind: Launch.Kind)]) -> Void
  ) throws {
    let tracks =
      "SELECT owner, ts FROM placed_event WHERE form IN (SELECT id FROM event_form WHERE type = 'track' AND name = ?) AND ts >= ?"
    try connection.rows(tracks, [name, start]) { row in
      let process = row.integer()
      let time = row.integer()
      // A prewarmed start is opened long after its process began.
      let launches = try connection.all(
        """
        SELECT ts, hash, kind FROM launch
        WHERE (ts, hash) IN (
            SELECT launch_ts, launch_hash FROM membership WHERE process = ?1 AND ts <= ?3
              AND ts >= ifnull((SELECT max(ts) FROM membership WHERE process = ?1 AND ts < ?2), ?2))
          AND ts <= ?3 AND ts + max(ifnull(timed_from, 0), 0) >= ?2
        ORDER BY ts DESC
        """, process, time - window, time
      ) { (key: $0.key(), kind: try tables.kinds.value($0.integer())) }
      visit(launches)
      return true
    }
  }
}
