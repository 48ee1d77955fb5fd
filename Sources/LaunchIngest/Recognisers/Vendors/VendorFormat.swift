import LaunchFormats
import LaunchModel
import LaunchText

/// The file formats of other tools that `ingest` detects.
package enum VendorFormat: Codable, Sendable {
  case xctest, xcresult, table, metricKit, segment, sentry

  /// What was read, and what it can't show.
  func note(records count: Int) -> String {
    switch self {
    case .xctest:
      "Read \(count.counting("XCTest measurement line")). XCTest names no OS or device: give --os-version and --device."
    case .xcresult:
      "Read \(count.counting("test")) from xcresulttool, which gives no time or OS version: give --os-version and --run. "
        + "Don't ingest the same run's log too, or its launches count twice."
    case .table: "Read \(count.counting("row")) of CSV or TSV."
    case .metricKit:
      "Read \(count.counting("MetricKit payload")): see launchdb metrickit. Histograms have no routes or single "
        + "launches."
    case .segment:
      "Read \(count.counting("event")) of Segment or RudderStack. They have no durations, a route only where a link or a "
        + "push was tracked, and starts in the background count as not_loaded."
    case .sentry:
      "Read \(count.counting("app start")) of Sentry's. They have no routes or resumes, and are sampled, so their number "
        + "isn't the number of launches."
    }
  }
}

typealias RecordProblem = EventDecoder.Problem

extension RecordProblem {
  static let notUTF8 = Self(reason: "the line isn't UTF-8. Convert the file, with iconv for example.")
}

extension ParseContext {
  /// Reads one record of a vendor's. If `body` throws, the record is rejected, and none of its text is kept.
  func read(_ format: VendorFormat, line: Int, _ body: () throws -> Bool) {
    do {
      if try body() { note(.format(format), line: line) }
    } catch {
      reject(nil, line: line, reason: (error as? RecordProblem)?.reason ?? "\(error)")
    }
  }

  /// Rejects a record that isn't valid JSON, if it shows one of a vendor's `marks`.
  func rejectIfBroken(_ record: Record, showing marks: [StaticString]) -> Claim {
    guard case .broken(let error) = record.content, record.message[0] == "{", record.line.isBare,
      marks.contains(where: record.message.contains)
    else { return .none }
    reject(nil, line: record.number, reason: "\(error). Export the record again.")
    return .done
  }

  /// The labels of a vendor's record. Returns nil, and notes it, if the record is of another OS.
  func labels(_ texts: [Label: String?], line: Int) -> Labels? {
    var labels = Labels()
    for (label, text) in texts { text?.withBytes { labels.set(label, to: $0) } }
    guard let os = labels.os else { return labels }
    labels.os = appleSystems[os]
    if labels.os == nil { note(.otherOS, line: line) }
    return labels.os == nil ? nil : labels
  }
}

private let appleSystems = KeywordTable([("iOS", "iOS"), ("iPhone OS", "iOS"), ("iPadOS", "iPadOS")])

extension JSONValue {
  /// The text of a string or a number, unless it is blank.
  var scalar: String? {
    guard kind == .string || kind == .number else { return nil }
    return withText { $0.trimmed.isEmpty ? nil : $0.trimmed.string }
  }

  var number: Double? { scalar?.withBytes(Double.init(plain:)) }
  var flag: Bool? { kind == .object || kind == .array ? nil : Bool(keyword: keyword) }

  func time(named name: String) throws(RecordProblem) -> WrittenTime {
    guard let time = scalar?.withBytes(WrittenTime.init) else {
      throw RecordProblem(reason: "\(name) isn't a time like 2026-03-01T10:00:00.123Z. Export the record unchanged.")
    }
    return time
  }
}
