import LaunchModel

/// A compiler's diagnostic and the source that it quotes, which may name any callback and reports none.
final class DiagnosticRecogniser: Recogniser {
  private let parseContext: ParseContext
  private var quotedLines = 0

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  /// `/src/Linker.m:41:48: warning: ...`
  static func couldMatch(_ line: ConsoleLine) -> Bool {
    guard !line.hasPrefix else { return false }
    var cursor = Cursor(line.message)
    return cursor.take(through: ":") != nil && cursor.number(digits: 1...7) != nil && cursor.skip(":")
      && cursor.number(digits: 1...5) != nil
      && (cursor.skip(text: ": warning:") || cursor.skip(text: ": error:") || cursor.skip(text: ": note:"))
  }

  func read(_ record: Record) -> Claim {
    quotedLines = 0
    return Self.couldMatch(record.line) ? .open : .none
  }

  /// Clang quotes one line as it stands, and indents its marks. Swift numbers its lines: `41 | ...`.
  func readMore(_ record: Record) -> Bool {
    var margin = Cursor(record.message)
    margin.take { $0.isDigit || $0 == " " }
    let looksLikeCode = record.message.last.isOne(of: ";{}")
    guard record.isIndented || margin.peek.isOne(of: "|^") || (quotedLines == 0 && looksLikeCode) else { return false }
    quotedLines += 1
    parseContext.countIgnored()
    return true
  }
}
