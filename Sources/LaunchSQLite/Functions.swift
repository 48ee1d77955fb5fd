import CLaunchSQLite

/// The arguments of one call to an SQL function.
package struct FunctionArguments {
  let values: UnsafeMutablePointer<OpaquePointer?>

  package func integer(_ index: Int) -> Int64 { sqlite3_value_int64(values[index]) }

  package func isNull(_ index: Int) -> Bool { sqlite3_value_type(values[index]) == SQLITE_NULL }

  /// The argument if it is a number, or text that spells one.
  package func number(_ index: Int) -> Double? {
    let type = sqlite3_value_numeric_type(values[index])
    return type == SQLITE_FLOAT || type == SQLITE_INTEGER ? sqlite3_value_double(values[index]) : nil
  }

  /// The bytes of a text argument, which are valid during this call.
  package func text(_ index: Int) -> UnsafeBufferPointer<UInt8>? {
    guard !isNull(index) else { return nil }
    let start = sqlite3_value_blob(values[index])?.assumingMemoryBound(to: UInt8.self)
    return UnsafeBufferPointer(start: start, count: start == nil ? 0 : Int(sqlite3_value_bytes(values[index])))
  }
}

/// The state of an aggregate SQL function over one group of rows.
package protocol Aggregate {
  /// Takes in a row. Returns a message if its arguments are unusable, which fails the query.
  mutating func step(_ arguments: FunctionArguments) -> String?
  mutating func result() -> Double?
}

final class Box<Value> {
  var value: Value
  init(_ value: Value) { self.value = value }

  static func at(_ pointer: UnsafeMutableRawPointer) -> Box { Unmanaged.fromOpaque(pointer).takeUnretainedValue() }
}

extension Connection {
  private typealias Step = @convention(c) (OpaquePointer?, Int32, UnsafeMutablePointer<OpaquePointer?>?) -> Void
  private typealias Finish = @convention(c) (OpaquePointer?) -> Void

  package func addAggregate(_ name: String, arguments: Int, makeState: @escaping () -> any Aggregate) throws {
    try register(name, arguments: arguments, state: retain(makeState)) { context, _, values in
      guard let values, let factory = sqlite3_user_data(context), let slot = stateSlot(context) else { return }
      let state =
        slot.pointee ?? Unmanaged.passRetained(Box(Box<() -> any Aggregate>.at(factory).value())).toOpaque()
      slot.pointee = state
      if let problem = Box<any Aggregate>.at(state).value.step(FunctionArguments(values: values)) {
        sqlite3_result_error(context, problem, -1)
      }
    } finish: { context in
      guard let state = stateSlot(context)?.pointee else { return }
      let box = Unmanaged<Box<any Aggregate>>.fromOpaque(state).takeRetainedValue()
      if let result = box.value.result() { sqlite3_result_double(context, result) }
    }
  }

  /// Calls `visit` with the `columns` of each row of `source`, a FROM clause with its conditions.
  ///
  /// The rows come through an aggregate function, so SQLite never leaves its inner loop. That is about twice as fast
  /// as stepping.
  package func scan(columns: [String], from source: String, visit: (FunctionArguments) -> Void) throws {
    try withoutActuallyEscaping(visit) { visit in
      // The connection keeps the function, so that must be left with nothing of the caller's to point at.
      scanVisitor.value = visit
      defer { scanVisitor.value = { _ in } }
      if !hasScanFunction {
        try register("visit", arguments: -1, state: Unmanaged.passUnretained(scanVisitor).toOpaque()) {
          context, _, values in
          guard let values, let visit = sqlite3_user_data(context) else { return }
          Box<(FunctionArguments) -> Void>.at(visit).value(FunctionArguments(values: values))
        } finish: { _ in
        }
        hasScanFunction = true
      }
      try execute("SELECT visit(\(columns.joined(separator: ", "))) FROM \(source)")
    }
  }

  /// Keeps `value` alive for as long as the connection, and returns a pointer to its box for a C callback.
  func retain<Value>(_ value: Value) -> UnsafeMutableRawPointer {
    let box = Box(value)
    callbacks.append(box)
    return Unmanaged.passUnretained(box).toOpaque()
  }

  private func register(
    _ name: String, arguments: Int, state: UnsafeMutableRawPointer, step: Step, finish: Finish
  ) throws {
    guard sqlite3_create_function(handle, name, Int32(arguments), SQLITE_UTF8, state, nil, step, finish) == SQLITE_OK
    else { throw SQLiteError(connection: handle) }
  }
}

/// The zeroed pointer that SQLite keeps for each group of an aggregate.
private func stateSlot(_ context: OpaquePointer?) -> UnsafeMutablePointer<UnsafeMutableRawPointer?>? {
  sqlite3_aggregate_context(context, Int32(MemoryLayout<UnsafeMutableRawPointer?>.size))?
    .assumingMemoryBound(to: UnsafeMutableRawPointer?.self)
}
