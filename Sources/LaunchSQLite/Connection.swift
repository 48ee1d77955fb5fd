import CLaunchSQLite

/// One connection to a database file. One thread uses it at a time.
package final class Connection {
  let handle: OpaquePointer
  private var statements: [Text: Statement] = [:]
  /// What SQLite's callbacks point at, which must live as long as the connection.
  var callbacks: [AnyObject] = []
  let scanVisitor = Box<(FunctionArguments) -> Void> { _ in }
  var hasScanFunction = false

  package enum Access {
    case readWrite, readOnly
    /// Read with no locks and no log, so nobody may be writing it.
    case immutable
  }

  /// Hashing the whole of a statement's text would take longer than running many a statement does.
  private struct Text: Hashable {
    let sql: String

    func hash(into hasher: inout Hasher) { hasher.combine(sql.utf8.count) }
  }

  private static let configureOnce: Void = launch_sqlite_disable_memory_statistics()

  /// Opens a file that exists.
  package init(absolutePath path: String, _ access: Access = .readWrite) throws {
    Self.configureOnce
    let name = access == .immutable ? "file://\(Self.escapedForURI(path))?immutable=1" : path
    let flags = access == .readWrite ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY | SQLITE_OPEN_URI
    var opened: OpaquePointer?
    guard sqlite3_open_v2(name, &opened, flags | SQLITE_OPEN_NOMUTEX, nil) == SQLITE_OK, let handle = opened else {
      defer { sqlite3_close_v2(opened) }
      throw SQLiteError(connection: opened)
    }
    self.handle = handle
  }

  deinit {
    statements.removeAll()
    sqlite3_close_v2(handle)
  }

  var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }
  package var lastInsertedRowID: Int64 { sqlite3_last_insert_rowid(handle) }

  /// The file's first bytes, with zeros past its end. Reading them by a descriptor of our own would, on closing it, drop
  /// every lock that the process has on the file: https://sqlite.org/howtocorrupt.html#posix_close_bug
  package func header(count: Int) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: count)
    launch_sqlite_read_header(handle, &bytes, Int32(count))
    return bytes
  }

  package func setBusyTimeout(seconds: Int32) {
    sqlite3_busy_timeout(handle, seconds * 1000)
  }

  /// A copy in a temporary file of SQLite's own, which has no name and goes with its connection.
  package func temporaryCopy() throws -> Connection {
    let copy = try Connection(absolutePath: "")
    guard let backup = sqlite3_backup_init(copy.handle, "main", handle, "main") else {
      throw SQLiteError(connection: copy.handle)
    }
    sqlite3_backup_step(backup, -1)
    guard sqlite3_backup_finish(backup) == SQLITE_OK else { throw SQLiteError(connection: copy.handle) }
    try copy.execute("PRAGMA trusted_schema = OFF")
    return copy
  }

  /// Runs a script of any number of statements, and drops their rows.
  package func execute(_ script: String) throws {
    guard sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK else {
      throw SQLiteError(connection: handle, sql: script)
    }
  }

  /// Prepares the first statement of `sql`, if it has one, and returns it with the text after it.
  package func prepare(_ sql: String) throws -> (statement: Statement, rest: String)? {
    try sql.withCString { text in
      var prepared: OpaquePointer?
      var rest: UnsafePointer<CChar>?
      guard sqlite3_prepare_v2(handle, text, -1, &prepared, &rest) == SQLITE_OK else {
        throw SQLiteError(connection: handle, sql: sql)
      }
      return prepared.map { (Statement(handle: $0), rest.map { String(cString: $0) } ?? "") }
    }
  }

  /// The statement for `sql`, prepared on first use.
  package func statement(_ sql: String) throws -> Statement {
    if let cached = statements[Text(sql: sql)] { return cached }
    guard let statement = try prepare(sql)?.statement else { throw SQLiteError(connection: handle, sql: sql) }
    statements[Text(sql: sql)] = statement
    return statement
  }

  /// Runs one statement, and returns how many rows it changed.
  @discardableResult
  package func run(_ sql: String, _ values: any SQLBindable...) throws -> Int {
    try statement(sql).run { for value in values { value.bind(to: &$0) } }
  }

  package func first<T>(_ sql: String, _ values: any SQLBindable..., read: (inout Row) throws -> T) throws -> T? {
    var result: T?
    try rows(sql, values) {
      result = try read(&$0)
      return false
    }
    return result
  }

  package func all<T>(_ sql: String, _ values: any SQLBindable..., read: (inout Row) throws -> T) throws -> [T] {
    var results: [T] = []
    try rows(sql, values) {
      results.append(try read(&$0))
      return true
    }
    return results
  }

  /// The first column of the first row, or nil if there is no row or the value is NULL.
  package func integer(_ sql: String, _ values: any SQLBindable...) throws -> Int64? {
    var result: Int64?
    try rows(sql, values) {
      result = $0.optionalInteger()
      return false
    }
    return result
  }

  /// Visits rows until there are no more or `visit` returns false.
  package func rows(_ sql: String, _ values: [any SQLBindable] = [], while visit: (inout Row) throws -> Bool) throws {
    try statement(sql).rows(binding: { for value in values { value.bind(to: &$0) } }, while: visit)
  }

  private static func escapedForURI(_ path: String) -> String {
    path.utf8.map { $0 == UInt8(ascii: "/") ? "/" : ($0 < 16 ? "%0" : "%") + String($0, radix: 16) }.joined()
  }
}
