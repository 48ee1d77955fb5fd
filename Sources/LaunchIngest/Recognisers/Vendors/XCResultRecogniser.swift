import LaunchFormats
import LaunchModel
import LaunchText

/// One test of `xcresulttool get test-results metrics`. Each measurement of a launch metric is one launch.
final class XCResultRecogniser: Recogniser {
  private let parseContext: ParseContext

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  func read(_ record: Record) -> Claim {
    guard let test = record["testIdentifier"]?.scalar, let runs = record["testRuns"] else {
      return parseContext.rejectIfBroken(record, showing: ["\"testRuns\""])
    }
    parseContext.read(.xcresult, line: record.number) {
      let launches = try runs.elements.flatMap { run in
        try (run["metrics"]?.elements ?? []).flatMap { try Self.launches(of: $0, in: run, test: test) }
      }
      for launch in launches {
        var decoded = DecodedEvent(event: launch)
        parseContext.add(&decoded, line: record.number)
      }
      return !launches.isEmpty
    }
    return .done
  }

  private static func launches(of metric: JSONValue, in run: JSONValue, test: String) throws -> [Event] {
    guard let title = metric["displayName"]?.scalar, metric["unitOfMeasurement"]?.scalar == "s" else { return [] }
    let name = title.hasPrefix("Duration (") && title.hasSuffix(")") ? String(title.dropFirst(10).dropLast()) : title
    guard let measure = XCTestRecogniser.measure(named: name, id: metric["identifier"]?.scalar) else { return [] }
    let measurements = metric["measurements"]?.elements ?? []
    let launches = measurements.prefix(XCTestRecogniser.mostValues).compactMap { value in
      value.number.flatMap { XCTestRecogniser.launch(lasting: $0, measure: measure) }
    }
    guard launches.count == measurements.count else {
      throw RecordProblem(
        reason: "the measurements of \(title.quoted) aren't as xcresulttool writes them. Export them again.")
    }
    var identity = Fingerprint()
    for text in [
      test, run["device"]?["deviceId"]?.scalar, run["testPlanConfiguration"]?["configurationId"]?.scalar, name,
    ] {
      identity.add(text)
    }
    for launch in launches { identity.add(launch.durationMilliseconds?.json) }
    let detail = String((test.hasSuffix("()") ? test.dropLast(2) : test[...]).prefix(500))
    let device = run["device"]?["deviceName"]?.scalar
    return launches.enumerated().map { position, launch in
      var launch = launch
      launch.id = "xcresult-\(String(UInt64(bitPattern: identity.value), radix: 16))-\(position + 1)"
      launch.detail = detail
      launch.labels.device = device.map { String($0.prefix(200)) }
      return launch
    }
  }
}
