import LaunchModel
import LaunchText

/// Numbers the different combinations of some columns' values from 0, in the order in which they first come.
struct Levels: Sendable {
  /// One for each of the rows.
  private(set) var numbers: [Int32]
  private(set) var count: Int

  init(of rows: LaunchTable.Rows, in columns: [Column]) {
    numbers = Array(repeating: 0, count: rows.count)
    count = min(rows.count, 1)
    for column in columns where column.values.count > 1 { split(by: column, rows: rows) }
  }

  private mutating func split(by column: Column, rows: LaunchTable.Rows) {
    let width = column.values.count
    // An array is several times as fast as hashing, where it isn't too large.
    var dense = [Int32](repeating: -1, count: count * width <= 4 * rows.count + 4096 ? count * width : 0)
    var sparse: [Int: Int32] = [:]
    var next: Int32 = 0
    numbers.withUnsafeMutableBufferPointer { numbers in
      for index in rows.indices {
        let key = Int(numbers[index]) &* width &+ column.code(of: rows[index])
        var number = dense.isEmpty ? sparse[key] ?? -1 : dense[key]
        if number < 0 {
          number = next
          next += 1
          if dense.isEmpty { sparse[key] = number } else { dense[key] = number }
        }
        numbers[index] = number
      }
    }
    count = Int(next)
  }
}

/// The launches of a table that share a value in each of some columns.
struct RowGroup: Sendable {
  let values: [String?]
  let rows: LaunchTable.Rows

  /// The groups are in the order of their values, and each keeps the order of `rows`.
  static func split(_ rows: LaunchTable.Rows, by columns: [Column]) -> [RowGroup] {
    let levels = Levels(of: rows, in: columns)
    var members = [LaunchTable.Rows](repeating: [], count: levels.count)
    for (number, size) in Factor(levels).sizes.enumerated() { members[number].reserveCapacity(Int(size)) }
    for (row, number) in zip(rows, levels.numbers) { members[Int(number)].append(row) }
    return members.map { rows in RowGroup(values: columns.map { $0[rows[0]] }, rows: rows) }
      .sorted { precedes($0.values, $1.values) }
  }
}

/// Orders rows by their values, with versions by number and absent values last.
func precedes(_ left: [String?], _ right: [String?]) -> Bool {
  guard let (first, second) = zip(left, right).first(where: { $0 != $1 }) else { return left.count < right.count }
  guard let first, let second else { return second == nil }
  return Version.precedes(first, second)
}
