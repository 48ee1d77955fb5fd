import LaunchModel

/// `drive`: opens the app by each scenario in turn, so that a machine which slows down slows them all.
package final class Rounds {

  /// Is told before each opening how many are done and left, and what the next is.
  package var onProgress: ((_ done: Int, _ left: Int, _ next: String) -> Void)?
  /// Is told at once of a scenario that can't work.
  package var onDrop: ((Scenario, Opening.Problem) -> Void)?
  package private(set) var dropped: [Scenario] = []
  /// How often each of the others crashed or hung. Warm-ups don't count.
  package private(set) var problems: [Scenario: [Opening.Problem: Int]] = [:]

  private let driver: Driver
  private let scenarios: [Scenario]

  package init(_ scenarios: [Scenario], by driver: Driver) {
    self.scenarios = scenarios
    self.driver = driver
  }

  package func run(repeats: Int, warmUps: Int, store: (Opening) throws -> Void) throws {
    let rounds = min(warmUps, 1_000_000) + min(repeats, 1_000_000)

    var done = 0
    for round in 0..<rounds {
      let live = scenarios.filter { !dropped.contains($0) }
      for (place, scenario) in live.enumerated() {
        onProgress?(
          done, (rounds - round) * live.count - place, scenario.title + (round < warmUps ? ", warming up" : ""))
        let opening = try driver.open(scenario)
        done += 1
        if let problem = opening.problem, !problem.isLaunch {
          dropped.append(scenario)
          onDrop?(scenario, problem)
        } else if round >= warmUps {
          try store(opening)
          if let problem = opening.problem { problems[scenario, default: [:]][problem, default: 0] += 1 }
        }
      }
    }
  }
}
