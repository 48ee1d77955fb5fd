import Foundation
import Testing

@testable import LaunchTestSupport

@Suite struct HealthCommandTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  /// Twenty launches a day, spread over it. Each entry has a day's version and duration.
  private func ingest(
    days: [(version: String, milliseconds: Int)], from first: Int = 0, fields: String = #""app":"shop""#
  ) throws {
    let lines = days.enumerated().flatMap { day, entry in
      (0..<20).map {
        launchLine(
          (first + day) * 86_400 + $0 * 1200,
          #"\#(fields),"app_version":"\#(entry.version)","duration_ms":\#(entry.milliseconds + $0)"#)
      }
    }
    try workspace.run("ingest", input: lines.joined())
  }

  @Test func theSampleHasItsIncidentsAndThePageTellsThem() throws {
    try workspace.run("ingest", repository + "/examples/launches.jsonl")
    let outcome = try workspace.shell("launchdb health --format csv | cut -d, -f2-4,6,7")
    #expect(
      outcome.lines == [
        "kind,source,version,status,fixed_in", "dead_link,release,5.3.0,open,", "slower,release,5.3.0,open,",
        "fails,release,5.2.0,fixed,5.3.0",
      ])
    let next = try #require(try workspace.run("health").lines.last).dropFirst("Next: ".count)
    #expect(try workspace.shell("\(next) --format csv").lines.count > 10)

    let page = try workspace.run("report", "--by", "property.install", "--format", "html").output
    for text in [
      "2 open, 1 fixed.", "cold starts by push never finished", "Remote Config", "iPhone 13", "Typical launches",
      "scaled to a typical phone",
    ] { #expect(page.contains(text), "\(text)") }
    #expect(!page.contains(/<td>\d{3,5}<\/td>/))
  }

  @Test func untilGivesWhatItWouldHaveSaid() throws {
    try ingest(days: [("1.0", 400), ("1.0", 400), ("1.0", 400), ("1.1", 500), ("1.1", 500), ("1.2", 400), ("1.2", 400)])
    let days = ["02", "04", "06", "08"].map { "2026-03-" + $0 }
    let outcomes = try days.map { try workspace.run("health", "--until", $0) }
    #expect(outcomes.map(\.code) == [0, 0, 1, 0])
    #expect(
      outcomes.map { $0.output.prefix(15) } == [
        "Too little data", "No findings. On", "1 open.\n\nOPEN  ", "0 open, 1 fixed",
      ])
    #expect(outcomes[2].output.contains("so it could be either"))
    #expect(outcomes[2].output.contains("first launches aren't marked"))
    #expect(outcomes[2].errors.contains("More data would help: device"))
    #expect(try workspace.run("health", "--since", "2026-03-07", "--format", "json").output.contains("slower") == false)
  }

  @Test func eachAppHasItsOwnLatestRelease() throws {
    try ingest(days: [("v1.0", 400), ("2.0 (7)", 500), ("3.0-beta.1", 400), ("dev", 400)])
    try ingest(days: [("2.0", 300), ("3.0", 300)], from: 10, fields: #""app":"driver""#)
    let outcome = try workspace.run("compare")
    #expect(outcome.code == 1)
    #expect(outcome.output.hasPrefix("Launches of shop are 24.4% slower in 2.0 "), "\(outcome.output)")
    #expect(try workspace.run("compare", "--app", "driver").code == 0)
    #expect(try workspace.run("list", "--app-version", "1.0", "--format", "csv").lines.count == 21)
  }

  @Test func aLinkIsJudgedByTheLatestRelease() throws {
    let link = #""route":"universal_link","url":"https://shop.example/gift/1","handled":"#
    try ingest(days: [("1.0", 400), ("1.0", 400), ("1.0", 400)], fields: link + "true")
    try ingest(days: [("2.0", 400)], from: 3, fields: link + "false")
    try workspace.write(
      "aasa", #"{"applinks":{"details":[{"appID":"ABCDE12345.shop","components":[{"/":"/gift/*"}]}]}}"#)
    let outcome = try workspace.run("links", "aasa", "--host", "shop.example")
    #expect(outcome.code == 1)
    #expect(outcome.output.contains("is dead in 2.0"))
  }

  @Test(arguments: [(2, 0), (10, 1)] as [(Int, Int32)]) func checkFailsWhenManyLaunchesNeverFinish(
    count: Int, code: Int32
  ) throws {
    try ingest(days: [("1.0", 400)])
    try workspace.run("ingest", input: (0..<count).map { launchLine($0 + 1, #""outcome":"incomplete""#) }.joined())
    let outcome = try workspace.run("check", "-", input: #"{"expect":[{"p90_ms":800}]}"#)
    #expect(outcome.code == code)
    #expect(
      (outcome.output + outcome.errors).contains(
        code == 0 ? "2 launches never finished" : "10 of 30 launches are incomplete"))
  }

  @Test func readyIsJudgedToo() throws {
    for (run, ready) in [("main", 900), ("pr", 1300)] {
      let lines = (0..<10).map { number in
        let start = number * 60_000
        return lifecycle(
          ["\(start) didFinishLaunching", "\(start + 400) didBecomeActive", "\(start + ready + number) ready"],
          process: "\(run)\(number)")
      }
      try workspace.run("ingest", "--run", run, input: lines.joined())
    }
    let outcome = try workspace.run("compare", "--base", "run=main", "--head", "run=pr")
    #expect(outcome.code == 1)
    #expect(outcome.output.hasPrefix("Cold starts until ready are 44."))
  }

  @Test func wrongClocksAndABetaChangeNeitherThePagesLeadNorItsCharts() throws {
    func page() throws -> (lead: Substring?, charts: [Substring]) {
      let html = try workspace.run("report", "--format", "html").output
      return (
        html.firstMatch(of: /2\.0 made launches \d+% slower/)?.0,
        html.matches(of: /<div class="trend">.*?<\/div>/).map(\.0)
      )
    }
    try ingest(days: Array(repeating: ("1.0", 400), count: 6) + Array(repeating: ("2.0", 500), count: 6))
    let before = try page()
    let strays = [-400, 4000].map { launchLine($0 * 86_400, #""app":"shop","app_version":"2.0","duration_ms":9000"#) }
    try workspace.run("ingest", input: strays.joined())
    #expect(before.charts.count == 1)
    #expect(try page().charts == before.charts)
    try ingest(days: [("2.1-beta.1", 500)], from: 12)
    #expect(try page().lead == "2.0 made launches 24% slower")
  }
}
