import LaunchFormats
import LaunchHost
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

  package let schemaVersion: Int
  private let isOfCopy: Bool

  /// Opens an existing database. One that an older launchdb wrote is brought up to date first. If it is read-only, or
  /// not `mayUpgrade`, a passing copy of it is.
  package convenience init(path: String, mayUpgrade: Bool = true) throws {
    let file = try DatabaseFile(path, creating: false)
    let (version, isCurrent) = try Self.check(file)
    if !isCurrent, !(mayUpgrade && file.isWritable) {
      try self.init(file: file, connection: file.explainingErrors { try Self.upgradedCopy(of: file) }, copyOf: version)
    } else {
      if !isCurrent { _ = try Store(file: file) }
      try self.init(file: file, connection: file.explainingErrors(file.connectToRead))
    }
  }

  /// Fails as opening the database would, and changes nothing.
  package static func check(path: String) throws {
    _ = try check(DatabaseFile(path, creating: false))
  }

  private init(file: DatabaseFile, connection: Connection, copyOf version: Int? = nil) throws {
    self.file = file
    schemaVersion = version ?? Migrations.scripts.count
    isOfCopy = version != nil
    tables = RowReader(on: connection, of: file)
    totals = try file.explainingErrors {
      try connection.execute("PRAGMA query_only = ON; BEGIN")
      return try DatabaseTotals(reading: connection, of: file)
    }
  }

  private static func check(_ file: DatabaseFile) throws -> (version: Int, isCurrent: Bool) {
    try file.explainingErrors {
      let connection = try file.connectToRead()
      let version = try file.schemaVersion(on: connection)
      guard version == Migrations.scripts.count else { return (version, false) }
      return (version, try DatabaseTotals(reading: connection, of: file).deriverVersion == Deriver.version)
    }
  }

  /// Apple's SQLite fails on a file that was removed while it is open, so what is returned is a second, nameless copy.
  private static func upgradedCopy(of file: DatabaseFile) throws -> Connection {
    let copy = try DatabaseFile(Files.temporaryPath(prefix: "launchdb-upgrade-"), creating: true)
    defer { for path in copy.allPaths { try? Files.remove(path) } }
    _ = try copy.explainingErrors { try file.connectToRead().run("VACUUM INTO ?", copy.path) }
    try Store(file: copy).close()
    // The copy is gone by the time anybody could redact it.
    if !StoreActivity.shared.takeDatabasesWithSecrets().isEmpty { StoreActivity.shared.noteSecrets(in: file.name) }
    return try copy.explainingErrors { try copy.connect(.immutable).temporaryCopy() }
  }

  /// A second view of the same moment for another thread, unless the database has changed since.
  package func copyForAnotherThread() throws -> Snapshot? {
    guard !isOfCopy else { return nil }
    let copy = try Snapshot(file: file, connection: file.explainingErrors(file.connectToRead))
    return copy.totals.commits == totals.commits ? copy : nil
  }

  /// The bookmarks by which untimed events are known.
  package func bookmarks() throws -> [Bookmark] {
    try connection.all("SELECT \(Bookmark.columns) FROM bookmark WHERE length > 0", read: Bookmark.init)
  }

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

  package func forEachPayload(_ visit: (MetricKitPayload) throws -> Void) throws {
    let sql = """
      SELECT hash, ts, labels, buckets, name, line FROM histogram LEFT JOIN source ON source.id = histogram.source
      """
    try connection.rows(sql) { row in
      let hash = row.integer()
      let start = Timestamp(microseconds: row.integer())
      let labels = row.integer()
      let buckets = row.text()?.withBytes { (try? JSONScanner.parse($0)).flatMap(MetricKitPayload.buckets) }
      guard let buckets else { throw file.corrupt("a histogram can't be read") }
      var payload = MetricKitPayload(
        hash: hash, start: start, labels: try tables.labels.value(labels), buckets: buckets)
      payload.source = row.text() ?? ""
      payload.line = Int(row.integer())
      try visit(payload)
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
      try tables.forEachEvent(of: id, joined: false) { stored in
        var event = stored
        event.process = process
        try visit(event)
        return true
      }
    }
  }
}
