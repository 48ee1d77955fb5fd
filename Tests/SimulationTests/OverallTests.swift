import Foundation
import Testing

@testable import LaunchModel
@testable import LaunchQuery
@testable import LaunchTestSupport

/// Field data, whose groups are each too small to judge.
@Suite struct OverallTests {
  private func compareReleases(_ launches: [Launch]) -> Comparison {
    Comparison(launches, by: .appVersion, base: "5.2.0", head: "5.3.0")
  }

  @Test(arguments: 0..<3) func aSlowerReleaseShowsWhileUsersMoveToNewerPhones(seed: Int) throws {
    let launches = FieldData(slowdown: 0.1).launches(seed: seed)
    let row = try #require(compareReleases(launches).overall.first)
    #expect(row.verdict == .slower)
    #expect(abs(try #require(row.change?.fraction) - 0.1) < 0.02)
    #expect(row.causes.map(\.phase.name) == ["Remote Config"])
    let trend = try #require(Trend(launches).overall.first)
    #expect(trend.verdict == .slower)
    #expect(trend.blame == .versions(["5.3.0"]))
  }

  @Test func aMoveToOlderPhonesIsNoSlowdown() {
    let alarms = (0..<20).count { seed in
      let launches = FieldData(count: 6000, drift: -1).launches(seed: seed)
      return compareReleases(launches).hasFailed || Trend(launches).hasFailed
    }
    #expect(alarms <= 1)
  }

  @Test func aSlowdownThatAllVersionsShareIsLaidToNone() {
    let launches = FieldData(count: 9000, outage: 0.25).launches(seed: 1).filter {
      $0.key.time < nineOClock + 49 * Microseconds.day
    }
    #expect(Trend(launches).overall.first?.blame == .everyVersion)
  }

  @Test func crashesArePooledToo() {
    let launches = FieldData(count: 9000, crashes: 0.04).launches(seed: 1)
    #expect(compareReleases(launches).overall.map(\.verdict) == [.broken])
    #expect(Trend(launches).overall.map(\.verdict) == [.broken])
  }

  @Test func theAnswerIsOneSentenceAndAFewRows() throws {
    let workspace = try Workspace()
    try workspace.run("ingest", input: FieldData(slowdown: 0.1).launches(seed: 7).map(\.line).joined())
    let compare = "launchdb compare --base app_version=5.2.0 --head app_version=5.3.0"
    let outcome = try workspace.shell(compare + " 2>&1")
    #expect(outcome.code == 1)
    #expect(outcome.lines.count < 45)
    let sentence = /Cold starts are (9|10)\.\d% slower in 5\.3\.0 \(.*\), like for like\. Remote Config: \d+ → \d+ ms\./
    #expect(outcome.lines[0].wholeMatch(of: sentence) != nil, "\(outcome.lines[0])")
    #expect(try workspace.shell(compare + " --all").lines.count > 300)

    let groups = try workspace.shell(compare + " --format csv").lines
    #expect(groups[0].hasSuffix(",detectable,overall_change,overall_verdict,pairs,overall_effects"))
    #expect(groups.dropFirst().allSatisfy { $0.hasSuffix(",slower,,") })
    #expect(try workspace.shell(compare + " --overall --format csv").lines.count == 2)
    #expect(try workspace.shell(compare + " --overall --by route --format csv").lines.count == 5)
    let trend = try workspace.shell("launchdb trend --fail-over 5% --format markdown")
    #expect(trend.code == 1)
    #expect(trend.lines[0].contains("like for like, in version 5.3.0. Remote Config"))
    #expect(trend.output.count < 4000)
  }

  @Test(arguments: 0..<2)
  func whatSlowedEveryVersionIsNotLaidToTheLatest(seed: Int) {
    let launches = FieldData(count: 9000, outage: 0.3).launches(seed: seed)
    #expect(!Comparison(launches, by: .appVersion, base: "5.2.0", head: "5.3.0").hasFailed)
  }

  @Test(arguments: [0.1, 0])
  func theNightlyJobJudgesTheLatestReleaseLikeForLike(slowdown: Double) throws {
    let workspace = try Workspace()
    try workspace.shell("mkdir logs")
    var field = FieldData(count: 9000, slowdown: slowdown)
    field.firstDay = Day(number: Day(containing: Timestamp.now.microseconds).number - 60)
    try workspace.write("logs/field.jsonl", field.launches(seed: 1).map(\.line).joined())
    #expect(try workspace.shell("'\(repository)/scripts/nightly' logs out").code == (slowdown > 0 ? 1 : 0))
    let page = try #require(workspace.read("out/index.html").split(separator: "<body>").last)
    let expected =
      slowdown > 0
      ? /5.3.0 made cold starts (?:9\.\d|10|11)% slower .*Remote Config/ : /No findings. A slowdown of \d+% in 5.3.0/
    #expect(page.contains(expected))
    #expect(try workspace.read("out/health.md").replacingOccurrences(of: "\\", with: "").contains(expected))
    #expect(page.contains(/class="[^"]*(slower|bad)/) == (slowdown > 0))
    #expect(try workspace.shell("ls out").lines == ["health.md", "index.html"])
  }
}
