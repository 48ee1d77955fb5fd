import LaunchMigrations
import LaunchModel
import LaunchSQLite
import LaunchSystem

/// A database as it was at one moment, open for reading. It never waits for writers, nor they for it.
package final class Snapshot {
  package let file: DatabaseFile
  package let totals: DatabaseTotals
  let tables: RowReader
  package var connection: Connection { tables.connection }

  /// Opens an existing database. One that an older launchdb wrote is brought up to date first.
  package convenience init(path: String) throws {
    let file = try DatabaseFile(path, creating: false)
    let isCurrent = try file.explainingErrors {
      let connection = try file.connect()
      return try file.schemaVersion(on: connection) == Migrations.scripts.count
        && DatabaseTotals(reading: connection, of: file).deriverVersion == Deriver.version
    }
    if !isCurrent { _ = try Store(file: file) }
    try self.init(file: file)
  }

  private init(file: DatabaseFile) throws {
    self.file = file
    (tables, totals) = try file.explainingErrors {
      let connection = try file.connect()
      try connection.execute("PRAGMA query_only = ON; BEGIN")
      return (RowReader(on: connection, of: file), try DatabaseTotals(reading: connection, of: file))
    }
  }

  /// A second view of the same moment for another thread, unless the database has changed since.
  package func twin() throws -> Snapshot? {
    let twin = try Snapshot(file: file)
    return twin.totals.commits == totals.commits ? twin : nil
  }

  package var schemaVersion: Int { Migrations.scripts.count }

  /// The bytes that the database and its log take up.
  package func size() throws -> Int64 {
    try [file.path, file.path + "-wal"].reduce(0) { try $0 + (FileInfo(path: $1)?.size ?? 0) }
  }

  package func forEachReject(_ visit: (Reject) throws -> Void) throws {
    try connection.rows("SELECT hash, ts, source, line, run, reason, text FROM reject ORDER BY id") { row in
      try visit(
        Reject(
          hash: row.integer(), time: Timestamp(microseconds: row.integer()), source: row.text() ?? "",
          line: Int(row.integer()), run: row.text(), reason: row.text() ?? "", text: row.text()))
      return true
    }
  }

  /// Visits every event: the standalone launches in time order, then each process's events in order.
  package func forEachEvent(_ visit: (Event) throws -> Void) throws {
    try tables.forEachStandaloneEvent {
      try visit($0)
      return true
    }
    try tables.forEachProcess { id, process in
      var cursor = RowReader.EventCursor(tables, process: id)
      while var event = try cursor.next()?.event {
        event.process = process
        try visit(event)
      }
    }
  }
}
