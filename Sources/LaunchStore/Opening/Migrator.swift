import Foundation
import LaunchSQLite

/// Brings a database's schema up to date. The caller holds the write lock.
struct Migrator {
  let file: DatabaseFile
  let connection: Connection
  let scripts: [String]

  /// The scripts and `finish` are one transaction, so an upgrade that is stopped leaves the old database as it was.
  func migrate(then finish: () throws -> Void) throws {
    if try file.schemaVersion(on: connection, known: scripts.count) < scripts.count {
      // This applies only to a new file, and only before WAL.
      try connection.execute("PRAGMA page_size = 16384")
      try connection.transaction(.write) {
        for script in scripts[try file.schemaVersion(on: connection, known: scripts.count)...] {
          try connection.execute(script)
        }
        try finish()
        let mark = DatabaseFile.applicationID.reduce(0) { $0 << 8 | Int($1) }
        try connection.execute("PRAGMA application_id = \(mark); PRAGMA user_version = \(scripts.count)")
      }
    }
    try switchToWAL()
  }

  /// The switch can ignore the busy timeout when a reader is in the way, so it is retried here.
  private func switchToWAL() throws {
    for attempt in 1... {
      do {
        return try connection.execute("PRAGMA journal_mode = WAL")
      } catch let error as SQLiteError where error.cause == .busy && attempt < 6000 {
        Thread.sleep(forTimeInterval: 0.01)
      }
    }
  }
}
