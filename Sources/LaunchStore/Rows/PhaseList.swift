import LaunchModel
import LaunchSQLite

/// The names of a launch's phases, which most launches share. Their times are stored beside the launch, as a JSON
/// array with a start and a duration for each name.
package struct PhaseList: Sendable {
  package let names: [(kind: Phase.Kind, name: String)]

  init(_ phases: [Phase]) {
    names = phases.map { ($0.kind, $0.name) }
  }

  static func times(of phases: [Phase]) -> String {
    var json: [UInt8] = []
    json.reserveCapacity(18 * phases.count)
    for phase in phases {
      json.append(UInt8(ascii: json.isEmpty ? "[" : ","))
      append(phase.startMilliseconds ?? .nan, to: &json)
      json.append(UInt8(ascii: ","))
      append(phase.milliseconds, to: &json)
    }
    return String(decoding: json + [UInt8(ascii: "]")], as: UTF8.self)
  }

  /// Nearly every time is a whole number of microseconds, which is far cheaper to write than any number.
  private static func append(_ milliseconds: Double, to json: inout [UInt8]) {
    guard (0..<1e9).contains(milliseconds), case var rest = Int((milliseconds * 1000).rounded()),
      Double(rest) / 1000 == milliseconds
    else { return json += milliseconds.json.utf8 }
    let start = json.count
    while rest > 0 || json.count - start < 5 {
      if json.count - start == 3 { json.append(UInt8(ascii: ".")) }
      json.append(UInt8(ascii: "0") + UInt8(rest % 10))
      rest /= 10
    }
    json[start...].reverse()
  }

  /// Reads what `times(of:)` wrote.
  package static func forEachTime(in json: Bytes, _ visit: (_ start: Double?, _ milliseconds: Double) -> Void) {
    var cursor = Cursor(json, at: 1)
    func next() -> Double? {
      defer { cursor.position += 1 }
      return Double(plain: cursor.take(until: ",]"))
    }
    while !cursor.isAtEnd { visit(next(), next() ?? 0) }
  }

  func phases(at times: String) -> [Phase] {
    var phases: [Phase] = []
    times.withBytes { json in
      Self.forEachTime(in: json) { start, milliseconds in
        guard let (kind, name) = names.dropFirst(phases.count).first else { return }
        phases.append(Phase(kind: kind, name: name, startMilliseconds: start, milliseconds: milliseconds))
      }
    }
    return phases
  }
}

extension PhaseList: InternedValue {
  static let table = "phase_list"
  static let columns = ["names"]

  package var weight: Int { names.reduce(0) { $0 + $1.name.utf8.count + 24 } }

  package var fingerprint: Int64 {
    Fingerprint { fingerprint in
      for (kind, name) in names {
        fingerprint.add(kind.rawValue)
        fingerprint.add(name)
      }
    }.value
  }

  init(reading row: inout Row) {
    let pairs = row.text()?.withBytes { (try? JSONScanner.parse($0))?.elements.map { $0.elements.map(\.text) } }
    names = (pairs ?? []).map { (Phase.Kind(rawValue: $0.first ?? "") ?? .step, $0.last ?? "") }
  }

  func bind(to parameters: inout Parameters) {
    parameters.add("[" + names.map { "[\($0.kind.rawValue.json),\($0.name.json)]" }.joined(separator: ",") + "]")
  }
}
