import LaunchFormats
import LaunchModel
import LaunchText

/// `MXMetricPayload.jsonRepresentation()`, at any depth of what a server wrapped it in, and as `export` writes it.
final class MetricKitRecogniser: Recogniser {
  private typealias Bucket = MetricKitPayload.Bucket

  private static let kinds: [String: MetricKitPayload.Kind] = [
    "histogrammedTimeToFirstDrawKey": .firstDraw, "histogrammedOptimizedTimeToFirstDrawKey": .optimizedFirstDraw,
    "histogrammedResumeTime": .resume, "histogrammedExtendedLaunch": .extended,
  ]

  private let parseContext: ParseContext

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  static func isWrapper(head: Bytes, list: Bytes) -> Bool {
    !head.contains("\"applicationLaunchMetrics\"") && list.contains("\"applicationLaunchMetrics\"")
  }

  func read(_ record: Record) -> Claim {
    guard record.isObject else { return parseContext.rejectIfBroken(record, showing: ["\"applicationLaunchMetrics\""]) }
    if record["type"]?.scalar == "histogram", record["launchdb"] != nil {
      parseContext.read(.metricKit, line: record.number) { try readExported(record) }
      return .done
    }
    let payloads =
      record.message.contains("applicationLaunchMetrics")
      ? (try? JSONScanner.parse(record.message)).map { Self.payloads(in: $0) } ?? [] : []
    if payloads.isEmpty {
      // They tell only of the launches that were too slow, which would skew every percentile.
      guard record.message.contains("\"appLaunchDiagnostics\"") else { return .none }
      parseContext.note(.launchDiagnostics, line: record.number)
    }
    var wrappers = payloads.map(\.wrapper).makeIterator()
    parseContext.forEach(payloads.map(\.json), in: record) { payload, line in
      parseContext.read(.metricKit, line: line) { try read(payload.members, wrapper: wrappers.next() ?? 0, line: line) }
    }
    return .done
  }

  /// Each payload, with a digest of what its wrapper says of it, such as whose it is. What stands outside a list of
  /// wrappers tells of the export, and is left out.
  private static func payloads(in value: JSONValue, wrapper: Int64 = 0) -> [(json: JSONValue, wrapper: Int64)] {
    func isPayload(_ value: JSONValue) -> Bool { value["applicationLaunchMetrics"]?.kind == .object }
    func holdsPayload(_ member: JSONValue.Member) -> Bool { member.value.raw.contains("\"applicationLaunchMetrics\"") }
    if isPayload(value) { return [(value, wrapper)] }
    let members = value.members
    let whole = wrapper &+ digest(of: members.filter { !holdsPayload($0) })
    return members.filter(holdsPayload).flatMap { payloads(in: $0.value, wrapper: whole) }
      + value.elements.flatMap { payloads(in: $0, wrapper: isPayload($0) ? wrapper : 0) }
  }

  /// The order of the keys doesn't change it. Zero for none.
  private static func digest(of members: [JSONValue.Member]) -> Int64 {
    func add(_ value: JSONValue, to fingerprint: inout Fingerprint) {
      switch value.kind {
      case .object: fingerprint.add(digest(of: value.members))
      case .array: for element in value.elements { add(element, to: &fingerprint) }
      default: fingerprint.add(value.text)
      }
    }
    return members.reduce(0) { sum, member in
      var fingerprint = Fingerprint()
      fingerprint.add(member.key.text)
      add(member.value, to: &fingerprint)
      return sum &+ fingerprint.value
    }
  }

  private func readExported(_ record: Record) throws -> Bool {
    guard let payload = (try? JSONScanner.parse(record.message)).flatMap(MetricKitPayload.init(exported:)) else {
      throw RecordProblem(reason: "the histogram isn't as export wrote it. Export it again.")
    }
    parseContext.add(payload, line: nil)
    return true
  }

  private func read(_ payload: [JSONValue.Member], wrapper: Int64, line: Int) throws -> Bool {
    let facts = payload["metaData"]?.members ?? []
    // `iPhone OS 14.1 (18A8395)`
    let system = facts["osVersion"]?.scalar ?? ""
    let name = system.prefix { !$0.isNumber }
    let hasOneVersion = payload["multipleAppVersions"].map { $0.flag == false || $0.kind == .null } ?? true
    let texts: [Label: String?] = [
      .app: facts["bundleIdentifier"]?.scalar, .appVersion: hasOneVersion ? payload["appVersion"]?.scalar : nil,
      .os: String(name), .osVersion: String(system.dropFirst(name.count).prefix { $0.isNumber || $0 == "." }),
      .device: facts["deviceType"]?.scalar,
    ]
    guard let labels = parseContext.labels(texts, line: line) else { return false }
    let buckets = try Self.buckets(in: payload["applicationLaunchMetrics"]?.members ?? [])
    guard !buckets.isEmpty else { return false }
    guard let start = try payload["timeStampBegin"]?.time(named: "timeStampBegin") else {
      throw RecordProblem(reason: "the payload has no timeStampBegin. Store MetricKit's JSON whole.")
    }

    var found = MetricKitPayload(hash: 0, start: Timestamp(microseconds: start.clock), labels: labels, buckets: buckets)
    var identity = Fingerprint()
    for key: StaticString in ["timeStampBegin", "timeStampEnd", "appVersion"] { identity.add(payload[key]?.scalar) }
    for fact in facts.map({ $0.key.text + "=" + $0.value.text }).sorted() { identity.add(fact) }
    identity.add(found.bucketsJSON)
    found.hash = identity.value
    let rest = wrapper &+ Self.digest(of: payload.filter { !metricKitKeys.contains($0.key.text) })
    if rest != 0 {
      identity.add(rest)
      found.formerHash = found.hash
      found.hash = identity.value
    }
    parseContext.add(found, line: line)

    let firstDraws = buckets.filter { $0.kind == .firstDraw }.map { [$0.milliseconds.lowerBound, $0.count] }
    if firstDraws == [[1000, 50], [2000, 60], [3000, 30]] { parseContext.note(.simulatedPayload, line: line) }
    return true
  }

  /// In an order that doesn't depend on that of the keys.
  private static func buckets(in metrics: [JSONValue.Member]) throws -> [Bucket] {
    try metrics.flatMap { key, histogram -> [Bucket] in
      guard let kind = kinds[key.text], let values = histogram["histogramValue"] else { return [] }
      return try (values.members.map(\.value) + values.elements).map { value in
        let low = try milliseconds(value["bucketStart"])
        let high = try milliseconds(value["bucketEnd"])
        guard let count = value["bucketCount"]?.number.flatMap({ Int(exactly: $0) }),
          let bucket = Bucket(kind: kind, low: low, high: high, count: count)
        else {
          throw RecordProblem(
            reason: "a bucket of \(key.text) has a wrong count or order. Store MetricKit's JSON whole.")
        }
        return bucket
      }
    }.sorted {
      ($0.kind.rawValue, $0.milliseconds.lowerBound, $0.milliseconds.upperBound, $0.count)
        < ($1.kind.rawValue, $1.milliseconds.lowerBound, $1.milliseconds.upperBound, $1.count)
    }
  }

  /// iOS 13 and 14 write a bound in the phone's language: `1,010 ms`, `1.010 ms` or `1,530毫秒`.
  private static func milliseconds(_ bound: JSONValue?) throws -> Int {
    let text = bound?.scalar ?? ""
    let spaces: [Character] = [" ", "\u{a0}", "\u{202f}"]
    var number = ["ms", "毫秒", "мс"].first(where: text.hasSuffix).map { text.dropLast($0.count) } ?? ""
    if number.last.map(spaces.contains) == true { number.removeLast() }
    let groups = number.split(omittingEmptySubsequences: false) { ",.'’".contains($0) || spaces.contains($0) }
    guard groups.dropFirst().allSatisfy({ $0.count == 3 }), groups.count == 1 || (1...3).contains(groups[0].count),
      groups.joined().utf8.allSatisfy(\.isDigit), let milliseconds = Int(groups.joined())
    else {
      throw RecordProblem(
        reason:
          "the bucket bound \(text.quoted) isn't whole milliseconds, like \"1,010 ms\". Write it so, and ingest it again."
      )
    }
    return milliseconds
  }
}
