import LaunchFormats
import LaunchModel

/// Notes an event with other text before it, which is ignored, but which its author will have expected to count.
final class NearMissRecogniser: Recogniser {
  static let isUnmistakable = false
  private let findings: Findings

  init(findings: Findings) {
    self.findings = findings
  }

  static func couldMatch(_ line: ConsoleLine) -> Bool {
    guard line.message.last == "}", let brace = line.message.firstIndex(ofText: "{\"") else { return false }
    let object = line.message.dropFirst(brace)
    return object.contains("\"type\"") && EventDecoder.isAttempted(in: object)
  }

  func read(_ record: Record) -> Claim {
    guard Self.couldMatch(record.line) else { return .none }
    findings.note(.eventAfterText, line: record.number)
    return .done
  }
}
