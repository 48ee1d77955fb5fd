import LaunchModel

/// launchdb's own reports, which end up among a CI job's logs. They name routes and callbacks, but describe launches
/// that are stored already, so they are ignored.
final class OwnOutputRecogniser: Recogniser {
  /// For each command, two of its columns.
  private static let marks = [
    ["launches", "p50_ms"], ["base_count", "head_count"], ["points", "before_ms"], ["expectation", "launch_ids"],
    ["launch_id", "offset_ms"], ["launch_id", "activity_type"], ["kind", "callbacks"], ["name", "events"],
    ["status", "unhandled"],
  ]

  private let parseContext: ParseContext

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  /// For JSON and CSV.
  static func isReport(having has: (_ column: String) -> Bool) -> Bool { marks.contains { $0.allSatisfy(has) } }

  static func isReport(_ object: Record) -> Bool {
    isReport { column in column.withBytes { name in object.members.contains { $0.key.raw.equals(name) } } }
  }

  /// The heading of one of `sequences`' lists, or of the events of `show`.
  static func couldMatch(_ line: ConsoleLine) -> Bool {
    guard line.isBare else { return false }
    let text = line.message
    if text.hasPrefix("offset_ms  event") || text.hasPrefix("| offset_ms | event") { return true }
    return ["time)", "times)", "time:", "times:"].contains(where: text.hasSuffix) && text.contains("OS ")
      && text.contains(", seen ")
  }

  func read(_ record: Record) -> Claim {
    guard record.isObject ? Self.isReport(record) : Self.couldMatch(record.line) else { return .none }
    parseContext.note(.ownOutput, line: record.number)
    return record.isObject ? .done : .open
  }

  func readMore(_ record: Record) -> Bool {
    var cursor = Cursor(record.message)
    let isRow = cursor.peek == "|" || (!cursor.take { $0.isDigit || $0.isOne(of: ".-") }.isEmpty && cursor.peek == " ")
    guard record.line.isBare, isRow else { return false }
    parseContext.countIgnored()
    return true
  }
}
