import CLaunchSQLite

extension Connection {
  /// Reads a blob straight into an array. A SELECT would copy it twice.
  package func read<Value: BitwiseCopyable>(blob column: String, of table: String, row: Int64) throws -> [Value] {
    var blob: OpaquePointer?
    defer { sqlite3_blob_close(blob) }
    guard sqlite3_blob_open(handle, "main", table, column, row, 0, &blob) == SQLITE_OK else {
      throw SQLiteError(connection: handle)
    }
    let count = Int(sqlite3_blob_bytes(blob)) / MemoryLayout<Value>.stride
    return try [Value](unsafeUninitializedCapacity: count) { values, initialized in
      guard sqlite3_blob_read(blob, values.baseAddress, Int32(count * MemoryLayout<Value>.stride), 0) == SQLITE_OK
      else { throw SQLiteError(connection: handle) }
      initialized = count
    }
  }
}
