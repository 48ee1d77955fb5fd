import LaunchModel

/// launchdb's own JSON events, as records of their own or as the whole message of a console line.
final class EventRecogniser: Recogniser {
  private let findings: Findings
  @exclusivity(unchecked) private var decoder = EventDecoder()
  private var held: DecodedEvent?

  init(findings: Findings) {
    self.findings = findings
  }

  func read(_ record: Record) -> Claim {
    if case .broken(let error) = record.content {
      guard error.problem == .tooDeep || EventDecoder.isAttempted(in: record.message) else { return .none }
      findings.reject(record.message, line: record.number, reason: Self.reason(for: error, in: record.line))
      return .done
    }
    do throws(EventDecoder.Problem) {
      guard var decoded = try decoder.decode(record.members) else { return .none }
      guard record.message.isUTF8 else {
        throw EventDecoder.Problem(reason: "the line isn't UTF-8. Convert the file, with iconv for example.")
      }
      if !decoded.otherKeys.isEmpty { findings.note(otherKeys: decoded.otherKeys) }
      guard record.line.isBare else {
        findings.add(decoded, loggedAt: record.origin)
        return .done
      }
      guard decoded.time != nil, decoded.event.process != nil || decoded.event.internedAttributes.value.type == .launch
      else {
        held = decoded
        return .open
      }
      findings.add(&decoded, line: record.number)
    } catch {
      findings.reject(record.message, line: record.number, reason: error.reason)
    }
    return .done
  }

  func close(at origin: Origin) {
    if let decoded = held.take() { findings.add(decoded, loggedAt: origin) }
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
