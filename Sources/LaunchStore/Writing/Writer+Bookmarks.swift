extension Writer {
  package func bookmark(path: String, run: String) throws -> Bookmark? {
    try connection.first("SELECT edition, length, checksum FROM bookmark WHERE path = ? AND run = ?", path, run) {
      Bookmark(path: path, run: run, edition: $0.integer(), length: $0.integer(), checksum: $0.integer())
    }
  }

  /// Begins a new edition of a file in place of `old`. Returns false if another ingest has begun one meanwhile.
  package func begin(_ new: Bookmark, replacing old: Bookmark?) throws -> Bool {
    guard try bookmark(path: new.path, run: new.run)?.edition == old?.edition else { return false }
    try connection.run(
      "REPLACE INTO bookmark VALUES (?, ?, ?, ?, ?)", new.path, new.run, new.edition, new.length, new.checksum)
    return true
  }

  func advance(_ bookmark: Bookmark) throws {
    try connection.run(
      "UPDATE bookmark SET length = ?1, checksum = ?2 WHERE path = ?3 AND run = ?4 AND edition = ?5 AND length < ?1",
      bookmark.length, bookmark.checksum, bookmark.path, bookmark.run, bookmark.edition)
  }
}
