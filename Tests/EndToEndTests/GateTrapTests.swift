import Foundation
import Testing

@testable import LaunchTestSupport

/// The ways in which a gate can stay green while launches get worse.
@Suite struct GateTrapTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  /// Launches with 10% noise. A `typical` of nil is a crash.
  private func ingest(_ run: String, _ fields: String, count: Int = 30, from first: Int, typical: (Int) -> Double?)
    throws
  {
    var random = Seeded(first)
    let lines = (0..<count).map { number in
      let ending =
        typical(number).map { #""duration_ms":\#($0 * (1 + 0.1 * random.normal()))"# } ?? #""outcome":"incomplete""#
      return launchLine(first + number, #""run":"\#(run)","start_state":"cold",\#(fields),\#(ending)"#)
    }
    try workspace.run("ingest", input: lines.joined())
  }

  private func compare(_ flags: String = "") throws -> RunResult {
    try workspace.shell("launchdb compare --base run=main --head run=pr \(flags)")
  }

  @Test func aRouteThatAlwaysCrashesIsBrokenAndNotExercised() throws {
    for (index, route) in ["direct", "universal_link"].enumerated() {
      try ingest("main", #""route":"\#(route)""#, from: index * 100) { _ in 700 }
      try ingest("pr", #""route":"\#(route)""#, from: 500 + index * 100) { index == 1 || $0 == 0 ? nil : 700 }
    }
    let outcome = try compare("--format markdown")
    #expect(outcome.code == 1)
    #expect(outcome.errors.isEmpty)
    #expect(outcome.output.hasPrefix("### universal_link, cold: broken in pr, with 30 of 30 launches"))
    #expect(outcome.output.contains("<details>"))
    #expect(try compare("--route direct").code == 0)
    #expect(try compare("--format junit").output.contains(#"tests="3" failures="2""#))
    for (picks, code) in [
      (#""route":"universal_link""#, 1), (#""route":"direct""#, 0), (#""outcome":"incomplete""#, 0),
    ] {
      #expect(try workspace.run("check", "-", "--run", "pr", input: #"{"expect":[{\#(picks)}]}"#).code == code)
    }
  }

  @Test func aMissingGroupIsInTheHeadline() throws {
    try ingest("main", #""route":"push""#, from: 0) { _ in 700 }
    for (index, run) in ["main", "pr"].enumerated() {
      try ingest(run, #""route":"direct""#, from: 100 + index * 100) { _ in 700 }
    }
    #expect(try compare().output.contains("1 group missing from the head"))
    #expect(try [compare().code, compare("--require-all").code] == [0, 1])
  }

  @Test func oneTestOfThreeIsJudgedByItself() throws {
    for (run, slow) in [("main", "0.80"), ("pr", "1.60")] {
      let lines = [("A", "0.80"), ("B", "0.80"), ("C", slow)].map { test, seconds in
        "Test Case '-[UI.Perf test\(test)]' measured [Duration (AppLaunch), s] average: 1, values: [\((1...5).map { seconds + "\($0)" }.joined(separator: ", "))]\n"
      }
      try workspace.run("ingest", "--run", run, input: lines.joined())
    }
    let outcome = try compare()
    #expect(outcome.code == 1)
    #expect(outcome.output.hasPrefix("direct, cold, Perf/testC: 99.6% slower in pr"))
  }

  @Test func aTailThatRoseIsNotedAndCanFail() throws {
    try ingest("main", #""route":"direct""#, from: 0) { _ in 650 }
    try ingest("pr", #""route":"direct""#, from: 100) { $0 % 6 == 0 ? 3700 : 650 }
    #expect(try compare().output.contains("p90 rose in 1 group"))
    #expect(try [compare().code, compare("--percentile 50,90").code] == [0, 1])
  }

  @Test func lastComparesAgainstTodaysMain() throws {
    try ingest("main", #""route":"direct""#, count: 200, from: 0) { $0 < 170 ? 1000 : 600 }
    try ingest("pr", #""route":"direct""#, from: 300) { _ in 726 }
    #expect(try [compare().code, compare("--last 30").code] == [0, 1])
  }

  @Test func aSlowerRowNamesItsStepAndAPhaseCanHaveABudget() throws {
    for (run, config) in [("main", 92), ("pr", 201)] {
      let lines = (0..<10).map { number in
        let step =
          #"{"type":"track","ts":"\#(time(110))","process":"\#(number)","name":"Remote Config","properties":{"step":"launch","duration_ms":\#(config)}}"#
        let steps = [
          "0 processStart os_version=18.4", "100 didFinishLaunching url=https://a.example/\(run)",
          "\(613 + config) didBecomeActive",
        ]
        return lifecycle(steps, process: "\(number)") + step + "\n"
      }
      try workspace.run(
        "ingest", "--run", run,
        input: lines.joined().replacingOccurrences(of: "03-02", with: run == "pr" ? "03-03" : "03-02"))
    }
    #expect(
      try compare("--format markdown").output.contains(
        "Cold starts are 15.5% slower in pr (15.5% to 15.5%), 705 → 814 ms. Remote Config: 92 → 201 ms.\n"))
    #expect(
      try compare("--format json").output.contains(
        #""causes":[{"phase":"Remote Config","base_ms":92.0,"head_ms":201.0}]"#))
    let budget = #"{"expect":[{"phase":"Remote Config","p50_ms":100}]}"#
    #expect(try ["main", "pr"].map { try workspace.run("check", "-", "--run", $0, input: budget).code } == [0, 1])
  }

  @Test(arguments: [2100, nil]) func oneLinkOfManyIsJudgedByItself(typical: Double?) throws {
    for link in 0..<25 {
      for run in ["main", "pr"] {
        let fields = #""route":"url_scheme","properties":{"scenario":"shop://\#(link)"}"#
        try ingest(run, fields, count: 10, from: link * 10 + (run == "pr" ? 5000 : 0)) { _ in
          link == 7 && run == "pr" ? typical : 700
        }
      }
    }
    let outcome = try compare()
    #expect(outcome.code == 1)
    #expect(outcome.output.hasPrefix("shop://7, cold: "), "\(outcome.output)")
    #expect(outcome.errors.contains("can't tell the code from the machine"))
  }

  @Test func aGroupThatMainHasStoppedHavingIsNotMissing() throws {
    for (day, system) in ["26.1", "26.1", "26.2"].enumerated() {
      try ingest("main", #""os_version":"\#(system)""#, from: day * 86_400) { _ in 700 }
    }
    try ingest("pr", #""os_version":"26.2""#, from: 300_000) { _ in 700 }
    let outcome = try compare("--require-all --fail-over 10%")
    #expect(outcome.code == 0, "\(outcome.output)")
  }

  @Test func oneOfTwoSimulatorsThatTakeTurnsIsMissing() throws {
    for job in 0..<6 { try ingest("main", #""device":"\#(job % 2)""#, from: job * 7200) { _ in 700 } }
    try ingest("pr", #""device":"1""#, from: 300_000) { _ in 700 }
    #expect(try compare("--require-all").code == 1)
  }

  @Test func aRareGroupIsAbsentByChance() throws {
    try ingest("main", #""route":"widget""#, count: 6, from: 0) { _ in 700 }
    try ingest("main", #""route":"direct""#, count: 600, from: 10) { _ in 700 }
    try ingest("pr", #""route":"direct""#, from: 5000) { _ in 700 }
    #expect(try compare("--require-all").code == 0)
  }

  @Test func aBudgetCountsOutliersAndHoldsForEachMeasure() throws {
    try ingest("hung", #""route":"push""#, from: 0) { $0 < 2 ? 200 : 90_000 }
    try ingest("mixed", #""measure":"a..b""#, count: 100, from: 100) { _ in 200 }
    try ingest("mixed", #""measure":"a..c""#, count: 5, from: 300) { _ in 2000 }
    for (run, reason) in [("hung", "p90_ms is "), ("mixed", "p90_ms of a..c is ")] {
      let outcome = try workspace.run("check", "-", "--run", run, input: #"{"expect":[{"p90_ms":800}]}"#)
      #expect(outcome.code == 1)
      #expect(outcome.output.contains(reason))
    }
    #expect(
      try workspace.run("check", "-", "--run", "hung", input: #"{"expect":[{"p90_ms":800}]}"#).output.contains(
        "with 28 outliers"))
  }

  @Test func aPhaseIsJudgedInPlaceOfTheLaunch() throws {
    try ingest("main", #""phases":{"Feed":100}"#, from: 0) { _ in 700 }
    try ingest("pr", #""phases":{"Feed":150}"#, from: 100) { _ in 700 }
    #expect(try [compare().code, compare("--phase Feed").code, compare("--phase Fed").code] == [0, 1, 2])
    #expect(try compare("--phase Fed").errors.contains("Did you mean Feed?"))
    let report = try workspace.run("report", "--by", "run", "--phase", "Feed", "--format", "csv")
    #expect(report.lines[2].hasPrefix("pr,30,0.5,0,0,30,0,150.0,"))
  }
}
