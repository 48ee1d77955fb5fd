import LaunchFormats
import LaunchModel

/// launchdb's own JSON events, as records of their own or as the whole message of a console line.
final class EventRecogniser: Recogniser {
  private let parseContext: ParseContext
  @exclusivity(unchecked) private var decoder = EventDecoder()
  private var held: DecodedEvent?

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  func read(_ record: Record) -> Claim {
    guard record.isObject, var decoded = try? decoder.decode(record.members), record.message.isUTF8 else {
      return .none
    }
    if !decoded.otherKeys.isEmpty {
      guard !OwnOutputRecogniser.isReport(record) else { return .none }
      parseContext.note(otherKeys: decoded.otherKeys)
    }
    if let name = decoded.unknownCallback { parseContext.note(unknownCallback: name) }
    guard record.line.isBare else {
      parseContext.add(decoded, loggedAt: record.origin)
      return .done
    }
    guard decoded.time != nil, decoded.event.process != nil || decoded.event.internedAttributes.value.type == .launch
    else {
      held = decoded
      return .open
    }
    parseContext.add(&decoded, line: record.number)
    return .done
  }

  func close(at origin: Origin) {
    if let decoded = held.take() { parseContext.add(decoded, loggedAt: origin) }
  }
}

extension DecodedEvent {
  /// The name of a lifecycle event that shows neither a callback nor a route: the app's own, or a misspelling.
  @inline(__always) fileprivate var unknownCallback: String? {
    guard event.internedAttributes.value.type == .lifecycle, event.internedAttributes.value.callback == nil else {
      return nil
    }
    return event.mayShowRoute || event.attributes.isReady || isExported ? nil : event.attributes.ownName
  }
}
