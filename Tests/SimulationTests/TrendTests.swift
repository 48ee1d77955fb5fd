import Foundation
import Testing

@testable import LaunchModel
@testable import LaunchQuery
@testable import LaunchTestSupport

@Suite struct TrendTests {
  /// 30 nights of 4 groups of 10 launches, with 10% noise a launch and 2% a night. `level` moves the first group.
  private func simulate(seed: Int, level: (_ night: Int) -> Double) -> [Trend] {
    var random = Seeded(seed)
    return (0..<60).map { _ in
      let nights = (0..<30).map { _ in 1 + 0.02 * random.normal() }
      return Trend(
        (0..<1200).map { number in
          let night = number / 40
          let group = number % 4
          let typical = 500 * nights[night] * (group == 0 ? level(night) : 1)
          return Launch(
            at: Double(night * 86_400 + number % 40), typical * (1 + 0.1 * random.normal()), route: "\(group)")
        })
    }
  }

  /// Ten launches a day, at the given times.
  private func days(_ levels: [Double?]) -> [Launch] {
    levels.enumerated().flatMap { day, level in
      (0..<10).map { number in
        Launch(at: Double(day * 86_400 + number), level.map { $0 + Double(number + day * 7 % 5) })
      }
    }
  }

  private func repeating(_ stretches: (level: Double?, days: Int)...) -> [Launch] {
    days(stretches.flatMap { repeatElement($0.level, count: $0.days) })
  }

  @Test func datesAStepToWithinADay() {
    let found = simulate(seed: 1) { $0 >= 18 ? 1.15 : 1 }.count {
      $0.rows[0].verdict == .slower && (17...19).contains($0.rows[0].since ?? 0)
    }
    #expect(found >= 54)
  }

  @Test func findsACreep() {
    #expect(simulate(seed: 2) { pow(1.008, Double($0)) }.count { $0.rows[0].verdict == .slower } >= 54)
  }

  @Test func rarelyCriesWolfEvenAfterOneSlowNight() {
    #expect(simulate(seed: 3) { $0 == 20 ? 1.6 : 1 }.count(where: \.hasFailed) <= 3)
  }

  @Test func datesASlowdownToWhereTheSlowerStretchBegan() throws {
    let workspace = try Workspace()
    let lines = (0..<120).map { number in
      let day = number / 10
      let load = [100, 400, 200][number / 40]
      return launchLine(
        day * 86_400 + number,
        #""app_version":"5.\#(day / 4)","duration_ms":\#(400 + load),"phases":{"Load":\#(load),"Draw":400}"#)
    }
    try workspace.run("ingest", input: lines.joined())
    let outcome = try workspace.run("trend", "--format", "csv")
    #expect(outcome.code == 0)
    #expect(outcome.lines[1].contains(",12,500.0,600.0,"))
    #expect(outcome.lines[1].contains(",2026-03-06,slower,Load: 100.0 → 200.0 ms,"))
    #expect(
      try workspace.run("trend", "--format", "json").output.contains(
        #""steps":[{"since":"2026-03-06","before_ms":500.0,"after_ms":800.0},{"since":"2026-03-10","before_ms":800.0,"#)
    )
    #expect(try ["5%", "25%"].map { try workspace.run("trend", "--fail-over", $0).code } == [1, 0])
    #expect(try workspace.run("trend", "--every", "app_version").output.contains("skipped"))
  }

  @Test func aGainThatIsLostAgainIsSlower() {
    let row = Trend(repeating((600, 4), (400, 19), (560, 7))).rows[0]
    #expect(row.verdict == .slower)
    #expect(row.since == 23)
  }

  @Test func aSlowdownThatWasFixedIsSteady() {
    let row = Trend(repeating((400, 12), (600, 6), (400, 12))).rows[0]
    #expect(row.verdict == .steady)
    #expect(row.steps.map(\.since) == [12, 18])
  }

  @Test func theLatestNightIsALevelButItsFirstLaunchIsNot() {
    #expect(Trend(repeating((400, 29), (800, 1))).rows[0].since == 29)
    #expect(Trend(repeating((400, 29)) + [Launch(at: 29 * 86_400, 800)]).rows[0].verdict == .steady)
  }

  @Test func aSteadyRowShowsWhatWasMeasured() throws {
    let levels = (0..<20).map { (day: Int) -> Double? in
      let noisy: Int = 320 + day * 7 % 5 * 40
      return Double(noisy) * (day < 10 ? 1 : 1.08)
    }
    let row = Trend(days(levels)).rows[0]
    #expect(row.verdict == .steady)
    #expect((0.06...0.1).contains(try #require(row.change)))
  }

  @Test func launchesThatStopFinishingAreBrokenUntilThatIsFixed() {
    #expect(Trend(repeating((400, 20), (90_000, 5), (nil, 5))).rows.map(\.since) == [20])
    #expect(Trend(repeating((400, 29), (nil, 1))).rows.map(\.verdict) == [.broken])
    #expect(Trend(repeating((400, 20), (nil, 5), (400, 2))).rows.map(\.verdict) == [.steady])
  }

  @Test func anyDimensionCanBeThePeriodInTheOrderOfItsFirstLaunch() throws {
    let workspace = try Workspace()
    for (number, commit) in ["f1", "a2", "e3", "b4", "d5", "c6"].enumerated() {
      let lines = (0..<5).map { launchLine(number * 10 + $0, #""duration_ms":\#((number < 4 ? 400 : 500) + $0)"#) }
      try workspace.run("ingest", "--property", "commit=\(commit)", input: lines.joined())
    }
    let outcome = try workspace.run("trend", "--every", "property.commit", "--fail-over", "10%")
    #expect(outcome.code == 1)
    #expect(outcome.output.hasPrefix("Launches are 24.9% slower since d5 (402 → 502 ms).\n"))
  }
}
