import LaunchModel
import LaunchStore

/// Launches, tested against expectations.
package struct Check: Sendable {
  package enum Result: String, CaseIterable, Sendable {
    case ok
    case neverTracked = "never tracked"
    case trackedTwice = "tracked twice"
    case trackedAsAnotherRoute = "tracked as another route"
    /// For `"tracked": false`.
    case trackedUnexpectedly = "tracked unexpectedly"
    case overBudget = "over budget"
    /// A budget can't be met by launches with no duration.
    case notTimed = "not timed"
    /// Over a tenth of the launches, and at least three, never became active.
    case neverFinished = "never finished"
    case wrongOrder = "wrong order"
    case notExercised = "not exercised"
  }

  /// The launches of one route and starting state that got one verdict from one expectation.
  package struct Row: Sendable {
    /// Counted from 1.
    package let expectation: Int
    /// Nil stands for any, in an expectation that picked nothing.
    package let route: String?
    package let startState: String?
    package let verdict: Result
    package var launches = 0
    /// The first few, or for a budget the slowest.
    package var examples: [EventKey] = []
    package var explanation: String?
  }

  package private(set) var rows: [Row] = []
  package let expectations: Int
  /// How many of the picked launches never finished, in the expectations that this didn't fail.
  package private(set) var unfinished = 0

  package var hasPassed: Bool { rows.allSatisfy { $0.verdict == .ok } }

  package init(_ expectations: Expectations, of selection: Selection, in snapshot: Snapshot) throws {
    self.expectations = expectations.all.count
    let range = selection.filter.timeRange
    var claims: [EventKey: [Route]] = [:]
    if expectations.all.contains(where: { $0.tracked != nil }) {
      try snapshot.forEachTrack(in: range) { track in
        if let route = track.attributes.route, let launch = track.launch {
          claims[launch.key, default: []].append(route)
        }
      }
    }

    var callbacks: [EventKey: [String]] = [:]
    if expectations.all.contains(where: { $0.order != nil }) {
      try snapshot.forEachSegment(in: range) { segment, _ in
        for episode in segment.episodes {
          if let launch = episode.launch { callbacks[launch.key] = segment.callbacks(of: episode) }
        }
      }
    }
    var evaluators = expectations.all.enumerated().map {
      ExpectationEvaluator($1, number: $0 + 1, longestMilliseconds: selection.longestMilliseconds)
    }
    let scan = try Scan(
      of: selection, reading: expectations.all.flatMap(\.filter.conditions.keys), with: [.keys, .phases], in: snapshot)
    try scan.forEachSlice { table in
      for index in evaluators.indices {
        for row in table.rows(matching: expectations.all[index].filter) {
          evaluators[index].consider(
            row, of: table, claims: claims[table.keys[row]] ?? [], callbacks: callbacks[table.keys[row]] ?? [])
        }
      }
      return true
    }
    rows = evaluators.flatMap(\.rows)
    unfinished = Set(evaluators.flatMap(\.toleratedIncomplete)).count
  }
}
