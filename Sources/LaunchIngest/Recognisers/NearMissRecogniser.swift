import LaunchFormats
import LaunchModel

/// Notices a JSON event that has other text before it on its line. It is ignored, and the summary explains why.
final class NearMissRecogniser: Recogniser {
  static let isUnmistakable = false
  private let parseContext: ParseContext

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  static func couldMatch(_ line: ConsoleLine) -> Bool {
    guard line.message.last == "}", let brace = line.message.firstIndex(ofText: "{\"") else { return false }
    let object = line.message.dropFirst(brace)
    return object.contains("\"type\"") && EventDecoder.isAttempted(in: object)
  }

  func read(_ record: Record) -> Claim {
    guard Self.couldMatch(record.line) else { return .none }
    parseContext.note(.eventAfterText, line: record.number)
    return .done
  }
}
