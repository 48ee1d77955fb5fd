import LaunchFormats
import LaunchModel

/// The callbacks that an app prints, with their arguments, which may run over several lines.
final class CallbackRecogniser: Recogniser {
  static let isUnmistakable = false
  private let parseContext: ParseContext
  private var held: PrintedCallback?
  private var hasTimeLikePrefix = false
  private var endedInBrackets = false

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  static func couldMatch(_ line: ConsoleLine) -> Bool {
    !line.isFromSystem && PrintedCallback(message: line.message) != nil
  }

  func read(_ record: Record) -> Claim {
    guard !record.isFromSystem, let printed = PrintedCallback(message: record.message) else { return .none }
    held = printed
    hasTimeLikePrefix = record.line.time == nil && LoggerLayout.looksLikeTime(record.message.prefix(printed.nameOffset))
    return .open
  }

  func readMore(_ record: Record) -> Bool {
    guard record.line.isBare, held?.isContinued(by: record.message) == true else { return false }
    // `appState: active` on the next line is this callback's state, and no change of state.
    if !record.isFromSystem, held?.isState(record.message) != true,
      let next = PrintedCallback(message: record.message), next.callback != .launchOptions
    {
      return false
    }
    held?.append(record.message)
    return true
  }

  func close(at origin: Origin) {
    guard let printed = held.take(), !origin.isFromSystem else { return }
    endedInBrackets = printed.hasOpenBrackets
    if hasTimeLikePrefix, origin.time == nil { parseContext.note(.unreadTime, line: origin.line) }
    var decoded = DecodedEvent(event: printed.event)
    decoded.isPrinted = true
    parseContext.add(decoded, loggedAt: origin)
  }

  func finish() -> Bool { !endedInBrackets }
}
