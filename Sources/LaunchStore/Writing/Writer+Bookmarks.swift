import LaunchFormats
import LaunchHost
import LaunchModel
import LaunchSQLite
import LaunchSystem
import LaunchText

/// What the database knows of a file that is about to be read.
package struct FileRecord: Sendable {
  package let bookmark: Bookmark
  /// Whether its last reading ended in the middle of a line.
  package let isUnfinished: Bool
  package let wholeReading: WholeReading?
}

/// Records that a file was ingested completely, so that it can be skipped while it stays unchanged.
package struct WholeReading: Sendable {
  /// Of the file as it stood, and of how it was read.
  package let signature: Int64
  /// Pruning by age forgets the reading only if it reaches this time.
  package let earliest: Timestamp
  package let summary: String

  package init(signature: Int64, earliest: Timestamp, summary: String) {
    self.signature = signature
    self.earliest = earliest
    self.summary = summary
  }
}

extension Writer {
  /// A file that is new gets its first version here, so that two ingests of it at once agree on that.
  package func record(path: String, run: String, source: String) throws -> FileRecord {
    try connection.run(
      "UPDATE OR IGNORE bookmark SET path = ?, source = ? WHERE path = ? AND run = ?", path, source,
      Self.nameless(path), run)
    try connection.run(
      """
      INSERT INTO bookmark (path, run, file_version, length, checksum, reader, source) VALUES (?, ?, ?, 0, 0, ?, ?)
      ON CONFLICT (path, run) DO NOTHING
      """, path, run, Int64.random(in: .min ... .max), Bookmark.currentReader, source)
    if let file = try? FileInfo(path: path) { try note(file, at: path, run: run, source: source) }
    let stored = try connection.first(
      "SELECT \(Bookmark.columns) FROM bookmark WHERE path = ? AND run = ?", path, run, read: Bookmark.init)
    guard let stored else { throw Failure(.storage, "can't keep a bookmark for \(path).") }
    let unfinished = try connection.integer(
      "SELECT 1 FROM unfinished WHERE file_version = ? LIMIT 1", stored.fileVersion)
    let reading = try connection.first(
      "SELECT signature, earliest_ts, summary FROM bookmark WHERE path = ? AND run = ? AND signature IS NOT NULL", path,
      run
    ) {
      WholeReading(signature: $0.integer(), earliest: Timestamp(microseconds: $0.integer()), summary: $0.text() ?? "")
    }
    return FileRecord(bookmark: stored, isUnfinished: unfinished != nil, wholeReading: reading)
  }

  /// How often the database has been pruned.
  package func prunes() throws -> Int64 {
    try connection.integer("SELECT prunes FROM ledger") ?? 0
  }

  package func remember(_ reading: WholeReading, of bookmark: Bookmark) throws {
    try connection.run(
      "UPDATE bookmark SET signature = ?, earliest_ts = ?, summary = ? WHERE path = ? AND run = ? AND file_version = ?",
      reading.signature, reading.earliest.microseconds, reading.summary, bookmark.path, bookmark.run,
      bookmark.fileVersion)
  }

  /// Has the files read again that may have had events before `time`, or with none all of them.
  func forgetWholeReadings(before time: Timestamp?) throws {
    try connection.run(
      "UPDATE bookmark SET signature = NULL, summary = NULL WHERE ?1 IS NULL OR earliest_ts < ?1", time?.microseconds)
    try connection.run("UPDATE ledger SET prunes = prunes + 1")
  }

  /// Forgets the files that nothing stored came from, unless they are still there and can be passed over. One with
  /// untimed events stays known by a fingerprint of its path, or they would come back under today's date.
  func forgetNamesOfSpentFiles() throws -> Int {
    let spent = try connection.all(
      """
      SELECT path, run, signature IS NOT NULL FROM bookmark WHERE path NOT LIKE '#%'
        AND ifnull(source NOT IN (SELECT name FROM source) AND source NOT IN (SELECT source FROM reject), 1)
      """
    ) { (path: $0.text() ?? "", run: $0.text(), isPassedOver: $0.integer() != 0) }
    .filter { !$0.isPassedOver || (try? FileInfo(path: $0.path)) == nil }
    for (path, run, _) in spent {
      try connection.run("DELETE FROM bookmark WHERE path = ? AND run = ? AND length = 0", path, run)
      try connection.run(
        "UPDATE OR REPLACE bookmark SET path = ?, source = NULL, signature = NULL, summary = NULL WHERE path = ? AND run = ?",
        Self.nameless(path), path, run)
    }
    try connection.run("DELETE FROM unfinished WHERE file_version NOT IN (SELECT file_version FROM bookmark)")
    return spent.count
  }

  private static func nameless(_ path: String) -> String { "#" + String(Fingerprint { $0.add(path) }.value, radix: 36) }

  /// Begins a new version of a file that was rewritten, unless another ingest has done so meanwhile.
  package func replace(_ old: Bookmark, source: String) throws -> FileRecord {
    try connection.run(
      "DELETE FROM bookmark WHERE path = ? AND run = ? AND file_version = ?", old.path, old.run, old.fileVersion)
    try connection.run("DELETE FROM unfinished WHERE file_version = ?", old.fileVersion)
    return try record(path: old.path, run: old.run, source: source)
  }

  /// The lines of a file version that untimed events were ever stored from, as their count and their sum.
  package func untimedLines(of bookmark: Bookmark) throws -> (count: Int64, sum: Int64) {
    var found: (count: Int64, sum: Int64) = (0, 0)
    let last = ~bookmark.fileVersion
    let first = ~(bookmark.fileVersion &+ bookmark.length &+ 1)
    try connection.rows("SELECT hash FROM seen WHERE ts = 0 AND hash BETWEEN ? AND ?", [first, last]) { row in
      found = (found.count + 1, found.sum &+ (~row.integer() &- bookmark.fileVersion))
      return true
    }
    return found
  }

  /// The first of a file version's untimed events: its time, and the labels that it was given.
  package func firstUntimedEvent(of bookmark: Bookmark) throws -> (time: Timestamp, labels: Labels)? {
    try untimedEvents(of: bookmark).min { $0.key.time < $1.key.time }.map {
      ($0.key.time, try tables.labels.value($0.labels))
    }
  }

  func advance(_ bookmark: Bookmark) throws {
    try connection.run(
      """
      UPDATE bookmark SET length = max(length, ?1), checksum = iif(length < ?1, ?2, checksum), reader = ?3
      WHERE path = ?4 AND run = ?5 AND file_version = ?6
      """, bookmark.length, bookmark.checksum, bookmark.reader, bookmark.path, bookmark.run, bookmark.fileVersion)
  }

  /// Takes over another database's bookmark, unless this one has read another version of the file itself.
  func adopt(_ bookmark: Bookmark) throws {
    try connection.run(
      """
      INSERT INTO bookmark (\(Bookmark.columns)) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
      ON CONFLICT (path, run) DO UPDATE SET file_version = ?3, length = ?4, checksum = ?5, reader = ?6, signature = NULL
      WHERE length = 0 OR (file_version = ?3 AND length < ?4)
      """, bookmark.path, bookmark.run, bookmark.fileVersion, bookmark.length, bookmark.checksum, bookmark.reader)
  }

  func noteUnfinished(_ new: NewEvents, of events: PackedEvents, rejects: [Reject], in bookmark: Bookmark) throws {
    let sql = "INSERT INTO unfinished VALUES (?, ?, ?, ?)"
    func note(_ indices: [Int], in process: Int64?) throws {
      for key in indices.map({ events.rows[$0].key }) {
        try connection.run(sql, bookmark.fileVersion, key.time.microseconds, key.hash, process)
      }
    }
    try note(new.standalone, in: nil)
    for (process, indices) in zip(events.processes.values, new.byProcess) {
      try note(indices, in: existingID(of: process))
    }
    for reject in rejects { try connection.run(sql, bookmark.fileVersion, Int64?.none, reject.hash, Int64?.none) }
  }

  /// Returns how many events it removed.
  func retract(_ retraction: Retraction) throws -> Int {
    var doomed: [(key: EventKey, process: Int64?)] = []
    switch retraction {
    case .untimedEvents(let bookmark): doomed = try untimedEvents(of: bookmark).map { ($0.key, $0.process) }
    case .unfinished(let bookmark):
      added.rejects -= try connection.run(
        "DELETE FROM reject WHERE hash IN (SELECT hash FROM unfinished WHERE file_version = ? AND ts IS NULL)",
        bookmark.fileVersion)
      doomed = try connection.all(
        "SELECT ts, hash, process FROM unfinished WHERE file_version = ? AND ts IS NOT NULL", bookmark.fileVersion
      ) { ($0.key(), $0.optionalInteger()) }
      try connection.run("DELETE FROM unfinished WHERE file_version = ?", bookmark.fileVersion)
    }
    let count = try doomed.count { try deleteEvent($0.key, of: $0.process) }
    for case (let key, let process?) in doomed {
      let scope = try connection.first("SELECT scope FROM process WHERE id = ?", process) { $0.text() ?? "" }
      changes.unjoined[scope ?? ""].widen(to: key.time.microseconds...key.time.microseconds)
    }
    return count
  }

  /// Nothing indexes events by their place, so this reads them all. It is needed once for a file, after an upgrade.
  private func untimedEvents(of bookmark: Bookmark) throws -> [(key: EventKey, process: Int64?, labels: Int64)] {
    var found: [(key: EventKey, process: Int64?, labels: Int64)] = []
    for table in ["event", "launch"] {
      try connection.rows("SELECT ts, hash, process, labels, line FROM \(table) WHERE written_clock = 0") { row in
        let event = (key: row.key(), process: row.optionalInteger(), labels: row.integer())
        if bookmark.places(event.key.hash, at: Int(row.integer())) { found.append(event) }
        return true
      }
    }
    return found
  }
}

extension Bookmark {
  static let columns = "path, run, file_version, length, checksum, reader"

  init(reading row: inout Row) {
    self.init(path: row.text() ?? "", run: row.text() ?? "", fileVersion: row.integer())
    length = row.integer()
    checksum = row.integer()
    reader = row.integer()
  }
}
