import LaunchModel
import LaunchSQLite

extension Writer {
  /// Removes an event, so that it can be ingested again, and the launch that has its key. Returns false if there was
  /// none. Only `prune` does this, and taking back what was read before its line was whole.
  ///
  /// `process` is the one that its line named, or its owner. With `remembering`, an untimed event stays known: it would
  /// come back dated today.
  @discardableResult
  func deleteEvent(_ key: EventKey, of process: Int64?, remembering: Bool = false) throws -> Bool {
    let time = key.time.microseconds
    let clocks: [Int64?]
    if let process {
      let (written, owner) = try joinedRow(of: key) ?? (process, process)
      clocks = try connection.all(
        "DELETE FROM event WHERE process = ? AND ts = ? AND hash = ? RETURNING written_clock", written, time, key.hash
      ) { $0.optionalInteger() }
      if written != owner { try connection.run("DELETE FROM joined_event WHERE ts = ? AND hash = ?", time, key.hash) }
      if owner != Self.nobody { changes.mark(owner, at: key.time) }
    } else {
      clocks = try connection.all(
        "SELECT written_clock FROM launch WHERE ts = ? AND hash = ? AND process IS NULL", time, key.hash
      ) { $0.optionalInteger() }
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
}
