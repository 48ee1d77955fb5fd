import LaunchSQLite

/// Some columns of a table. They are written in the order of their cases, and read by case.
protocol Columns: CaseIterable, RawRepresentable<Int> {}

extension Columns {
  /// In snake case.
  static var names: [String] {
    allCases.map { "\($0)".flatMap { $0.isUppercase ? "_" + $0.lowercased() : String($0) } }.map { String($0) }
  }
  static var list: String { names.joined(separator: ", ") }
}

/// Those that a standalone launch and any other event have in common.
enum EventColumn: Int, Columns {
  case ts, hash, form, labels, source, line, writtenClock, durationMs, eventId, url, detail, properties
}

/// Those that place an event in its process.
enum PlaceColumn: Int, Columns {
  case process, rank, wording, launchTs, launchHash, checkpoint
}

enum LaunchColumn: Int, Columns {
  case ts, hash, kind, labels, durationMs, url, detail, properties, process, timedFrom, phaseList, phaseTimes
}

/// A row that has the columns of `Column` next.
struct NamedRow<Column: Columns> {
  private let row: Row

  /// Moves `row` past them.
  init(next row: inout Row) {
    self.row = row
    row = row.skipping(Column.allCases.count)
  }

  func integer(_ column: Column) -> Int64 { read(column) { $0.integer() } }
  func optionalInteger(_ column: Column) -> Int64? { read(column) { $0.optionalInteger() } }
  func real(_ column: Column) -> Double? { read(column) { $0.real() } }
  func text(_ column: Column) -> String? { read(column) { $0.text() } }

  private func read<Value>(_ column: Column, _ read: (inout Row) -> Value) -> Value {
    var row = row.skipping(column.rawValue)
    return read(&row)
  }
}
