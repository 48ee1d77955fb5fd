import LaunchModel
import LaunchSQLite

/// The names of a launch's phases, which most launches share. Their `PhaseTimes` are stored beside the launch.
package struct PhaseList: Sendable {
  package let names: [(kind: Phase.Kind, name: String)]

  init(_ phases: [Phase]) {
    names = phases.map { ($0.kind, $0.name) }
  }

  func phases(at times: String) -> [Phase] {
    times.withBytes { json in
      zip(names, PhaseTimes(json: json)).map {
        Phase(kind: $0.kind, name: $0.name, startMilliseconds: $1.start, milliseconds: $1.milliseconds)
      }
    }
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
