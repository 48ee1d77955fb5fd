import Foundation
import Testing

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

  private func compare(_ flags: String = "") throws -> Outcome {
    try workspace.shell("launchdb compare --base run=main --head run=pr \(flags)")
  }

  @Test func aRouteThatAlwaysCrashesIsBrokenAndNotExercised() throws {
    for (index, route) in ["direct", "universal_link"].enumerated() {
      try ingest("main", #""route":"\#(route)""#, from: index * 100) { _ in 700 }
      try ingest("pr", #""route":"\#(route)""#, from: 500 + index * 100) { index == 1 || $0 == 0 ? nil : 700 }
    }
    let outcome = try compare("--format markdown")
    #expect(outcome.code == 1 && outcome.errors.isEmpty)
    #expect(outcome.output.hasPrefix("### Launches broke in 1 of 2 groups\n\nBase: run=main. Head: run=pr."))
    #expect(
      outcome.output.contains("- universal_link, cold: 30 of 30 launches") && outcome.output.contains("<details>"))
    #expect(try compare("--route direct").code == 0)
    #expect(try compare("--format junit").output.contains(#"tests="2" failures="1""#))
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
    #expect(try compare().errors.contains("1 group missing from the head"))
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
    #expect(outcome.code == 1 && outcome.output.contains("Perf/testC: 803 → 1603 ms."))
  }

  @Test func aTailThatRoseIsNotedAndCanFail() throws {
    try ingest("main", #""route":"direct""#, from: 0) { _ in 650 }
    try ingest("pr", #""route":"direct""#, from: 100) { $0 % 6 == 0 ? 3700 : 650 }
    #expect(try compare().errors.contains("p90 rose in 1 group"))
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
        "universal_link, cold, iOS 18.4: 705 → 814 ms. Remote Config: 92 → 201 ms.\n"))
    #expect(
      try compare("--format json").output.contains(
        #""causes":[{"phase":"Remote Config","base_ms":92.0,"head_ms":201.0}]"#))
    let budget = #"{"expect":[{"phase":"Remote Config","p50_ms":100}]}"#
    #expect(try ["main", "pr"].map { try workspace.run("check", "-", "--run", $0, input: budget).code } == [0, 1])
  }
}
