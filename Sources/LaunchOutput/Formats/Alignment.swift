import LaunchQuery

/// The widths of a table's columns in a terminal. Show it every row before asking for any line.
struct Alignment {
  private let columns: [String]
  private let numeric: [Bool]
  private var widths: [Int]

  init(columns: [String], numeric: [Bool]) {
    self.columns = columns.map(\.forTerminal)
    self.numeric = numeric
    widths = self.columns.map(\.displayWidth)
  }

  mutating func makeRoom(for row: [Value]) {
    for (column, value) in row.enumerated() { widths[column] = max(widths[column], Self.cell(value).displayWidth) }
  }

  func header(bold: Bool) -> String { bold ? "\u{1b}[1m\(padded(columns))\u{1b}[0m\n" : padded(columns) + "\n" }
  func line(for row: [Value]) -> String { padded(row.map(Self.cell)) + "\n" }

  private static func cell(_ value: Value) -> String { value == .null ? "-" : value.readable.forTerminal }

  private func padded(_ cells: [String]) -> String {
    var line = cells.indices.map { column in
      let padding = String(repeating: " ", count: widths[column] - cells[column].displayWidth)
      return numeric[column] ? padding + cells[column] : cells[column] + padding
    }.joined(separator: "  ")
    while line.last == " " { line.removeLast() }
    return line
  }
}
