import Foundation
import Testing

@testable import LaunchQuery

@Suite struct TrendTests {
  /// 30 nights of 4 groups of 10 launches, with 10% noise a launch and 2% a night. `level` moves the first group.
  private func simulate(seed: Int, level: (_ night: Int) -> Double) -> [Trend] {
    var random = Seeded(seed)
    return (0..<150).map { _ in
      let nights = (0..<30).map { _ in 1 + 0.02 * random.normal() }
      let series = (0..<4).map { group in
        let points = nights.enumerated().map { night, noise in
          var sample = Sample(
            (0..<10).map { _ in 500 * noise * (group == 0 ? level(night) : 1) * (1 + 0.1 * random.normal()) })
          return Trend.Point(period: "\(night)", median: sample.percentile(50) ?? 0, timed: 10)
        }
        return (["\(group)"] as [String?], points)
      }
      return Trend(
        series: Dictionary(uniqueKeysWithValues: series), dimensions: [.route], period: .day, threshold: 0.05)
    }
  }

  @Test func datesAStepToWithinADay() {
    let found = simulate(seed: 1) { $0 >= 18 ? 1.15 : 1 }.count {
      $0.rows[0].verdict == .slower && abs($0.rows[0].since ?? 0) - 17 <= 2 && $0.rows[0].since ?? 0 >= 17
    }
    #expect(found >= 135)
  }

  @Test func findsACreep() {
    #expect(simulate(seed: 2) { pow(1.008, Double($0)) }.count { $0.rows[0].verdict == .slower } >= 135)
  }

  @Test func rarelyCriesWolfEvenAfterOneSlowNight() {
    #expect(simulate(seed: 3) { $0 == 29 ? 1.6 : 1 }.count { $0.count(.steady) < 4 } <= 7)
  }

  @Test func comparesTheLatestLevelWithTheFirst() throws {
    let workspace = try Workspace()
    let lines = (0..<120).map { number in
      let (day, load) = (number / 10, [100, 400, 200][number / 40])
      return launchLine(
        day * 86_400 + number,
        #""app_version":"5.\#(day / 4)","duration_ms":\#(400 + load),"phases":{"Load":\#(load),"Draw":400}"#)
    }
    try workspace.run("ingest", input: lines.joined())
    let outcome = try workspace.run("trend", "--format", "csv")
    #expect(outcome.code == 0 && outcome.lines[1].contains(",12,500.0,600.0,"))
    #expect(outcome.lines[1].hasSuffix(",2026-03-10,slower,Load: 100.0 → 200.0 ms"))
    #expect(try ["5%", "25%"].map { try workspace.run("trend", "--fail-over", $0).code } == [1, 0])
    #expect(try workspace.run("trend", "--every", "app_version").output.contains("skipped"))
    let page = try workspace.run("report", "--format", "html").output
    #expect(page.contains("500 → 600 ms (+20.0%) since 2026-03-10, in version 5.2. Load: 100 → 200 ms."))
  }
}
