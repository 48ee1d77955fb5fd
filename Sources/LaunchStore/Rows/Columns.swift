import LaunchModel
import LaunchSQLite

/// Some columns of a table. Statements list them in the order of their cases, and they are written and read by case.
protocol Columns: CaseIterable, RawRepresentable<Int> {}

extension Columns {
  /// In snake case.
  static var names: [String] {
    allCases.map { "\($0)".flatMap { $0.isUppercase ? "_" + $0.lowercased() : String($0) } }.map { String($0) }
  }
  static var list: String { names.joined(separator: ", ") }
}

/// The columns that a `launch` event with no process has in common with other events.
enum EventColumn: Int, Columns {
  case ts, hash, form, labels, source, line, writtenClock, durationMs, eventId, url, detail, properties
}

/// The columns that only an event with a process has.
enum PlaceColumn: Int, Columns {
  case process, rank, textFingerprint, loggedBy, pid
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

/// A statement's next parameters, which are the columns of `Column`.
struct NamedParameters<Column: Columns> {
  fileprivate var parameters: Parameters
  fileprivate let start: Int32
  fileprivate var filled = 0

  mutating func set(_ column: Column, to value: Int64?) { fill(column) { $0.add(value) } }
  mutating func set(_ column: Column, to value: Double?) { fill(column) { $0.add(value) } }
  mutating func set(_ column: Column, to value: String?) { fill(column) { $0.add(value) } }
  /// The text must stay where it is until the statement has run.
  mutating func set(_ column: Column, borrowing text: Bytes?) { fill(column) { $0.add(borrowing: text?.buffer) } }

  private mutating func fill(_ column: Column, by add: (inout Parameters) -> Void) {
    parameters.index = start + Int32(column.rawValue)
    add(&parameters)
    filled += 1
  }
}

extension Parameters {
  /// `fill` sets each of the columns once.
  @inline(__always)
  mutating func add<Column>(_: Column.Type, _ fill: (inout NamedParameters<Column>) -> Void) {
    var named = NamedParameters<Column>(parameters: self, start: index)
    fill(&named)
    assert(named.filled == Column.allCases.count)
    self = named.parameters
    index = named.start + Int32(named.filled)
  }
}
