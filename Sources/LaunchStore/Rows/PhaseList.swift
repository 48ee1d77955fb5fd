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
    // No number takes more than 25 bytes.
    String(unsafeUninitializedCapacity: 52 * phases.count + 2) { json in
      var count = 0
      func append(_ byte: UInt8) {
        json[count] = byte
        count += 1
      }
      func append(number: Double) {
        append(UInt8(ascii: count == 0 ? "[" : ","))
        // Nearly every time is a whole number of microseconds, which is far cheaper to write than any number.
        guard (0..<1e9).contains(number), case let micro = Int((number * 1000).rounded()),
          Double(micro) / 1000 == number
        else { return number.json.utf8.forEach(append) }
        var power = 1000
        while power * 10 <= micro { power *= 10 }
        while power > 0 {
          if power == 100 { append(UInt8(ascii: ".")) }
          append(UInt8(ascii: "0") + UInt8(micro / power % 10))
          power /= 10
        }
      }
      for phase in phases {
        append(number: phase.startMilliseconds ?? .nan)
        append(number: phase.milliseconds)
      }
      append(UInt8(ascii: "]"))
      return count
    }
  }

  /// Reads what `times(of:)` wrote.
  package static func forEachTime(in json: Bytes, _ visit: (_ start: Double?, _ milliseconds: Double) -> Void) {
    var cursor = Cursor(json, at: 1)
    func next() -> Double? {
      defer { cursor.position += 1 }
      let start = cursor.position
      if let whole = cursor.number(digits: 1...9), cursor.skip("."), let part = cursor.number(digits: 3),
        cursor.peek == "," || cursor.peek == "]"
      {
        return Double(whole &* 1000 &+ part) / 1000
      }
      cursor.position = start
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
