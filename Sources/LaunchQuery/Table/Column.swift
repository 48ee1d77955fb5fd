import LaunchModel

/// One dimension's value for each launch of a table.
struct Column: Sendable {
  /// Each different from the others.
  var values: [String?]
  /// For each launch, an index into `values`.
  var codes: [Int32]

  subscript(row: Int) -> String? { values[Int(codes[row])] }
}

extension Column {
  /// Each launch's number picks one of `choices`, which may repeat.
  init(_ choices: [String?], pickedBy numbers: [Int32]) {
    var places: [String?: Int32] = [:]
    var values: [String?] = []
    let codeOfChoice = choices.map { choice in
      if let known = places[choice] { return known }
      places[choice] = Int32(values.count)
      values.append(choice)
      return Int32(values.count - 1)
    }
    self.init(values: values, codes: numbers.map { codeOfChoice[Int($0)] })
  }

  /// For each code, the place of its value in the order of rows.
  fileprivate var ranks: [Int] {
    var ranks = values.map { _ in 0 }
    for (rank, code) in values.indices.sorted(by: { precedes([values[$0]], [values[$1]]) }).enumerated() {
      ranks[code] = rank
    }
    return ranks
  }
}

/// The launches of a table that share a value in each of some columns.
struct RowGroup: Sendable {
  let values: [String?]
  let rows: LaunchTable.Rows

  /// The groups are in the order of their values, and each keeps the order of `rows`.
  static func split(_ rows: LaunchTable.Rows, by columns: [Column]) -> [RowGroup] {
    var keys = [Fingerprint](repeating: Fingerprint(), count: rows.count)
    for column in columns where column.values.count > 1 {
      for place in rows.indices { keys[place].add(Int64(column.codes[rows[place]])) }
    }
    var numbers = Memo<Int>(limit: .max)
    var members: [LaunchTable.Rows] = []
    for (row, key) in zip(rows, keys) {
      if let number = numbers[key.value] {
        members[number].append(row)
      } else {
        numbers.insert(members.count, for: key.value)
        members.append([row])
      }
    }
    let ranks = columns.map(\.ranks)
    return members.map { rows in (rows: rows, order: zip(columns, ranks).map { $1[Int($0.codes[rows[0]])] }) }
      .sorted { $0.order.lexicographicallyPrecedes($1.order) }
      .map { group in RowGroup(values: columns.map { $0[group.rows[0]] }, rows: group.rows) }
  }
}
