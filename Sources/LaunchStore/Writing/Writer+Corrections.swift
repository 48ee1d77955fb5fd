import LaunchModel
import LaunchSQLite

/// Changes to events that are stored already, when more of their input shows that they were read wrongly.
extension Writer {
  func reassign(_ reassignment: Reassignment) throws {
    guard let from = try existingID(of: reassignment.from) else { return }
    let first = reassignment.times.lowerBound.microseconds
    let last = reassignment.times.upperBound.microseconds
    let keys = try connection.all(
      "SELECT ts, hash FROM event WHERE process = ? AND ts BETWEEN ? AND ?", from, first, last
    ) {
      $0.key()
    }
    guard !keys.isEmpty else { return }
    if let to = try reassignment.to.map({ try identify($0, times: first...last) })?.id {
      try move(keys, from: from, to: to)
      try mend(process: to)
    } else {
      for key in keys { try deleteEvent(key, of: from) }
    }
    try mend(process: from)
  }

  /// Call `mend` for both processes afterwards.
  func move(_ keys: [EventKey], from: Int64, to: Int64) throws {
    for key in keys {
      try deleteLaunch(key)
      try connection.run(
        """
        UPDATE event SET process = ?, launch_ts = NULL, launch_hash = NULL, checkpoint = NULL
        WHERE process = ? AND ts = ? AND hash = ?
        """, to, from, key.time.microseconds, key.hash)
      try connection.run(
        """
        UPDATE process SET first_ts = min(first_ts, ?1), last_ts = max(last_ts, ?1),
          app = ifnull(app, (SELECT app FROM process WHERE id = ?2))
        WHERE id = ?3
        """, key.time.microseconds, from, to)
      try connection.run(
        "UPDATE unfinished SET process = ? WHERE ts = ? AND hash = ?", to, key.time.microseconds, key.hash)
    }
  }

  /// A release that finds more lines in one second numbers them differently, and the stored ones must make room.
  func reorder(_ repeats: [Int], of events: PackedEvents) throws {
    var changed: Set<Int64> = []
    for row in repeats.map({ events.rows[$0] }) {
      guard let id = try row.process.flatMap({ try existingID(of: events.processes.values[$0]) }) else { continue }
      let count = try connection.run(
        "UPDATE event SET rank = ?1 WHERE process = ?2 AND ts = ?3 AND hash = ?4 AND rank < ?1", row.rank, id,
        row.key.time.microseconds, row.key.hash)
      if count > 0 { changed.insert(id) }
    }
    for id in changed { try mend(process: id) }
  }

  /// Removes an event, so that it can be ingested again, and the launch that has its key. Returns false if there was
  /// none. Call `mend` for its process afterwards.
  ///
  /// With `remembering`, an untimed event stays known: it would come back dated today.
  @discardableResult
  func deleteEvent(_ key: EventKey, of process: Int64?, remembering: Bool = false) throws -> Bool {
    let time = key.time.microseconds
    let clocks =
      try process.map {
        try connection.all(
          "DELETE FROM event WHERE process = ? AND ts = ? AND hash = ? RETURNING written_clock", $0, time, key.hash
        ) { $0.optionalInteger() }
      }
      ?? connection.all(
        "SELECT written_clock FROM launch WHERE ts = ? AND hash = ? AND process IS NULL", time, key.hash
      ) {
        $0.optionalInteger()
      }
    guard let clock = clocks.first else { return false }
    try deleteLaunch(key)
    try connection.run("DELETE FROM seen WHERE ts = ? AND hash = ?", time, key.hash)
    if let clock, clock != 0 || !remembering {
      try connection.run("DELETE FROM seen WHERE ts = ? AND hash = ?", clock, ~key.hash)
    }
    added.events -= 1
    receipt.events -= 1
    return true
  }

  func deleteLaunch(_ key: EventKey) throws {
    guard try rows.deleteLaunch(key) else { return }
    countLaunches(-1)
    if listsChanges { receipt.changes.append(.removed(key)) }
  }

  /// Derives a process again after its events were changed, or removes it if it has none left.
  func mend(process: Int64) throws {
    try connection.run("DELETE FROM life WHERE process = ?", process)
    try connection.run("DELETE FROM late_step WHERE process = ?", process)
    if try connection.integer("SELECT 1 FROM event WHERE process = ? LIMIT 1", process) != nil {
      try deriveAgain(process: process)
    } else {
      try connection.run("DELETE FROM process WHERE id = ?", process)
    }
  }
}
