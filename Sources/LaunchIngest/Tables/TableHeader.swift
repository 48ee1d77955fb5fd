import LaunchModel

/// The first row of CSV or TSV, which says what each column is.
struct TableHeader {
  private enum Column: Equatable {
    case field(EventField)
    case property(String)
    case dropped(String)
  }

  private static let fields = KeywordTable(
    EventField.allCases.filter { $0 != .launchdb }.map { ($0.name, $0) } + EventField.aliases)

  let separator: Unicode.Scalar
  private let columns: [Column]

  /// Nil unless the line names enough of our fields to be a header.
  init?(line: Bytes) {
    let headers = ["\t", ",", ";"].lazy.compactMap { (separator: Unicode.Scalar) -> TableHeader? in
      var row = RowSplitter(separator: separator)
      return row.take(line: line) == .whole ? TableHeader(names: row.fields, separator: separator) : nil
    }
    guard let header = headers.first else { return nil }
    self = header
  }

  init?(names: [String], separator: Unicode.Scalar) {
    let fields = names.map { Self.fields[$0] ?? Self.fields[$0.prefix(40).filter { !"()[]（）".contains($0) }] }
    let known = Set(fields.compactMap { $0 })
    guard names.count >= 2,
      known.contains(.startState) || (known.contains(.route) && known.count >= 2)
        || known.isSuperset(of: [.type, .name])
    else { return nil }
    self.separator = separator
    columns = zip(names, fields).enumerated().map { index, column in
      let (name, field) = (column.0.withBytes(\.trimmed.string), column.1)
      if let field {
        // Of two columns for one field, that with the field's own name is read, or else the first.
        let own = names.firstIndex { Keyword($0) == Keyword(field.name) } ?? fields.firstIndex(of: field)
        return index == own ? .field(field) : .dropped(name)
      }
      return name.lowercased().hasPrefix("property.") ? .property(String(name.dropFirst(9))) : .dropped(name)
    }
  }

  var width: Int { columns.count }

  /// The names of the columns that no event gets.
  var droppedNames: [String] {
    columns.compactMap { column in
      switch column {
      case .dropped(let name): name.isEmpty ? nil : name
      case .field(let field): columns.contains(.field(.type)) || field.belongs(to: .launch) ? nil : field.name
      case .property: nil
      }
    }
  }

  /// The row as one of our JSON events, or nil if it is empty.
  func json(of row: [String]) throws(RecordProblem) -> String? {
    let cells = zip(columns, row).filter { _, text in
      text.withBytes { !$0.trimmed.isEmpty && !$0.trimmed.equals("NULL") && !$0.trimmed.equals("\\N") }
    }
    guard !cells.isEmpty else { return nil }
    let written = cells.first { $0.0 == .field(.type) }?.1 ?? "launch"
    guard let type = EventType.spellings[written] else {
      throw RecordProblem(reason: "the type is \(written.quoted). Use launch, lifecycle or track.")
    }
    var (event, properties) = (JSONObjectWriter { $0.add("type", type.rawValue) }, JSONObjectWriter())
    for (column, text) in cells {
      switch column {
      case .field(.properties): try Self.add(object: text, to: &properties)
      case .field(let field) where field != .type && field.belongs(to: type):
        event.add(field.name, try value(text, of: field))
      case .property(let name): properties.add(name, text)
      case .field, .dropped: break
      }
    }
    event.add(EventField.properties.name, json: properties.isEmpty ? nil : properties.text)
    return event.text
  }

  private static func add(object json: String, to properties: inout JSONObjectWriter) throws(RecordProblem) {
    let members = json.withBytes { text in
      (try? JSONScanner.parse(text)).flatMap {
        $0.kind == .object ? $0.members.map { ($0.key.text, $0.value.minified { $0 }) } : nil
      }
    }
    guard let members else { throw RecordProblem(reason: "the properties column must hold a JSON object, or nothing.") }
    for (key, value) in members { properties.add(key, json: value) }
  }

  /// Undoes what a spreadsheet does to numbers, and refuses what it makes ambiguous.
  private func value(_ text: String, of field: EventField) throws(RecordProblem) -> String {
    if field == .ts, text.prefix(3).contains(where: "/.".contains),
      text.contains(where: "/ ".contains) || text.count == 10
    {
      throw RecordProblem(
        reason: "the date \(text.quoted) is ambiguous: the day or the month may come first. Format the column as "
          + "yyyy-mm-dd hh:mm:ss, and save it again.")
    }
    guard separator == ";", field == .duration || field == .osVersion else { return text }
    let afterPoint = text.withBytes { $0.trimmed.after(".")?.string }
    if field == .duration, let afterPoint, afterPoint.prefix(while: \.isNumber).count == 3 {
      throw RecordProblem(
        reason: "the duration \(text.quoted) is ambiguous: with semicolons, a point may mark thousands or a fraction. "
          + "Write it like 1250 or 1,25.")
    }
    return String(text.map { $0 == "," ? "." : $0 })
  }
}
