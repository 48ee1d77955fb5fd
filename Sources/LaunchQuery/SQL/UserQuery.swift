import LaunchModel
import LaunchSQLite
import LaunchStore
import LaunchText

/// SQL that a user wrote. It can read the database, and do nothing else.
package struct UserQuery {
  private let statement: Statement
  private let arguments: [String]
  private let snapshot: Snapshot

  /// Leaves the snapshot good for nothing but such queries.
  package init(_ sql: String, parameters: [String: String] = [:], in snapshot: Snapshot) throws {
    let connection = snapshot.connection
    try connection.addAggregate("percentile", arguments: 2) { PercentileAggregate(percent: nil) }
    try connection.addAggregate("median", arguments: 1) { PercentileAggregate(percent: 50) }
    // SQLite 3.38 to 3.40 don't count JSON functions as safe in a view. The authorizer is the guard here.
    try connection.execute("PRAGMA trusted_schema = ON")
    connection.allowOnlyReading()
    guard let (statement, rest) = try Self.explainingMistakes({ try connection.prepare(sql) }) else {
      throw Failure(.usage, "the query is empty. Try: launchdb sql 'select * from launches limit 5'")
    }
    guard try Self.explainingMistakes({ try connection.prepare(rest) }) == nil else {
      throw Failure(.usage, "give one statement at a time.")
    }
    guard statement.isReadOnly else { throw Self.readOnly }
    let names = statement.parameterNames.map { String($0.dropFirst()) }
    if let unused = parameters.keys.sorted().first(where: { !names.contains($0) }) {
      throw Failure(.usage, "the query has no parameter :\(unused).\(unused.suggestion(among: names))")
    }
    arguments = try names.map { name in
      guard let value = parameters[name] else {
        throw Failure(
          .usage,
          "the query needs a value: add --param \(name.isEmpty ? "NAME=VALUE, and write :NAME for ?" : name + "=VALUE")."
        )
      }
      return value
    }
    self.statement = statement
    self.snapshot = snapshot
  }

  package var columns: [String] { statement.columnNames }

  package func forEachRow(_ visit: ([Value]) throws -> Void) throws {
    let count = columns.count
    try Self.explainingMistakes {
      try statement.rows(binding: bind) { row in
        try visit((0..<count).map { _ in Value(row.value()) })
        return true
      }
    }
  }

  /// A value is a number only if writing that number gives the same text, so `17.10` and `007` stay text. Compared
  /// with a text column, SQLite turns a number back into that text.
  private func bind(_ parameters: inout Parameters) {
    for text in arguments {
      if let number = Int64(text), String(number) == text {
        parameters.add(number)
      } else if let number = Double(text), number.isFinite, String(number) == text, text.count <= 15 {
        parameters.add(number)
      } else {
        parameters.add(text)
      }
    }
  }

  private static let readOnly = Failure(.usage, "sql is read-only: it can't write, attach or create files.")

  private static func explainingMistakes<T>(_ body: () throws -> T) throws -> T {
    do {
      return try body()
    } catch let error as SQLiteError where error.cause == .notAllowed || error.message.contains("because it is a view")
    {
      throw readOnly
    } catch let error as SQLiteError where error.cause == .other {
      throw Failure(
        .usage,
        "\(error.message). The views are launches, events, phases, histograms and rejects: see launchdb sql --help.")
    }
  }
}

extension Value {
  fileprivate init(_ value: SQLValue) {
    switch value {
    case .null: self = .null
    case .integer(let number): self = .integer(Int(number))
    case .real(let number): self = .real(number)
    case .text(let text): self = .text(text)
    case .blob(let bytes): self = .text(bytes.map { String(Int($0) + 256, radix: 16).dropFirst() }.joined())
    }
  }
}
