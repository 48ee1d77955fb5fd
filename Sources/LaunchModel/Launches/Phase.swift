/// Part of a launch's time.
package struct Phase: Equatable, Sendable {
  package enum Kind: String, Sendable {
    /// Between two neighbouring markers.
    case span
    /// Work that the app named.
    case step
    /// From where the launch is timed until its content can be used.
    case milestone
  }

  package let kind: Kind
  package let name: String
  /// From where the launch is timed.
  package let startMilliseconds: Double?
  package fileprivate(set) var milliseconds: Double

  package static let ready = Callback.ready.rawValue

  package init(kind: Kind, name: String, startMilliseconds: Double?, milliseconds: Double) {
    self.kind = kind
    self.name = name
    self.startMilliseconds = startMilliseconds
    self.milliseconds = milliseconds
  }

  /// The one span of a launch whose measure names its two ends.
  package init?(spanning measure: String?, milliseconds: Double?) {
    guard let measure, let milliseconds, measure.withBytes({ $0.contains("..") }) else { return nil }
    self.init(kind: .span, name: measure, startMilliseconds: 0, milliseconds: milliseconds)
  }

  /// Nil unless the event is a step. `start` is where its launch is timed from.
  package init?(step event: borrowing Event, since start: Timestamp) {
    guard let milliseconds = event.stepMilliseconds else { return nil }
    let attributes = event.attributes
    self.init(
      kind: .step, name: attributes.name ?? "",
      startMilliseconds: attributes.precision == .exact ? Double(event.time - start) / 1000 : nil,
      milliseconds: milliseconds)
  }

  /// The steps of the property `phases`.
  fileprivate static func steps(inProperties json: Bytes) -> [Phase] {
    guard json.contains("\"phases\"") else { return [] }
    return ((try? JSONScanner.parse(json))?["phases"]?.members ?? []).compactMap { name, value in
      let start = value["start_ms"].flatMap { $0.kind == .number ? Double(plain: $0.raw) : nil }
      return (value["duration_ms"] ?? value).milliseconds.map {
        Phase(kind: .step, name: name.text, startMilliseconds: start, milliseconds: $0)
      }
    }
  }
}

extension Event {
  /// A track event is a step if its properties have `step` and `duration_ms`.
  package var stepMilliseconds: Double? {
    guard self.internedAttributes.value.type == .track else { return nil }
    return self.properties?.withBytes { text in
      guard text.contains("\"step\"") else { return nil }
      var isStep = false
      var duration: JSONValue?
      var scanner = JSONScanner(text, leeway: 1)
      try? scanner.object { key, value in
        if key.raw.equals("step") { isStep = true }
        if duration == nil, key.raw.equals("duration_ms") { duration = value }
      }
      return isStep ? duration?.milliseconds : nil
    }
  }
}

extension Launch {
  /// Where its duration begins.
  package var timingStart: Timestamp { key.time + timedFrom }

  package var allPhases: [Phase] {
    guard phases.isEmpty else { return phases }
    return Phase(spanning: kind.measure, milliseconds: durationMilliseconds).map { [$0] } ?? []
  }

  /// A step that runs twice in a launch is one phase, with both its times.
  package mutating func add(_ phase: Phase) {
    if phases.isEmpty { phases = allPhases }
    if let earlier = phases.lastIndex(where: { $0.kind == phase.kind && $0.name == phase.name }) {
      phases[earlier].milliseconds += phase.milliseconds
    } else {
      phases.append(phase)
    }
  }

  mutating func addStepsOfProperties() {
    for step in properties?.withBytes(Phase.steps(inProperties:)) ?? [] { add(step) }
  }
}

extension JSONValue {
  /// A number may be in quotes, as many analytics layers put every property.
  fileprivate var milliseconds: Double? {
    let number = kind == .string ? try? JSONScanner.parse(raw) : self
    return number.flatMap { $0.kind == .number ? Double(plain: $0.raw) : nil }.flatMap { $0 >= 0 ? $0 : nil }
  }
}
