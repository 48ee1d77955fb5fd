import CLaunchSQLite

/// The row that a statement is on, read from left to right. It is valid until the statement steps again.
package struct Row {
  private let statement: OpaquePointer
  private var column: Int32 = -1

  init(of statement: OpaquePointer) {
    self.statement = statement
  }

  package func skipping(_ count: Int) -> Row {
    var row = self
    row.column += Int32(count)
    return row
  }

  /// The next column as an integer, with 0 for NULL.
  package mutating func integer() -> Int64 {
    column += 1
    return sqlite3_column_int64(statement, column)
  }

  package mutating func optionalInteger() -> Int64? {
    advance() == SQLITE_NULL ? nil : sqlite3_column_int64(statement, column)
  }

  package mutating func real() -> Double? {
    advance() == SQLITE_NULL ? nil : sqlite3_column_double(statement, column)
  }

  package mutating func text() -> String? {
    advance() == SQLITE_NULL ? nil : String(decoding: bytes, as: UTF8.self)
  }

  package mutating func value() -> SQLValue {
    switch advance() {
    case SQLITE_INTEGER: .integer(sqlite3_column_int64(statement, column))
    case SQLITE_FLOAT: .real(sqlite3_column_double(statement, column))
    case SQLITE_TEXT: .text(String(decoding: bytes, as: UTF8.self))
    case SQLITE_BLOB: .blob(Array(bytes))
    default: .null
    }
  }

  private mutating func advance() -> Int32 {
    column += 1
    return sqlite3_column_type(statement, column)
  }

  private var bytes: UnsafeRawBufferPointer {
    // The pointer must be asked for before the length: https://sqlite.org/c3ref/column_blob.html
    let start = sqlite3_column_blob(statement, column)
    return UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(statement, column)))
  }
}
