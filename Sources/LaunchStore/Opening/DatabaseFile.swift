import LaunchHost
import LaunchMigrations
import LaunchModel
import LaunchSQLite
import LaunchSystem
import LaunchText

/// A database's file. It checks that the file is launchdb's, opens connections to it, and explains SQLite's errors.
package struct DatabaseFile: Sendable {
  /// `LNCH`, in the header's `application_id`.
  static let applicationID: [UInt8] = Array("LNCH".utf8)

  /// The path as the user gave it, for messages.
  package let name: String
  let path: String

  /// Finds the file, or with `creating` makes it, and refuses one that isn't launchdb's.
  init(_ name: String, creating: Bool) throws {
    self.name = name
    switch try FileInfo(path: name)?.kind {
    case nil where !creating:
      throw Failure(.missing, "there is no database at \(name). Run launchdb ingest first, or name one with --db.")
    case nil where try FileInfo(path: Files.folder(of: name)) == nil:
      throw Failure(.missing, "can't create \(name): its folder doesn't exist. Create it, or change --db.")
    // SQLite gives the -wal and -shm files the permissions of this one.
    case nil: try Files.create(name)
    case .regular: break
    default: throw Failure(.storage, "\(name) isn't a file. Give --db the path of a database file.")
    }
    path = try Files.resolve(name)
    try refuseForeignFile()
  }

  /// The database and the files that SQLite and launchdb keep beside it.
  package var allPaths: [String] { ["", "-wal", "-shm", "-journal", "-lock"].map { path + $0 } }

  var isWritable: Bool { Files.isWritable(path) && Files.isWritable(Files.folder(of: path)) }

  func makeLock() throws -> TurnLock { try TurnLock(path: path + "-lock") }

  /// Apple's SQLite leaves an empty log behind, which holds no commits.
  private var hasLog: Bool { get throws { try FileInfo(path: path + "-wal")?.size ?? 0 > 0 } }

  /// A connection that changes nothing, and needs no room on the disk if there is none.
  func connectToRead() throws -> Connection {
    // Without a log, a read-only database has no writer, and SQLite couldn't clear up the log that it would make.
    if try !isWritable && !hasLog { return try connect(.immutable) }
    do {
      // One that may write would move another program's log into the file as it closes. It only clears up its own.
      return try connect(hasLog ? .readOnly : .readWrite)
    } catch let error as SQLiteError where [.full, .io, .cannotOpen].contains(error.cause) {
      guard try !hasLog else { throw error }
      return try connect(.immutable)
    }
  }

  func connect(_ access: Connection.Access = .readWrite) throws -> Connection {
    let connection = try Connection(absolutePath: path, access)
    connection.setBusyTimeout(seconds: 600)
    try connection.execute("PRAGMA synchronous = FULL; PRAGMA trusted_schema = OFF")
    return connection
  }

  /// Reads the header itself, because merely opening another program's database can change its files.
  private func refuseForeignFile() throws {
    guard try FileInfo(path: path)?.size != 0 else { return }
    let header = try explainingErrors { try Connection(absolutePath: path, .immutable).header(count: 72) }
    guard Array(header[68...]) != Self.applicationID else { return }
    let what =
      header.starts(with: "SQLite format 3".utf8) ? "another program's database" : "not a database, or is corrupt"
    throw Failure(.storage, "\(name) is \(what), so it was left untouched. Name a launchdb database with --db.")
  }

  /// The schema version, unless it is from a newer launchdb.
  func schemaVersion(on connection: Connection, known: Int = Migrations.scripts.count) throws -> Int {
    let version = Int(try connection.integer("PRAGMA user_version") ?? 0)
    guard version <= known else { throw tooNew("schema \(version); this one knows \(known)") }
    return version
  }

  func tooNew(_ detail: String) -> Failure {
    Failure(
      .storage, "\(name) was written by a newer launchdb (\(detail)), so it was left untouched. Upgrade launchdb.")
  }

  var readOnly: Failure {
    Failure(.storage, "\(name) or its folder is read-only. Fix its permissions, or work on a copy.")
  }

  /// Runs `body`, and puts SQLite's errors into a user's terms.
  package func explainingErrors<T>(_ body: () throws -> T) throws -> T {
    do {
      return try body()
    } catch let error as SQLiteError {
      switch error.cause {
      case .readOnly: throw readOnly
      case .corrupt: throw corrupt(error.message)
      case .io where (try? FileInfo(path: path)) == nil:
        throw Failure(.storage, "\(name) was removed or renamed while it was open. Put it back, and try again.")
      case .full, .io:
        throw Failure(
          .storage, "\(name): \(error.message). The disk may be full, or a file size limit reached. Make room first.")
      case .busy:
        throw Failure(.storage, "another program has kept \(name) busy for ten minutes. Close it, and try again.")
      case .cannotOpen: throw Failure(.storage, "can't open \(name) or the files beside it. Check their permissions.")
      case .notAllowed, .interrupted, .other: throw Failure(.storage, "\(name): \(error)")
      }
    }
  }

  func corrupt(_ detail: String) -> Failure {
    Failure(.storage, "\(name) is corrupt (\(detail)). Restore a backup, or ingest the logs into a new database.")
  }
}
