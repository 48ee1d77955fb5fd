import Foundation
import Testing

@testable import LaunchModel
@testable import LaunchQuery
@testable import LaunchTestSupport

@Suite struct CompareTests {
  /// Four groups of 30 launches a side with 10% noise, of which the first may be slower.
  private func failureRate(slowdown: Double, threshold: Double = 0.05, seed: Int) -> Double {
    var random = Seeded(seed)
    func side(_ run: String, slowdown: Double) -> [Launch] {
      (0..<120).map { number in
        let typical = Double(200 + 150 * (number % 4)) * (number % 4 == 0 ? 1 + slowdown : 1)
        return Launch(at: Double(number), typical * (1 + 0.1 * random.normal()), run: run, route: "\(number % 4)")
      }
    }
    let failures = (0..<300).count { _ in
      Comparison(side("main", slowdown: 0) + side("pr", slowdown: slowdown)) { $0.threshold = threshold }.hasFailed
    }
    return Double(failures) / 300
  }

  @Test func rarelyCriesWolf() {
    #expect(failureRate(slowdown: 0, seed: 1) <= 0.05)
    #expect(failureRate(slowdown: 0, threshold: 0, seed: 2) <= 0.05)
  }

  @Test func catchesOneGroupThatIsFifteenPercentSlower() {
    #expect(failureRate(slowdown: 0.15, seed: 3) >= 0.9)
  }

  @Test(arguments: [10, 30, 100])
  func falseAlarmsOfAllVerdictsTogetherAreRare(count: Int) {
    var random = Seeded(count)
    func side(_ run: String) -> [Launch] {
      (0..<4 * count).map {
        Launch(
          at: Double($0), random.chance(0.04) ? nil : 400 * (1 + 0.1 * random.normal()), run: run, route: "\($0 % 4)")
      }
    }
    #expect((0..<200).count { _ in Comparison(side("main") + side("pr")) { $0.percents = [50, 90] }.hasFailed } <= 10)
  }

  @Test func theStepThatGrewIsTheFirstCause() {
    var random = Seeded(5)
    func side(_ run: String, growth: Double) -> [Launch] {
      (0..<30).map { number in
        var start = 0.0
        let steps = [("Database", 250), ("Remote Config", 90 + growth), ("Layout", 360)].map { name, typical in
          let length = typical * (1 + 0.1 * random.normal())
          defer { start += length }
          return Phase(kind: .step, name: name, startMilliseconds: start, milliseconds: length)
        }
        var launch = Launch(at: Double(number), start, run: run)
        launch.phases =
          steps + [
            Phase(kind: .span, name: "a..b", startMilliseconds: 0, milliseconds: start),
            Phase(kind: .milestone, name: "ready", startMilliseconds: 0, milliseconds: 2 * start),
          ]
        return launch
      }
    }
    let causes = (0..<200).map { _ in
      Comparison(side("main", growth: 0) + side("pr", growth: 105)).rows[0].causes.map(\.phase.name)
    }
    #expect(causes.count { $0.first == "Remote Config" } >= 180)
    #expect(causes.count { $0.count > 1 } <= 10)
  }

  private func workspace(_ groups: [(run: String, device: String, count: Int, typical: Int)]) throws -> Workspace {
    let workspace = try Workspace()
    let fields = groups.flatMap { group in
      (0..<group.count).map {
        #""run":"\#(group.run)","device":"\#(group.device)","duration_ms":\#(group.typical + $0 % 5 - 2)"#
      }
    }
    try workspace.run("ingest", input: fields.enumerated().map { launchLine($0, $1) }.joined())
    return workspace
  }

  @Test func aChangeInDeviceMixIsNoRegression() throws {
    let workspace = try workspace([
      ("a", "new", 50, 200), ("a", "old", 5, 900), ("b", "new", 5, 200), ("b", "old", 50, 900), ("b", "odd", 4, 5000),
    ])
    let outcome = try workspace.run("compare", "--base", "run=a", "--head", "run=b")
    #expect(outcome.code == 0)
    #expect(outcome.output.hasPrefix("No slowdown found in 2 groups"))
    #expect(outcome.errors.contains("Skipped 1 group"))
  }

  @Test func failsOnlyOverTheThreshold() throws {
    let workspace = try workspace([("a", "x", 20, 400), ("b", "x", 20, 440)])
    let outcome = try workspace.run(
      "compare", "--base", "run=a,c", "--head", "run=b", "--head", "day=2026-03-01..2026-03-07", "--format", "markdown")
    #expect(outcome.code == 1)
    #expect(outcome.output.hasPrefix("### Launches are 10.0% slower in b on 2026-03-01..2026-03-07 (9."))
    #expect(outcome.output.contains("| 20 → 20 | 400.0 → 440.0 | +10.0% |"))
    #expect(try workspace.run("compare", "--base", "run=a", "--head", "run=b", "--fail-over", "10%").code == 0)
    #expect(try workspace.run("compare", "--base", "run=b", "--head", "run=a").output.contains("faster"))
  }

  @Test func theComparedDimensionDoesNotSplitGroups() throws {
    let workspace = try workspace([("a", "x", 9, 400), ("a", "y", 9, 800)])
    #expect(try workspace.run("compare", "--base", "device=x", "--head", "device=y").code == 1)
  }

  @Test func noDataNeverPasses() throws {
    let workspace = try workspace([("a", "x", 20, 400), ("b", "x", 4, 400)])
    #expect(try workspace.run("compare", "--base", "run=a", "--head", "run=b").code == 2)
    #expect(
      try workspace.run("compare", "--base", "run=a", "--head", "run=typo").errors.contains(
        "No timed launch matches --head"))
    #expect(try workspace.run("compare", "--base", "run=a", "--head", "run=a").code == 64)
  }
}
