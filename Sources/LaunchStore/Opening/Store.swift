import Foundation
import LaunchHost
import LaunchMigrations
import LaunchModel
import LaunchSQLite
import LaunchSystem
import LaunchText

/// A database, open for writing. Any number of processes may have one at once, and any thread may use it.
package final class Store: Sendable {
  static let cacheKilobytes = 32_000

  package let file: DatabaseFile
  /// Whether inputs must also work out how formats 1 and 2 would have known their events.
  package var hasLegacyEvents: Bool {
    (try? exclusively { try DatabaseTotals(reading: $0.connection, of: file).hasLegacyEvents }) ?? true
  }
  private let sizes: StoreSizes
  /// Nil once it is closed.
  private let open: Guarded<Session?>
  /// Before 3.51.3, SQLite can lose commits if two connections write and checkpoint at the same instant. This lock
  /// also makes writers wait in turn, where SQLite's busy handler would let one starve.
  private let processLock: TurnLock

  private let schemaVersion: Int

  /// Of the file that was opened, which somebody may remove or replace.
  private let identity: FileInfo.Identity?

  private struct Session {
    let connection: Connection
    var writer: Writer?
    var dataVersion: Int64?
  }

  /// Opens the database, and brings its schema and its launches up to date.
  package convenience init(path: String, creating: Bool = true) throws {
    try self.init(file: DatabaseFile(path, creating: creating))
  }

  init(file: DatabaseFile, migrations: [String] = Migrations.scripts, sizes: StoreSizes = StoreSizes()) throws {
    guard file.isWritable else { throw file.readOnly }
    self.file = file
    self.sizes = sizes
    schemaVersion = migrations.count
    let connection = try file.explainingErrors { try file.connect() }
    identity = try FileInfo(path: file.path)?.identity
    open = Guarded(Session(connection: connection))
    _ = try file.explainingErrors { try file.schemaVersion(on: connection, known: migrations.count) }
    processLock = try file.makeLock()
    let isCurrent = try exclusively { _ in
      try Migrator(file: file, connection: connection, scripts: migrations).migrate {
        let writer = try Writer(connection: connection, file: file)
        try writer.upgrade(file.name)
        try writer.updateTotals()
      }
      // The cache's size becomes a count of pages at once, so this must come after their size is set.
      try connection.execute("PRAGMA cache_size = -\(Self.cacheKilobytes); PRAGMA wal_autocheckpoint = 600")
      return try DatabaseTotals(reading: connection, of: file).deriverVersion == Deriver.version
    }
    if !isCurrent { try write { try $0.upgrade(file.name) } }
  }

  deinit {
    close()
  }

  /// Closes the database. The last process to do so moves the log into the file, which is then whole by itself.
  package func close() {
    // If the lock can't be had, the log stays, and nothing in it is lost.
    try? open.withLock { session in try processLock.withLock { session = nil } }
  }

  /// Runs `body` in one transaction, which is on disk when this returns.
  package func write<T>(_ body: (Writer) throws -> T) throws -> T {
    try exclusively { session in
      let connection = session.connection
      // What the writer remembers is wrong after a rollback, and may be after another process's commit.
      let remembered = session.writer.take()
      let (used, result) = try connection.transaction(.write) {
        StoreActivity.shared.state = .working
        let version = try connection.integer("PRAGMA data_version")
        // A newer launchdb may have migrated the file under a long-running server.
        if version != session.dataVersion { _ = try file.schemaVersion(on: connection, known: schemaVersion) }
        let writer =
          try (version == session.dataVersion ? remembered : nil)
          ?? Writer(connection: connection, file: file, sizes: sizes)
        session.dataVersion = version
        let result = try body(writer)
        try writer.updateTotals()
        return (writer, result)
      }
      // SQLite goes on writing to a file that has lost its name, where nobody will ever find the commit.
      guard try FileInfo(path: file.path)?.identity == identity else {
        throw Failure(
          .storage, "\(file.name) was removed or replaced while it was open. Start again, and repeat the input.")
      }
      session.writer = used.isStale ? nil : used
      return result
    }
  }

  /// Rewrites the file without its free space.
  package func compact() throws {
    try exclusively { session in
      let connection = session.connection
      StoreActivity.shared.state = .working
      // VACUUM's copy gets a cache of its own, and counts it in pages a quarter of the size that ours are.
      try connection.execute("PRAGMA cache_size = -\(Self.cacheKilobytes / 8)")
      defer { try? connection.execute("PRAGMA cache_size = -\(Self.cacheKilobytes)") }
      try connection.execute("VACUUM")
      // A reader in the way only delays the shrinking until it has gone, so it isn't waited for long.
      connection.setBusyTimeout(seconds: 2)
      defer { connection.setBusyTimeout(seconds: 600) }
      try connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    }
  }

  private func exclusively<T>(_ body: (inout Session) throws -> T) throws -> T {
    try open.withLock { open in
      guard var session = open.take() else { throw Failure(.storage, "\(file.name) is closed.") }
      defer { open = session }
      StoreActivity.shared.state = .waiting(name: file.name, since: steadySeconds())
      defer { StoreActivity.shared.state = .working }
      return try processLock.withLock { try file.explainingErrors { try body(&session) } }
    }
  }
}
