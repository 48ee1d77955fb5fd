import LaunchFormats
import LaunchModel
import LaunchText

/// Makes events of a table's rows.
struct RowDecoder {
  private typealias Cell = (name: String, column: TableColumn, text: String)

  private var decoder = EventDecoder()
  private let findsFormerEvents: Bool

  init(findsFormerEvents: Bool) {
    self.findsFormerEvents = findsFormerEvents
  }

  /// One event, or one for each duration. None for an empty row, or one that only gives the units.
  mutating func events(in row: [String], under header: TableHeader) throws -> [DecodedEvent] {
    let cells = Self.cells(of: row, names: header.names, columns: header.columns)
    guard !cells.allSatisfy({ TableColumn.isUnit($0.text) }) else { return [] }
    let time = try Self.time(in: cells)
    let others = cells.filter { $0.column == .dropped }.map(Self.fingerprint).reduce(0, &+)
    let durations = cells.filter(\.column.isDuration)
    let isSingle = header.columns.count(where: \.isDuration) <= 1
    let eachEvent: [Cell?] = durations.isEmpty ? [nil] : durations
    return try eachEvent.enumerated().compactMap { number, duration in
      guard let event = try event(of: cells, lasting: duration, separator: header.separator) else { return nil }
      var decoded = DecodedEvent(event: event, time: time)
      let formerly =
        findsFormerEvents && number == 0 ? formerEvent(in: row, under: header, now: isSingle ? event : nil) : nil
      decoded.distinction = .row(others: others &+ (isSingle ? 0 : Int64(number + 1)), formerly: formerly)
      return decoded
    }
  }

  /// Whether the row has a time or a duration where the header says. It is then a row, whatever its other cells say.
  mutating func isMeasurement(_ row: [String], under header: TableHeader) -> Bool {
    guard row.count == header.width, let first = try? events(in: row, under: header).first else { return false }
    return first.event.durationMilliseconds != nil || (first.time != nil && header.width > 1)
  }

  /// What format 2 stored for the row.
  private mutating func formerEvent(in row: [String], under header: TableHeader, now: Event?) -> (
    event: Event, time: WrittenTime?
  )? {
    guard let columns = header.fieldColumns else { return nil }
    let cells = Self.cells(of: row, names: header.names, columns: columns)
    let isAsNow = zip(columns, header.columns).allSatisfy { $0 == $1 || $1 == .date }
    let event =
      (isAsNow ? now : nil)
      ?? (try? event(of: cells, lasting: cells.first(where: \.column.isDuration), separator: header.separator))
    return event.map { ($0, cells.first { $0.column == .field(.ts) }?.text.withBytes { WrittenTime($0.trimmed) }) }
  }

  private static func cells(of row: [String], names: [String], columns: [TableColumn]) -> [Cell] {
    row.indices.map { (names[$0], columns[$0], row[$0]) }.filter { cell in
      cell.text.withBytes { !$0.trimmed.isEmpty && !$0.trimmed.equals("NULL") && !$0.trimmed.equals("\\N") }
    }
  }

  private static func fingerprint(of cell: Cell) -> Int64 {
    Fingerprint {
      $0.add(cell.name.lowercased())
      $0.add(cell.text.withBytes(\.trimmed.string))
    }.value
  }

  private static func time(in cells: [Cell]) throws(RecordProblem) -> WrittenTime? {
    let texts = [TableColumn.date, .field(.ts)].compactMap { column in
      cells.first { $0.column == column }?.text.withBytes(\.trimmed.string)
    }
    guard let last = texts.last else { return nil }
    guard let time = WrittenTime(cell: last) ?? WrittenTime(cell: texts.joined(separator: " ")) else {
      throw RecordProblem(
        reason: "\(last.quoted) isn't a date. Format the column as yyyy-mm-dd hh:mm:ss, and save it again.")
    }
    return time
  }

  /// By way of our JSON, so that a cell may say all that a key may.
  private mutating func event(of cells: [Cell], lasting duration: Cell?, separator: Unicode.Scalar) throws -> Event? {
    let written = cells.first { $0.column == .field(.type) }?.text ?? "launch"
    guard let type = EventType.spellings[written] else {
      throw RecordProblem(reason: "the type is \(written.quoted). Use launch, lifecycle or track.")
    }
    var object = JSONObjectWriter { $0.add("type", type.rawValue) }
    var properties = JSONObjectWriter()
    for (_, column, text) in cells {
      switch column {
      case .field(.properties): try Self.add(object: text, to: &properties)
      case .field(.osVersion) where separator == ";": object.add(EventField.osVersion.name, text.withDecimalPoint)
      case .field(let field) where field != .type && field != .ts && field.belongs(to: type):
        object.add(field.name, text)
      case .property(let name): properties.add(name, text)
      case .field, .duration, .date, .dropped: break
      }
    }
    if type == .launch, let duration, case .duration(let scale, let isCold) = duration.column {
      object.add(
        EventField.duration.name, try DurationCell.milliseconds(duration.text, scale: scale, separator: separator))
      if isCold, !cells.contains(where: { $0.column == .field(.startState) }) {
        object.add(EventField.startState.name, "cold")
      }
    }
    object.add(EventField.properties.name, json: properties.isEmpty ? nil : properties.text)
    return try object.text.withBytes { try decoder.decode(JSONScanner.parse($0).members) }?.event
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

}

extension String {
  fileprivate var withDecimalPoint: String { String(map { $0 == "," ? "." : $0 }) }
}
