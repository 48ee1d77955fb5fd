import LaunchModel

/// CSV and TSV. Once a header is found, each row is an event, and no line is console text.
final class TableReader {
  /// A title or `sep=;` may come before the header. A socket's hello is one line more.
  static let lastHeaderLine = 11
  /// A row that is still in quotes after this many lines has a quote missing.
  private static let mostLines = 1000

  /// Reads a line that is a JSON object, as those of the socket protocol are. Returns false if it is none.
  var readObject: (Bytes, _ line: Int) -> Bool = { _, _ in false }
  private(set) var header: TableHeader?
  private let findings: Findings
  private var decoder = EventDecoder()
  /// A row whose quotes are still open.
  private var open: (row: RowSplitter, lines: [[UInt8]], firstLine: Int, bytes: Int)?

  init(findings: Findings) {
    self.findings = findings
  }

  /// Returns false if the line is no header.
  func begin(withHeader line: Bytes, number: Int) -> Bool {
    guard let header = TableHeader(line: line) else { return false }
    self.header = header
    let dropped = header.droppedNames.prefix(ReadingTally.mostOtherKeys).map(findings.options.secrets.redact(text:))
    findings.note(.tableHeader, line: number)
    if !dropped.isEmpty { findings.note(.droppedColumns(dropped), line: number) }
    findings.countIgnored()
    return true
  }

  func read(line: Bytes, number: Int) {
    guard let header else { return }
    if open == nil, line[0] == "{", readObject(line, number) { return }
    var (row, lines, firstLine, bytes) = open.take() ?? (RowSplitter(separator: header.separator), [], number, 0)
    let ending = row.take(line: line)
    bytes += line.count
    if ending == .whole, row.fields.count == header.width {
      // Joined files repeat their header.
      if TableHeader(names: row.fields, separator: header.separator) != nil, begin(withHeader: line, number: number) {
        return
      }
      read(row.fields, isUTF8: line.isUTF8 && lines.allSatisfy { $0.withBytes(\.isUTF8) }, line: firstLine)
      return
    }
    if lines.isEmpty, ending == .whole {
      guard !row.fields.allSatisfy({ $0.allSatisfy(\.isWhitespace) }) else { return findings.countIgnored() }
      guard !begin(withHeader: line, number: number) else { return }
      let reason = "the row has \(row.fields.count.counting("field")), but the header has \(header.width)."
      return reject(line: number, reason: reason + " Put a field in double quotes if it holds the separator.")
    }
    lines.append(Array(line.buffer))
    open = (row, lines, firstLine, bytes)
    if ending != .inQuotes || lines.count > Self.mostLines || bytes > Limit.recordBytes { giveUpOpenRow() }
  }

  /// Returns false if the input ended inside quotes.
  func finish() -> Bool {
    let isWhole = open == nil
    while open != nil { giveUpOpenRow() }
    return isWhole
  }

  /// Only the row's first line is lost. The others may be good rows that a stray quote took in.
  private func giveUpOpenRow() {
    guard let (_, lines, firstLine, _) = open.take() else { return }
    reject(line: firstLine, reason: "the row's quotes don't match. Write a quote inside a quoted field as two quotes.")
    for (offset, line) in lines.enumerated().dropFirst() {
      line.withBytes { read(line: $0, number: firstLine + offset) }
    }
  }

  private func reject(line: Int, reason: String) {
    findings.reject(nil, line: line, reason: reason)
    findings.endRecord(line: line)
  }

  private func read(_ row: [String], isUTF8: Bool, line: Int) {
    var isEmpty = false
    findings.read(.table, line: line) {
      guard isUTF8 else { throw RecordProblem(reason: "the row isn't UTF-8. Save the file as CSV UTF-8.") }
      let decoded = try header?.json(of: row)?.withBytes { try decoder.decode(JSONScanner.parse($0).members) }
      isEmpty = decoded == nil
      guard var decoded, let system = findings.labels([.os: decoded.event.labels.os], line: line) else { return false }
      if system.os != decoded.event.labels.os { decoded.event.labels.os = system.os }
      findings.add(&decoded, line: line)
      return true
    }
    if isEmpty { findings.countIgnored() } else { findings.endRecord(line: line) }
  }
}
