import LaunchFormats
import LaunchModel

/// The first row of CSV or TSV, which says what each column is.
struct TableHeader {
  let separator: Unicode.Scalar
  let names: [String]
  private(set) var columns: [TableColumn]
  /// The columns that have the names of fields. Format 2 read no others, and no table without enough of those.
  let fieldColumns: [TableColumn]?
  /// The headers that `--column` names and this table doesn't have.
  let absentNames: [String]
  /// Whether launchdb wrote the table, of launches that it has already.
  let isOwnReport: Bool

  /// Nil unless the line names enough of our fields, or a launch's time, to be a header.
  init?(line: Bytes, named: NamedColumns) {
    let headers = Self.rows(in: line).lazy.compactMap {
      TableHeader(names: $0.fields, separator: $0.separator, named: named)
    }
    guard let header = headers.first else { return nil }
    self = header
  }

  /// The line as each separator splits it, in the order in which to try them.
  static func rows(in line: Bytes) -> [RowSplitter] {
    let rows = ["\t", ",", ";"].compactMap { (separator: Unicode.Scalar) -> RowSplitter? in
      var row = RowSplitter(separator: separator)
      return row.take(line: line) == .whole ? row : nil
    }
    return rows.filter { $0.fields.count > 1 } + rows.filter { $0.fields.count == 1 }.dropFirst().prefix(1)
  }

  init?(names written: [String], separator: Unicode.Scalar, named: NamedColumns) {
    let names = written.map { $0.withBytes(\.trimmed.string) }
    let fields = Self.fields(named: names)
    func has(_ field: EventField) -> Bool { fields.contains(.field(field)) }
    let known = fields.count { $0.isDuration || $0.isField }
    let hasFields = names.count >= 2 && (has(.startState) || (has(.route) && known >= 2) || (has(.type) && has(.name)))
    let (said, absent) = named.match(names)
    let isSaid = absent.isEmpty && said.contains { $0 != nil }
    guard
      hasFields || isSaid || names.contains(where: TableColumn.isLaunchTime)
        || OwnOutputRecogniser.isReport(having: names.contains)
    else { return nil }
    self.separator = separator
    self.names = names
    fieldColumns = hasFields ? fields : nil
    absentNames = absent
    isOwnReport = OwnOutputRecogniser.isReport(having: names.contains)
    columns = zip(said, fields).map { own, usual in
      own ?? (said.contains { $0 == usual || ($0?.isDuration == true && usual.isDuration) } ? .dropped : usual)
    }
    addLooselyNamedColumns()
  }

  /// Of two columns for one field, that with the field's own name is read, or else the first.
  private static func fields(named names: [String]) -> [TableColumn] {
    let columns = names.map(TableColumn.init(fieldNamed:))
    return columns.enumerated().map { index, column in
      guard let column else { return .dropped }
      guard case .field(let field) = column.isDuration ? .field(.duration) : column else { return column }
      return index == names.firstIndex { Keyword($0) == Keyword(field.name) } ?? columns.firstIndex(of: column)
        ? column : .dropped
    }
  }

  /// Durations that differ only by a number are repeats of one measurement. Any others may time something else.
  private mutating func addLooselyNamedColumns() {
    let hasDuration = columns.contains(where: \.isDuration)
    let loose = names.indices.map { columns[$0] == .dropped ? TableColumn(looselyNamed: names[$0]) : nil }
    let durations = names.indices.filter { loose[$0]?.isDuration == true }
    let first = durations.first { TableColumn.isLaunchTime(names[$0]) } ?? durations.first
    for index in durations
    where !hasDuration && TableColumn.words(of: names[index]) == TableColumn.words(of: names[first ?? 0]) {
      columns[index] = loose[index] ?? .dropped
    }
    if let date = loose.firstIndex(of: .date) { columns[date] = .date }
  }

  var width: Int { columns.count }

  /// The names of the columns that no event gets.
  var droppedNames: [String] {
    zip(names, columns).compactMap { name, column in
      switch column {
      case .dropped: name.isEmpty ? nil : name
      case .field(let field): columns.contains(.field(.type)) || field.belongs(to: .launch) ? nil : field.name
      case .property, .duration, .date: nil
      }
    }
  }
}

extension TableColumn {
  fileprivate var isField: Bool { if case .field = self { true } else { false } }
}
