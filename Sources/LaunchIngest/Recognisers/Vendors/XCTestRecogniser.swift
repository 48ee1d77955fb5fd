import LaunchFormats
import LaunchModel
import LaunchText

/// The lines of `xcodebuild test`. Each value of a launch metric is one launch:
/// `Test Case '-[UI.Perf testLaunch]' measured [Duration (AppLaunch), s] average: 0.9, values: [0.95, 0.901], ...`
final class XCTestRecogniser: Recogniser {
  /// Far more iterations than any test runs. It bounds what one line can become.
  static let mostValues = 10_000

  private let parseContext: ParseContext
  private var testStart: WrittenTime?

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  static func couldMatch(_ line: ConsoleLine) -> Bool {
    guard !line.hasApplesSubsystem else { return false }
    return line.message.contains("Duration (") || (!line.hasPrefix && startTime(in: line.message) != nil)
  }

  func read(_ record: Record) -> Claim {
    guard Self.couldMatch(record.line) else { return .none }
    let message = record.message
    if let time = Self.startTime(in: message) {
      testStart = time
      parseContext.dateLines(from: time)
      return .done
    }
    guard var cursor = message.after("Duration (").map({ Cursor($0) }), let name = cursor.take(through: ")"),
      let measure = Self.measure(named: name.string, id: message.after("performanceMetricID:")?.prefix(99).string)
    else { return .none }
    guard cursor.skip(text: ", s]"), var list = cursor.rest.after("values: [").map({ Cursor($0) }),
      let values = list.take(through: "]")
    else {
      if message.contains(" measured (") { parseContext.note(.averageOnly, line: record.number) }
      return .done
    }
    guard values.buffer.count(where: { $0 == "," }) < Self.mostValues else {
      let reason = "the line has over \(Self.mostValues.grouped) measurements, which XCTest never writes. Split it."
      parseContext.reject(nil, line: record.number, reason: reason)
      return .done
    }
    parseContext.note(.format(.xctest), line: record.number)
    var run = Fingerprint()
    for text in [Self.testName(in: message), measure, values.string] { run.add(text) }
    for (number, text) in values.string.split(separator: ",").enumerated() {
      guard let seconds = String(text).withBytes({ Double(plain: $0.trimmed) }),
        let launch = Self.launch(lasting: seconds, measure: measure)
      else { continue }
      var decoded = DecodedEvent(event: launch, time: record.line.time)
      decoded.lateDetail = Self.testName(in: message)
      if decoded.time == nil, var time = testStart {
        // A microsecond each keeps them in their order.
        time.clock += Int64(number + 1)
        decoded.time = time
        decoded.distinction = .measurement(run.value &+ Int64(number))
      }
      parseContext.add(fromSimulator: &decoded, line: record.number)
    }
    return .done
  }

  /// Nil unless the metric times a launch. An app's own signpost may well be called `AppLaunchToFeed`.
  static func measure(named name: String, id: String?) -> String? {
    switch name {
    case "AppLaunch", "ApplicationLaunch": return "xctest"
    case "ApplicationFirstFramePresentationResponsive": return "xctest_responsive"
    default:
      let prefix = "com.apple.dt.XCTMetric_ApplicationLaunch-"
      guard let id, id.hasPrefix(prefix) else { return nil }
      // Some versions of xcresulttool name the metric only in its id.
      if name == "Duration" {
        return measure(named: String(id.dropFirst(prefix.count).prefix { $0 != "." }), id: nil) ?? "xctest"
      }
      return (["xctest"] + String(name.prefix(100)).words).joined(separator: "_")
    }
  }

  static func launch(lasting seconds: Double, measure: String) -> Event? {
    guard (0..<1e9).contains(seconds) else { return nil }
    var attributes = Event.Attributes(type: .launch)
    attributes.route = .direct
    attributes.startState = .notLoaded
    attributes.measure = measure
    var event = Event(attributes)
    event.durationMilliseconds = (seconds * 1e6).rounded() / 1000
    return event
  }

  /// `Perf/testLaunch`, from `'-[UI.Perf testLaunch]'` or `'Perf.testLaunch()'`.
  private static func testName(in message: Bytes) -> String? {
    guard var cursor = (message.after("Test Case '") ?? message.after("Test case '")).map({ Cursor($0) }),
      let name = cursor.take(through: "'"), name.count <= 500
    else { return nil }
    let parts = name.string.split { "-[] .()/".contains($0) }
    return parts.count >= 2 ? parts.suffix(2).joined(separator: "/") : nil
  }

  /// The launches have no times of their own, so they are dated by when their test began.
  private static func startTime(in message: Bytes) -> WrittenTime? {
    let rest =
      message.hasPrefix("Test Suite '")
      ? message.after("' started at ") : message.hasPrefix("t =") ? message.after("Start Test at ") : nil
    return rest.flatMap { text in
      var cursor = Cursor(text)
      return WrittenTime(dateAndTime: &cursor)
    }
  }
}
