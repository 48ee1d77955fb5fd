import LaunchModel
import LaunchStore

/// Launches, tested against expectations.
package struct Check: Sendable {
  package enum Verdict: String, CaseIterable, Sendable {
    case ok
    case neverTracked = "never tracked"
    case trackedTwice = "tracked twice"
    case trackedAsAnotherRoute = "tracked as another route"
    /// For `"tracked": false`.
    case trackedUnexpectedly = "tracked unexpectedly"
    case overBudget = "over budget"
    /// A budget can't be met by launches with no duration.
    case notTimed = "not timed"
    case wrongOrder = "wrong order"
    case notExercised = "not exercised"
  }

  /// The launches of one route and starting state that got one verdict from one expectation.
  package struct Finding: Sendable {
    /// Counted from 1.
    package let expectation: Int
    /// Nil stands for any, in an expectation that picked nothing.
    package let route: String?
    package let startState: String?
    package let verdict: Verdict
    package var launches = 0
    /// The first few, or for a budget the slowest.
    package var examples: [EventKey] = []
    package var explanation: String?
  }

  package private(set) var findings: [Finding] = []
  package let expectations: Int

  package var hasPassed: Bool { findings.allSatisfy { $0.verdict == .ok } }

  package init(_ expectations: Expectations, of selection: Selection, in snapshot: Snapshot) throws {
    self.expectations = expectations.all.count
    var claims: [EventKey: [Route]] = [:]
    if expectations.all.contains(where: { $0.tracked != nil }) {
      try snapshot.forEachTrack { attributes, _, _, launch in
        if let route = attributes.route, let launch { claims[launch.key, default: []].append(route) }
      }
    }
    var callbacks: [EventKey: [String]] = [:]
    if expectations.all.contains(where: { $0.order != nil }) {
      try snapshot.forEachSegment { segment, _ in
        for episode in segment.episodes {
          if let launch = episode.launch { callbacks[launch.key] = segment.callbacks(of: episode) }
        }
      }
    }
    var evaluators = expectations.all.enumerated().map {
      ExpectationEvaluator($1, number: $0 + 1, selection: selection)
    }
    var filter = selection.filter
    try snapshot.forEachLaunch(in: filter.timeRange) { launch in
      guard filter.accepts(launch) else { return true }
      for index in evaluators.indices {
        evaluators[index].consider(launch, claims: claims[launch.key] ?? [], callbacks: callbacks[launch.key] ?? [])
      }
      return true
    }
    findings = evaluators.flatMap(\.findings)
  }
}
