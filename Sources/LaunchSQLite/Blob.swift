import CLaunchSQLite

extension Connection {
  /// Reads a blob straight into `values`, which is resized with `filler`. A SELECT would copy it twice.
  package func read<Value: BitwiseCopyable>(
    blob column: String, of table: String, row: Int64, into values: inout [Value], filler: Value
  ) throws {
    var blob: OpaquePointer?
    defer { sqlite3_blob_close(blob) }
    guard sqlite3_blob_open(handle, "main", table, column, row, 0, &blob) == SQLITE_OK else {
      throw SQLiteError(connection: handle)
    }
    let count = Int(sqlite3_blob_bytes(blob)) / MemoryLayout<Value>.stride
    values.removeLast(max(values.count - count, 0))
    values += repeatElement(filler, count: count - values.count)
    let code = values.withUnsafeMutableBytes { sqlite3_blob_read(blob, $0.baseAddress, Int32($0.count), 0) }
    guard code == SQLITE_OK else { throw SQLiteError(connection: handle) }
  }
}
