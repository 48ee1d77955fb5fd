import LaunchFormats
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
    guard record.isObject, var decoded = try? decoder.decode(record.members), record.message.isUTF8 else {
      return .none
    }
    if !decoded.otherKeys.isEmpty {
      guard !OwnOutputRecogniser.isReport(record) else { return .none }
      findings.note(otherKeys: decoded.otherKeys)
    }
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
    return .done
  }

  func close(at origin: Origin) {
    if let decoded = held.take() { findings.add(decoded, loggedAt: origin) }
  }
}
