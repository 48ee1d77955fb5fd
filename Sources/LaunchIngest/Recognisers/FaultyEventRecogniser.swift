import LaunchFormats
import LaunchModel

/// Rejects what was meant as one of launchdb's events, once no other format has claimed it.
final class FaultyEventRecogniser: Recogniser {
  private let parseContext: ParseContext
  private var decoder = EventDecoder()

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  func read(_ record: Record) -> Claim {
    guard let fault = fault(of: record) else { return .none }
    parseContext.reject(record.message, line: record.number, reason: fault)
    return .done
  }

  private func fault(of record: Record) -> String? {
    if case .broken(let error) = record.content {
      let isAttempted = error.problem == .tooDeep || EventDecoder.isAttempted(in: record.message)
      return isAttempted ? Self.reason(for: error, in: record.line) : nil
    }
    do {
      return try decoder.decode(record.members) == nil ? nil : RecordProblem.notUTF8.reason
    } catch {
      return error.reason
    }
  }

  private static func reason(for error: JSONError, in line: ConsoleLine) -> String {
    if line.message[0] == "\"" {
      return "this is part of a JSON object that is broken or cut off. Check the lines around it."
    }
    guard error.problem == .cutOff || line.message.hasSuffix("<…>"), line.hasPrefix else {
      return "\(error). Write each event as one valid JSON object."
    }
    return "the JSON is cut off. The system log cuts messages near 1,024 bytes: log less, or use stdout or the socket."
  }
}
