import LaunchModel

/// `ab`'s verdicts on two builds that were run in turn. It grows a pair of blocks at a time.
package struct BuildComparison: Sendable {
  /// The launches of one scenario that one build made between two installs.
  package struct Block: Sendable {
    package var launches: [Launch] = []
    /// Why it couldn't be opened, if it never was.
    package var obstacle: String?

    package init(launches: [Launch], obstacle: String? = nil) {
      self.launches = launches
      self.obstacle = obstacle
    }
  }

  package struct Row: Sendable {
    package let scenario: ScenarioName
    /// Whether the row judges the time until `ready`, and not the launch's duration.
    package let isOfReady: Bool
    package var figures: Comparison.Figures
    /// A launch of the scenario, for its labels and its measure.
    package var example: Launch?
    /// Why nothing could be compared.
    package var reason: String?
    /// For an inconclusive row: about how many launches more a side would decide it.
    package var launchesNeeded: Int?

    package var verdict: Verdict { figures.verdict }
  }

  package let threshold: Double
  /// No scenario is decided on fewer launches a side.
  package var fewestLaunches = 0
  private let order: [ScenarioName]
  private var trials: [ScenarioName: Trial] = [:]

  package init(of scenarios: [ScenarioName], threshold: Double) {
    order = scenarios
    self.threshold = threshold
  }

  /// Returns whether the scenario is decided. After that, its verdict stands.
  package mutating func add(base: Block, head: Block, to scenario: ScenarioName) -> Bool {
    trials[scenario, default: Trial(scenario)].pairs.append((base, head))
    let rows = rows(of: scenario, atLimit: false)
    let isDecided =
      rows[0].reason != nil
      || (rows[0].figures.head.failures.attempted >= fewestLaunches
        && (rows.contains { $0.verdict.isRegression } || rows.allSatisfy { $0.verdict != .inconclusive }))
    trials[scenario]?.isDecided = isDecided
    return isDecided
  }

  /// The current verdicts. `atLimit` says that the run has reached its limit of time or launches, which allows one
  /// final test with a narrower interval.
  package func rows(atLimit: Bool = false, explained: Bool = false) -> [Row] {
    order.flatMap { scenario in
      rows(of: scenario, atLimit: atLimit).map { row in
        guard explained, row.verdict == .slower, let trial = trials[scenario] else { return row }
        return trial.explaining(row)
      }
    }
  }

  private func rows(of scenario: ScenarioName, atLimit: Bool) -> [Row] {
    let trial = trials[scenario] ?? Trial(scenario)
    let rule = Trial.Rule(
      threshold: threshold, rows: Double(order.count * (trial.hasReady ? 2 : 1)),
      isLastLook: atLimit && !trial.isDecided)
    return (trial.hasReady ? [false, true] : [false]).map { trial.row(ofReady: $0, by: rule) }
  }
}

/// A scenario of `drive` or `ab`, as its launches record it.
package struct ScenarioName: Hashable, Sendable {
  package let name: String
  package let startState: StartState

  package init(_ name: String, from startState: StartState) {
    self.name = name
    self.startState = startState
  }
}
