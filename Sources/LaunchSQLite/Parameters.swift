import CLaunchSQLite

/// Fills a statement's parameters from left to right.
package struct Parameters {
  private let statement: OpaquePointer
  /// How many have been filled. Change it to fill them in another order.
  package var index: Int32 = 0
  private(set) var failed = false

  init(of statement: OpaquePointer) {
    self.statement = statement
  }

  package mutating func addNull() {
    index += 1
    check(sqlite3_bind_null(statement, index))
  }

  package mutating func add(_ value: Int64?) {
    guard let value else { return addNull() }
    index += 1
    check(sqlite3_bind_int64(statement, index, value))
  }

  package mutating func add(_ value: Double?) {
    guard let value else { return addNull() }
    index += 1
    check(sqlite3_bind_double(statement, index, value))
  }

  package mutating func add(_ value: String?) {
    guard var value else { return addNull() }
    value.withUTF8 { add(utf8: $0, copying: true) }
  }

  package mutating func add(blob values: [some BitwiseCopyable]) {
    index += 1
    check(
      values.withUnsafeBytes { launch_sqlite_bind_blob(statement, index, $0.baseAddress, Int32(clamping: $0.count)) })
  }

  /// Binds text without copying it, so it must stay where it is until the statement has run.
  package mutating func add(borrowing text: UnsafeBufferPointer<UInt8>?) {
    guard let text else { return addNull() }
    add(utf8: text, copying: false)
  }

  /// Binds text with its length, so that a NUL inside it survives.
  private mutating func add(utf8 text: UnsafeBufferPointer<UInt8>, copying: Bool) {
    index += 1
    check(launch_sqlite_bind_text(statement, index, text.baseAddress, Int32(clamping: text.count), copying))
  }

  private mutating func check(_ code: Int32) {
    if code != SQLITE_OK { failed = true }
  }
}
