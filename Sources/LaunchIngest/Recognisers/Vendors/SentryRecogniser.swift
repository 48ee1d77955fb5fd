import LaunchFormats
import LaunchModel
import LaunchText

/// The app starts in Sentry's transactions, alone or in envelopes.
final class SentryRecogniser: Recogniser {
  private struct SDK {
    let name: String?
    let major: Int?
    let features: [String]?

    init(_ json: JSONValue) {
      name = json["name"]?.scalar
      major = json["version"]?.scalar.flatMap(Version.major)
      features = json["features"]?.elements.compactMap(\.scalar)
    }
  }

  /// By their descriptions, which have stayed the same while the spans' operations changed.
  private static let steps = [
    "Pre Runtime Init": "pre_runtime_init", "Runtime Init to Pre Main Initializers": "runtime_init",
    "UIKit Init": "uikit_init", "Application Init": "application_init", "Initial Frame Render": "initial_frame_render",
    "Extended App Start": "extended",
  ]
  private static let itemHeaderKeys = ["type", "length", "content_type", "filename", "attachment_type", "item_count"]

  private static let headerKeys = ["event_id", "sent_at", "sdk", "dsn", "trace"]
  private static let itemTypes = ["transaction", "event", "attachment", "session", "client_report", "profile", "log"]

  private let parseContext: ParseContext
  /// The line of the envelope's header, until its first item has come.
  private var envelope: (headerLine: Int?, isSurelySentrys: Bool)?
  private var envelopeSDK: SDK?

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
  }

  func read(_ record: Record) -> Claim {
    guard record.isObject else {
      return parseContext.rejectIfBroken(record, showing: ["\"event_id\"", "\"contexts\""])
    }
    guard let type = record["type"]?.scalar else { return beginEnvelope(with: record) }
    if type == "transaction", let contexts = record["contexts"] {
      parseContext.read(.sentry, line: record.number) { try read(record, contexts: contexts.members) }
      return .done
    }
    let length = record["length"]?.scalar.flatMap { Int($0) }
    guard let (headerLine, isSurelySentrys) = envelope.take(), headerLine.map({ record.number == $0 + 1 }) ?? true,
      Self.itemTypes.contains(type) || (isSurelySentrys && length != nil),
      length != nil || record.members.allSatisfy({ Self.itemHeaderKeys.contains($0.key.text) })
    else { return .none }
    envelope = (nil, isSurelySentrys)
    // An attached log would read as console text.
    if type != "transaction" { parseContext.skip = length.map { .bytes(max($0, 0)) } ?? .line }
    return .done
  }

  /// An app's own JSON may well have a `sent_at`, so a header has Sentry's keys and no others.
  private func beginEnvelope(with record: Record) -> Claim {
    let sdk = record["sdk"].map(SDK.init)
    let isSurelySentrys = sdk?.name?.hasPrefix("sentry.") == true
    guard record.line.isBare, record["sdk"]?.kind == .object || record["sent_at"] != nil, record["contexts"] == nil,
      isSurelySentrys || record.members.allSatisfy({ Self.headerKeys.contains($0.key.text) })
    else { return .none }
    envelope = (record.number, isSurelySentrys)
    envelopeSDK = sdk
    return .done
  }

  private func read(_ record: Record, contexts: [JSONValue.Member]) throws -> Bool {
    let data = contexts["trace"]?["data"]?.members ?? []
    let cold = record["measurements"]?["app_start_cold"]
    let warm = record["measurements"]?["app_start_warm"]
    guard let value = (cold ?? warm)?["value"] ?? data["app.vitals.start.value"] else {
      parseContext.note(.noAppStart, line: record.number)
      return false
    }
    let texts: [Label: String?] = [
      .app: contexts["app"]?["app_identifier"]?.scalar, .appVersion: contexts["app"]?["app_version"]?.scalar,
      .os: contexts["os"]?["name"]?.scalar, .osVersion: contexts["os"]?["version"]?.scalar,
      .device: contexts["device"]?["model"]?.scalar,
    ]
    guard let labels = parseContext.labels(texts, line: record.number) else { return false }
    if let unit = (cold ?? warm)?["unit"]?.scalar, unit != "millisecond" {
      throw RecordProblem(reason: "the app start is measured in \(unit.quoted). Only millisecond can be read.")
    }
    guard let duration = value.number, duration >= 0 else {
      throw RecordProblem(reason: "the app start's value isn't a number of milliseconds. Export the record unchanged.")
    }
    let start = try record["start_timestamp"]?.time(named: "start_timestamp")
    let steps = Self.steps(in: record["spans"]?.elements ?? [], since: start)
    let isStandalone = (cold ?? warm) == nil || contexts["trace"]?["op"]?.scalar == "app.start"
    let isPrewarmed =
      contexts["app"]?["start_type"]?.scalar?.hasSuffix(".prewarmed") == true
      || data["app.vitals.start.prewarmed"]?.flag == true

    var attributes = Event.Attributes(type: .launch)
    attributes.route = .unknown
    // What Sentry calls warm is a new process too.
    attributes.startState = isPrewarmed ? .prewarmed : .notLoaded
    attributes.measure = Self.measure(
      of: record["sdk"].map(SDK.init) ?? envelopeSDK, isStandalone: isStandalone, isExtended: steps["extended"] != nil)
    var event = Event(attributes)
    event.labels = labels
    event.id = record["event_id"]?.scalar
    event.durationMilliseconds = abs(duration)
    event.detail =
      cold != nil
      ? "cold"
      : warm != nil ? "warm" : ["cold", "warm"].first { data["app.vitals.start.type"]?.scalar?.hasPrefix($0) == true }
    if !steps.isEmpty {
      let phases = JSONObjectWriter { for name in steps.keys.sorted() { $0.add(name, json: steps[name]) } }
      event.properties = JSONObjectWriter { $0.add("phases", json: phases.text) }.text
    }
    var decoded = DecodedEvent(event: event, time: start)
    parseContext.add(&decoded, line: record.number)
    return true
  }

  /// Where the interval ends has moved between releases, and durations with different ends mustn't be mixed.
  private static func measure(of sdk: SDK?, isStandalone: Bool, isExtended: Bool) -> String {
    guard let sdk, sdk.name == "sentry.cocoa" else { return "sentry" }
    if isStandalone { return isExtended ? "sentry_extended" : "sentry_did_finish_launching" }
    if sdk.major ?? 0 >= 9 || sdk.features?.contains("performanceV2") == true { return "sentry_first_frame" }
    return sdk.features == nil ? "sentry" : "sentry_window_visible"
  }

  /// Each step's JSON, by its name.
  private static func steps(in spans: [JSONValue], since start: WrittenTime?) -> [String: String] {
    func microseconds(_ time: WrittenTime?) -> Int64? { time.map { $0.instant?.microseconds ?? $0.clock } }
    var found: [String: String] = [:]
    for span in spans.map(\.members) where span["op"]?.scalar?.hasPrefix("app.start") == true {
      guard let name = span["description"]?.scalar.flatMap({ steps[$0] }), found[name] == nil,
        let from = microseconds(try? span["start_timestamp"]?.time(named: "")),
        let to = microseconds(try? span["timestamp"]?.time(named: "")), from <= to
      else { continue }
      found[name] =
        JSONObjectWriter {
          $0.add("duration_ms", json: (Double(to - from) / 1000).json)
          $0.add("start_ms", json: microseconds(start).map { (Double(from - $0) / 1000).json })
        }.text
    }
    return found
  }
}
