import LaunchFormats
import LaunchHost
import LaunchSQLite

/// A file whose untimed events are identified by their line numbers, with its inode and modification time when it was
/// last read.
package struct KnownFile: Sendable {
  package let bookmark: Bookmark
  package let inode: Int64?
  package let modifiedNanoseconds: Int64?
}

extension Writer {
  package func knownFiles(run: String) throws -> [KnownFile] {
    try connection.all(
      "SELECT \(Bookmark.columns), inode, modified_ns FROM bookmark WHERE run = ? AND length > 0 AND path NOT LIKE '#%'",
      run
    ) {
      KnownFile(
        bookmark: Bookmark(reading: &$0), inode: $0.optionalInteger(), modifiedNanoseconds: $0.optionalInteger())
    }
  }

  /// All at once, since one file may take the name that another had.
  package func move(_ renames: [(bookmark: Bookmark, path: String)]) throws {
    for (old, path) in renames {
      try connection.run("DELETE FROM bookmark WHERE path IN (?, ?) AND run = ?", old.path, path, old.run)
    }
    for (old, path) in renames {
      try connection.run(
        "INSERT INTO bookmark (\(Bookmark.columns)) VALUES (?, ?, ?, ?, ?, ?)", path, old.run, old.fileVersion,
        old.length,
        old.checksum, old.reader)
    }
  }

  func note(_ file: FileInfo, at path: String, run: String, source: String) throws {
    try connection.run(
      "UPDATE bookmark SET inode = ?1, modified_ns = ?2, source = ifnull(source, ?3) WHERE path = ?4 AND run = ?5 AND modified_ns IS NOT ?2",
      file.inode, file.modifiedNanoseconds, source, path, run)
  }
}
