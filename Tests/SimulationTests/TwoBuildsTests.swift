import Foundation
import LaunchQuery
import LaunchSimulator
import Testing

@testable import LaunchTestSupport
@testable import launchdb

/// How often `ab` is right, on a simulated machine. `AB_TRIALS` gives more trials, for the figures in the docs.
@Suite struct TwoBuildsTests {
  private let trials = ProcessInfo.processInfo.environment["AB_TRIALS"].flatMap { Int($0) } ?? 50

  /// The rows of each trial. The head opens the link `slowdown` times slower.
  private func runs(on machine: FakeDevice.Machine, slowdown: Double) throws -> [[BuildComparison.Row]] {
    let builds = ["base", "head"].map { AppBundle(path: $0, bundleID: "com.example.shop", executable: "Shop") }
    let scenarios = [nil, "shop://cart"].map { Scenario(url: $0, from: .cold) }
    return try (0..<trials).map { seed in
      let device = FakeDevice(machine, seed: seed) { $0 == "head" && $1 != nil ? slowdown : 1 }
      let driver = Driver(builds[0], on: device, settings: .init())
      var comparison = BuildComparison(of: scenarios.map(\.storedName), threshold: 0.05)
      try Alternation(base: builds[0], head: builds[1], by: driver, limits: .init()).run(scenarios) {
        comparison.add($1, to: $0)
      }
      return comparison.rows(atLimit: true)
    }
  }

  private func share(of runs: [[BuildComparison.Row]], _ name: String, where holds: ([BuildComparison.Row]) -> Bool)
    -> Double
  {
    let share = Double(runs.count(where: holds)) / Double(runs.count)
    let launches = runs.map { $0[1].figures.head.timed }.sorted()
    print("FIGURE ab, \(name): \(share), in \(launches[launches.count / 2]) launches a side")
    return share
  }

  @Test(arguments: [(0.04, 0.02), (0.35, 0.05)])
  func equalBuildsSeldomFail(noise: Double, most: Double) throws {
    let runs = try runs(on: .init(launchNoise: noise), slowdown: 1)
    #expect(share(of: runs, "false alarms at \(noise)") { $0.contains { $0.verdict.isRegression } } <= most)
  }

  @Test(arguments: [(0.04, 1.1, 0.95, 30), (0.35, 1.25, 0.8, 100)])
  func aSlowerLinkIsCaught(noise: Double, slowdown: Double, least: Double, launches: Int) throws {
    let runs = try runs(on: .init(launchNoise: noise), slowdown: slowdown)
    #expect(share(of: runs, "caught at \(noise)") { $0[1].verdict == .slower } >= least)
    #expect(runs.map { $0[1].figures.head.timed }.sorted()[trials / 2] <= launches)
  }

  @Test(arguments: [1, 1.1])
  func aQuietMachineDecidesWithinTwentyLaunches(slowdown: Double) throws {
    for rows in try runs(on: .init(launchNoise: 0.01, installNoise: 0), slowdown: slowdown) {
      #expect(rows.map(\.verdict) == [.same, slowdown > 1 ? .slower : .same])
      #expect(rows.map(\.figures.head.timed).max() ?? .max <= 20)
    }
  }
}
