import LaunchModel

/// One incident, however many groups, starting states and days show it.
package struct Finding: Sendable {
  /// What the incident coincided with.
  package enum Source: String, Sendable {
    case release, system
    /// It hit every version at once, as a slow server does.
    case date
  }

  /// The launches that it was found in, the base's first, and each one's outcome.
  struct Observations: Sendable {
    let rows: LaunchTable.Rows
    let baseCount: Int
    let outcomes: [Double]
    let controls: Controls
  }

  package let app: String?
  package let source: Source
  /// The app's or the system's version, and the one that it was compared with.
  package var version: String?
  package var baseVersion: String?
  package let since: Day
  package var effect: Effect
  package var caveats: Caveats = []
  package var isBeta = false
  package var fixedIn: String?
  /// For a date finding that is over.
  package var lastDay: Day?
  /// The fraction of the last seven days' launches that it hits.
  package var share = 0.0
  /// For a dead link: how many weren't handled.
  package var unhandled = 0
  let observations: Observations

  package var kind: Effect.Kind { effect.kind }
  package var isOpen: Bool { fixedIn == nil && lastDay == nil }
  /// Whether what is timed is the wait until `ready`.
  package var isUntilReady: Bool { observations.controls.table.selection.phase == Phase.ready }

  /// The commonest among the launches that it was found in.
  package var startState: StartState {
    let table = observations.controls.table
    let rows = stride(from: 0, to: observations.rows.count, by: observations.rows.count / 500 + 1).map {
      observations.rows[$0]
    }
    return StartState.allCases.map { state in (state, rows.count { table.kind(of: $0).startState == state }) }.max {
      $0.1 < $1.1
    }?.0 ?? .unknown
  }

  /// Tells whether it hits a launch of its app.
  func matcher(in population: Population) -> @Sendable (_ row: Int) -> Bool {
    let isCohort = effect.who.matcher(in: population)
    guard let first = version.map(AppVersion.init) else {
      let days = since.number...(lastDay?.number ?? .max)
      return { days.contains(Int(population.days[$0])) && isCohort($0) }
    }
    let end = fixedIn.map(AppVersion.init)
    let hasVersion = population.column(source == .system ? .osVersion : .appVersion).matcher { name in
      name.map(AppVersion.init).map { version in first <= version && end.map { version < $0 } ?? true } ?? false
    }
    return { hasVersion($0) && isCohort($0) }
  }

  /// Whether the other is the same incident, seen in other launches.
  func isSame(as other: Finding) -> Bool {
    guard source == other.source, version == other.version else { return false }
    // A step that hangs now and then also lifts the usual time a little.
    let isOneStep =
      Set([kind, other.kind]) == [.slower, .stalls] && effect.causes.first?.phase == other.effect.causes.first?.phase
    let overlaps = since <= other.lastDay ?? since && other.since <= lastDay ?? other.since
    return (kind == other.kind || isOneStep) && overlaps
  }
}

extension Finding.Observations {
  init(_ model: SideModel) {
    self.init(rows: model.rows, baseCount: model.baseCount, outcomes: model.outcomes, controls: model.controls)
  }
}
