import LaunchFormats
import LaunchModel
import LaunchText

/// CSV and TSV. Once a header is found, each row is an event.
///
/// An app may print a line that reads like a header. So a header counts only once a matching row follows it, and
/// console text after it is still console text.
final class TableReader {
  /// A title or `sep=;` may come before the header. A socket's hello is one line more.
  static let lastHeaderLine = 11
  /// A row that is still in quotes after this many lines has a quote missing.
  private static let mostLines = 1000

  /// Is given the lines that a stray quote took in, and that turn out to be no rows.
  var readText: (Bytes, _ line: Int) -> Void = { _, _ in }
  private(set) var header: TableHeader?
  private let parseContext: ParseContext
  private lazy var decoder = RowDecoder(findsFormerEvents: parseContext.options.findsFormerIdentities)
  /// A row whose quotes are still open.
  private var open: (row: RowSplitter, lines: [[UInt8]], firstLine: Int, bytes: Int)?
  /// Until a row bears the header out: its line, and what would be wrong with the lines since.
  private var doubt: (headerLine: Int, faults: [(line: Int, reason: String)])?
  /// The last line, if it may be the header of a table that isn't understood.
  private var stranger: (row: RowSplitter, line: Int)?
  private var unread: (columns: [String], line: Int)?

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  /// Returns false if the line is no header.
  func begin(withHeader line: Bytes, number: Int) -> Bool {
    guard let header = TableHeader(line: line, named: parseContext.options.columns), ConsoleLine(parsing: line).isBare
    else {
      if self.header == nil { noteStranger(line, number: number) }
      return false
    }
    if doubt != nil { dropHeader() }
    self.header = header
    doubt = (number, [])
    unread = nil
    parseContext.beginTable()
    parseContext.countIgnored()
    return true
  }

  /// Returns false, having done nothing with it, if the line is no row.
  func read(line: Bytes, number: Int) -> Bool {
    guard let header else { return false }
    if open == nil || doubt != nil, isConsoleText(line, under: header) {
      if doubt != nil {
        giveUpOpenRow()
        dropHeader()
      }
      return false
    }
    if open == nil, line.trimmed[0] == "{" || (doubt != nil && line.trimmed[0] == "[") { return false }
    var (row, lines, firstLine, bytes) = open.take() ?? (RowSplitter(separator: header.separator), [], number, 0)
    let ending = row.take(line: line)
    bytes += line.count
    if ending == .whole, row.fields.count == header.width {
      // Joined files repeat their header.
      let isHeader =
        TableHeader(names: row.fields, separator: header.separator, named: parseContext.options.columns) != nil
      if isHeader, !decoder.isMeasurement(row.fields, under: header), begin(withHeader: line, number: number) {
        return true
      }
      read(row.fields, isUTF8: line.isUTF8 && lines.allSatisfy { $0.withBytes(\.isUTF8) }, line: firstLine)
    } else if !lines.isEmpty || ending != .whole {
      lines.append(Array(line.buffer))
      open = (row, lines, firstLine, bytes)
      if ending != .inQuotes || lines.count > Self.mostLines || bytes > Limit.recordBytes { giveUpOpenRow() }
    } else if row.fields.allSatisfy({ $0.allSatisfy(\.isWhitespace) }) || line.hasPrefix("```") {
      parseContext.countIgnored()
    } else if Self.isRecognised(ConsoleLine(parsing: line)) {
      return false
    } else if !begin(withHeader: line, number: number) {
      let reason = "the row has \(row.fields.count.counting("field")), but the header has \(header.width)."
      reject(line: number, reason: reason + " Put a field in double quotes if it holds the separator.")
    }
    return true
  }

  /// Returns false if the input ended inside quotes.
  func finish() -> Bool {
    let isWhole = open == nil
    while open != nil { giveUpOpenRow() }
    if let unread, !parseContext.hasFoundAnything {
      parseContext.note(.unreadTable(columns: unread.columns), line: unread.line)
    }
    return isWhole
  }

  /// Ends the doubt about a header. With nothing else in the input, it was one, and its rows are bad.
  func settle() {
    if doubt != nil, parseContext.hasFoundAnything { dropHeader() } else { confirmHeader() }
  }

  private func isConsoleText(_ text: Bytes, under header: TableHeader) -> Bool {
    // After the first row, it takes a process's name and pid to tell.
    guard doubt != nil || text.firstIndex(of: "[") != nil else { return false }
    let line = ConsoleLine(parsing: text)
    if line.hasPrefix { return line.pid != nil || doubt != nil }
    let mayNameCallbacks = [EventField.name, .measure, .detail].contains { header.columns.contains(.field($0)) }
    let isRow = mayNameCallbacks && text.buffer.count { $0 == header.separator } >= header.width - 1
    guard doubt != nil, !isRow, Self.isRecognised(line) else { return false }
    var row = RowSplitter(separator: header.separator)
    return row.take(line: text) != .whole || !decoder.isMeasurement(row.fields, under: header)
  }

  private static func isRecognised(_ line: ConsoleLine) -> Bool {
    var line = line
    line.tidyMessage()
    return Recognisers.ofText.contains { $0.couldMatch(line) }
  }

  private func confirmHeader() {
    guard let header, let (line, faults) = doubt.take() else { return }
    parseContext.note(.tableHeader, line: line)
    let dropped = shown(header.droppedNames)
    if !dropped.isEmpty, !header.isOwnReport { parseContext.note(.droppedColumns(dropped), line: line) }
    if !header.absentNames.isEmpty { parseContext.note(.absentColumns(header.absentNames), line: line) }
    for fault in faults { reject(line: fault.line, reason: fault.reason) }
  }

  private func dropHeader() {
    for fault in doubt.take()?.faults ?? [] { parseContext.endRecord(line: fault.line) }
    header = nil
  }

  private func shown(_ names: [String]) -> [String] {
    names.prefix(FirstNames.most).map { String(parseContext.options.secrets.redact(text: $0).prefix(100)) }
  }

  /// Names, and under them as many cells with a number among them, are a table.
  private func noteStranger(_ line: Bytes, number: Int) {
    func hasNumber(_ row: RowSplitter) -> Bool {
      row.fields.contains {
        $0.withBytes { $0.trimmed[0].isDigit && $0.trimmed.buffer.allSatisfy { $0.isDigit || $0.isOne(of: ".,") } }
      }
    }
    let rows = TableHeader.rows(in: line).filter { $0.fields.count > 1 }
    if unread == nil, let (names, place) = stranger,
      rows.contains(where: { $0.separator == names.separator && $0.fields.count == names.fields.count && hasNumber($0) }
      )
    {
      unread = (shown(names.fields), place)
    }
    stranger = rows.first.flatMap { hasNumber($0) || line.trimmed[0] == "{" ? nil : ($0, number) }
  }

  /// Only the row's first line is lost. The others may be good rows that a stray quote took in.
  private func giveUpOpenRow() {
    guard let (_, lines, firstLine, _) = open.take() else { return }
    reject(line: firstLine, reason: "the row's quotes don't match. Write a quote inside a quoted field as two quotes.")
    for (offset, line) in lines.enumerated().dropFirst() {
      line.withBytes { if !read(line: $0, number: firstLine + offset) { readText($0, firstLine + offset) } }
    }
  }

  private func reject(line: Int, reason: String) {
    guard doubt == nil else {
      doubt?.faults.append((line, reason))
      if doubt?.faults.count ?? 0 >= Self.mostLines { settle() }
      return
    }
    parseContext.reject(nil, line: line, reason: reason)
    parseContext.endRecord(line: line)
  }

  private func read(_ row: [String], isUTF8: Bool, line: Int) {
    guard let header else { return }
    guard !header.isOwnReport else {
      confirmHeader()
      parseContext.note(.ownOutput, line: line)
      return parseContext.endRecord(line: line)
    }
    guard isUTF8 else { return reject(line: line, reason: "the row isn't UTF-8. Save the file as CSV UTF-8.") }
    let events: [DecodedEvent]
    do {
      events = try decoder.events(in: row, under: header)
    } catch {
      return reject(line: line, reason: (error as? RecordProblem)?.reason ?? "\(error)")
    }
    guard let first = events.first else { return parseContext.countIgnored() }
    confirmHeader()
    if let system = parseContext.labels([.os: first.event.labels.os], line: line) {
      parseContext.note(.format(.table), line: line)
      for var decoded in events {
        decoded.setOS(to: system.os)
        parseContext.add(&decoded, line: line)
      }
    }
    parseContext.endRecord(line: line)
  }
}

extension DecodedEvent {
  fileprivate mutating func setOS(to name: String?) {
    guard name != event.labels.os else { return }
    event.labels.os = name
    guard case .row(let others, var formerly?) = distinction else { return }
    formerly.event.labels.os = name
    distinction = .row(others: others, formerly: formerly)
  }
}
