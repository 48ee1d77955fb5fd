import LaunchModel
import LaunchQuery

package enum Format: String, CaseIterable, Sendable {
  case table, json, csv, markdown
}

/// Rows under named columns: the shape that every text format renders.
package struct Table: Sendable {
  package var columns: [String]
  package var rows: [[Value]]
  /// The columns that hold numbers which were already turned into text.
  var rightAligned: Set<String> = []

  package init(columns: [String], rows: [[Value]]) {
    self.columns = columns
    self.rows = rows
  }

  package func text(as format: Format, bold: Bool = false) -> String {
    guard var stream = RowStream(format: format, columns: columns, numeric: numericColumns) else {
      return alignedText(bold: bold)
    }
    return stream.header + rows.map { stream.line(for: $0) }.joined() + stream.footer
  }

  var numericColumns: [Bool] {
    columns.indices.map { column in
      rightAligned.contains(columns[column])
        || rows.contains { $0[column].isNumber } && rows.allSatisfy { $0[column].isNumber || $0[column] == .null }
    }
  }

  private func alignedText(bold: Bool) -> String {
    guard !rows.isEmpty else { return "" }
    var alignment = Alignment(columns: columns, numeric: numericColumns)
    for row in rows { alignment.makeRoom(for: row) }
    return alignment.header(bold: bold) + rows.map(alignment.line).joined()
  }
}

/// A result that can be shown in every format.
package protocol Presentable {
  /// Every column at full precision, for programs. Its names and values are part of the contract.
  var data: Table { get }
  /// The answer in a sentence, if there is one. The formats for people begin with it.
  var headline: String? { get }
  /// What a reader needs to know beyond the rows.
  var notes: [String] { get }
  /// Whether its Markdown is a whole document, which has the notes in it.
  static var hasNotesInMarkdown: Bool { get }
  /// For people, in a terminal or in Markdown.
  func readable(as format: Format, bold: Bool) -> String
}

extension Presentable {
  package static var hasNotesInMarkdown: Bool { false }
  package var headline: String? { nil }
  package var notes: [String] { [] }
  package func readable(as format: Format, bold: Bool) -> String { data.text(as: format, bold: bold) }

  package func text(as format: Format, bold: Bool = false) -> String {
    format == .json || format == .csv ? data.text(as: format) : readable(as: format, bold: bold)
  }
}
