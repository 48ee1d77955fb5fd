/// Part of a launch's time. The `phases` view reads the same from the same columns.
package struct Phase: Equatable, Sendable {
  package enum Kind: String, Sendable {
    /// Between two neighbouring markers.
    case span
    /// Work that the app named.
    case step
  }

  package let kind: Kind
  package let name: String
  /// From where the launch is timed.
  package let startMilliseconds: Double?
  package let milliseconds: Double

  /// A track event is a step if its properties have `step` and `duration_ms`.
  package static func stepMilliseconds(inProperties json: String?) -> Double? {
    json?.withBytes { text in
      guard text.contains("\"step\""), let members = (try? JSONScanner.parse(text))?.members,
        members.contains(where: { $0.key.raw.equals("step") })
      else { return nil }
      return members.first { $0.key.raw.equals("duration_ms") }?.value.milliseconds
    }
  }
}

extension Phase {
  package init?(step name: String, at time: Timestamp?, properties: String?, of launch: Launch) {
    guard let milliseconds = Self.stepMilliseconds(inProperties: properties) else { return nil }
    let start = time.map { Double($0 - launch.key.time - launch.timedFrom) / 1000 }
    self.init(kind: .step, name: name, startMilliseconds: start, milliseconds: milliseconds)
  }
}

extension Launch {
  /// Its spans, and the steps of its `phases` property. Steps that are track events aren't among them.
  package var ownPhases: [Phase] {
    var phases: [Phase] = []
    if let spans {
      phases = spans.withBytes { (try? JSONScanner.parse($0))?.elements.compactMap(Self.span) ?? [] }
    } else if let durationMilliseconds, let measure = kind.measure, measure.withBytes({ $0.contains("..") }) {
      phases = [Phase(kind: .span, name: measure, startMilliseconds: 0, milliseconds: durationMilliseconds)]
    }
    properties?.withBytes { text in
      guard text.contains("\"phases\"") else { return }
      for (name, value) in (try? JSONScanner.parse(text))?["phases"]?.members ?? [] {
        guard let milliseconds = (value["duration_ms"] ?? value).milliseconds else { continue }
        let start = value["start_ms"].flatMap { $0.kind == .number ? Double(plain: $0.raw) : nil }
        phases.append(Phase(kind: .step, name: name.text, startMilliseconds: start, milliseconds: milliseconds))
      }
    }
    return phases
  }

  private static func span(_ json: JSONValue) -> Phase? {
    let parts = json.elements
    guard parts.count == 3, let start = Double(plain: parts[1].raw), let length = Double(plain: parts[2].raw) else {
      return nil
    }
    return Phase(kind: .span, name: parts[0].text, startMilliseconds: start / 1000, milliseconds: length / 1000)
  }
}

extension JSONValue {
  fileprivate var milliseconds: Double? { kind == .number ? Double(plain: raw).flatMap { $0 >= 0 ? $0 : nil } : nil }
}
