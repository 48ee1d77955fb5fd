import Foundation
import LaunchModel
import LaunchQuery

/// Renders rows one at a time, in the formats that needn't see them all first.
package struct RowStream {
  private let format: Format
  private let columns: [String]
  private let numeric: [Bool]
  private var isFirst = true

  /// Returns nil for `table`.
  package init?(format: Format, columns: [String], numeric: [Bool]? = nil) {
    guard format != .table else { return nil }
    self.format = format
    self.columns = format == .json ? Self.madeUnique(columns) : columns
    self.numeric = numeric ?? columns.map { _ in false }
  }

  package var header: String {
    switch format {
    case .json: "["
    case .csv: columns.map(\.forCSV).joined(separator: ",") + "\n"
    case .markdown, .table:
      Self.markdownRow(columns.map(\.forMarkdown)) + Self.markdownRow(numeric.map { $0 ? "---:" : "---" })
    }
  }

  package var footer: String { format == .json ? (isFirst ? "]\n" : "\n]\n") : "" }

  package mutating func line(for row: [Value]) -> String {
    defer { isFirst = false }
    switch format {
    case .json: return (isFirst ? "\n  " : ",\n  ") + Self.jsonObject(columns: columns, row: row)
    case .csv: return row.map { $0.isNumber ? $0.plain : $0.plain.forCSV }.joined(separator: ",") + "\n"
    case .markdown, .table:
      return Self.markdownRow(zip(row, columns).map { $0.readable.hidden(ifSecretColumn: $1).forMarkdown })
    }
  }

  package static func jsonObject(columns: [String], row: [Value]) -> String {
    JSONObjectWriter { for (column, value) in zip(columns, row) { $0.add(column, json: value.json) } }.text
  }

  private static func markdownRow(_ cells: [String]) -> String { "| " + cells.joined(separator: " | ") + " |\n" }

  /// A join can repeat a column's name, and a JSON reader would then keep only one of its values.
  private static func madeUnique(_ names: [String]) -> [String] {
    var counts: [String: Int] = [:]
    return names.map { name in
      counts[name, default: 0] += 1
      return counts[name] == 1 ? name : "\(name):\(counts[name, default: 0])"
    }
  }
}

extension Value {
  var isNumber: Bool {
    switch self {
    case .integer, .real: true
    default: false
    }
  }

  var plain: String {
    switch self {
    case .null: ""
    case .text(let text): text
    case .integer(let number): String(number)
    case .real(let number): String(number)
    case .flag(let flag): String(flag)
    case .list(let items): items.joined(separator: " ")
    case .json(_, let text): text
    }
  }

  /// Like `plain`, but to 15 digits, which hides what binary arithmetic adds: 595.9 and not 595.9000000000001.
  var readable: String {
    guard case .real(let number) = self else { return plain }
    return String(Double(String(format: "%.15g", number)) ?? number)
  }

  var json: String {
    switch self {
    case .null: "null"
    case .text(let text): text.json
    case .real(let number): number.json
    case .integer, .flag: plain
    case .json(let json, _): json
    case .list(let items): "[" + items.map(\.json).joined(separator: ",") + "]"
    }
  }
}
