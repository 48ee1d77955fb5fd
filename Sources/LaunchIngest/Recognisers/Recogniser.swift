import LaunchModel

/// A parser for one kind of input. It reports what it finds to the `ParseContext`. A record that gives nothing is counted
/// as ignored.
protocol Recogniser: AnyObject {
  init(parseContext: ParseContext)

  /// Whether `read` might claim a line of text. It is asked on any thread, and a line that no recogniser could match is
  /// only counted. Messages that look like JSON are always read, so a recogniser of those needn't answer.
  static func couldMatch(_ line: ConsoleLine) -> Bool
  /// Whether a line that it could match is never part of the record before it.
  static var isUnmistakable: Bool { get }
  /// Whether an object that can't be read whole is only a wrapper around this recogniser's records, which can then be
  /// read one by one. `head` is its text before one of its lists of objects, and `list` what there is of that.
  static func isWrapper(head: Bytes, list: Bytes) -> Bool
  func read(_ record: Record) -> Claim

  /// Offers the next line to an open record. Returns true if that is part of it.
  func readMore(_ record: Record) -> Bool
  /// Ends an open record. Only now is its origin sure, since Xcode prints the time and process after the message.
  func close(at origin: Origin)
  /// The input has ended. Returns false if it ended in the middle of something, so that more of it could change what
  /// was found.
  func finish() -> Bool
}

enum Claim {
  case none
  case done
  /// The lines that follow may belong to it.
  case open
}

extension Recogniser {
  static func couldMatch(_ line: ConsoleLine) -> Bool { false }
  static var isUnmistakable: Bool { true }
  static func isWrapper(head: Bytes, list: Bytes) -> Bool { false }
  func readMore(_ record: Record) -> Bool { false }
  func close(at origin: Origin) {}
  func finish() -> Bool { true }
}

/// Every kind of input but tables, which `TableReader` takes before they are records. In each list, the first to claim
/// a record has it.
enum Recognisers {
  nonisolated(unsafe) static let ofJSON: [any Recogniser.Type] = [
    EventRecogniser.self,
    SegmentRecogniser.self,
    SentryRecogniser.self,
    XCResultRecogniser.self,
    MetricKitRecogniser.self,
    OwnOutputRecogniser.self,
    FaultyEventRecogniser.self,
  ]

  nonisolated(unsafe) static let ofText: [any Recogniser.Type] = [
    SystemLineRecogniser.self,
    XCTestRecogniser.self,
    DiagnosticRecogniser.self,
    OwnOutputRecogniser.self,
    CallbackRecogniser.self,
    OSVersionRecogniser.self,
    NearMissRecogniser.self,
  ]
}
