import Foundation
import Testing

@testable import LaunchTestSupport

/// The real binary's `ab`, against `Tests/StandIn/xcrun`.
@Suite struct ABTests {
  let standIn: StandIn
  var workspace: Workspace { standIn.workspace }

  init() throws {
    standIn = try StandIn()
    try standIn.build("base.app")
  }

  private func ab(_ flags: String, head files: [String: String] = [:]) throws -> RunResult {
    try standIn.build("head.app", files: files)
    return try standIn.run("launchdb ab base.app head.app --replace \(flags)")
  }

  @Test func aSlowerHeadGivesACommentWithItsPhases() throws {
    let outcome = try ab("--max-repeat 6 --format markdown", head: ["delay": "100"])
    #expect(outcome.code == 1, "\(outcome.errors)")
    #expect(outcome.lines.first?.hasPrefix("### direct, cold start: 25.0% slower") == true)
    #expect(
      outcome.output.contains("| UIKit's start → didFinishLaunching | 40 | 140 | +100 | yes |"), "\(outcome.output)")
    let installs = try standIn.calls().filter { $0.contains("install") }.prefix(8).map {
      $0.hasPrefix("un") ? "-" : $0.suffix(8)
    }
    #expect(installs == ["-", "base.app", "-", "head.app", "-", "head.app", "-", "base.app"])
    let later = try workspace.run(
      "compare", "--base", "property.side=base", "--head", "property.side=head", "--pair-by", "property.pair")
    #expect(later.output.contains("25.0% slower"))
  }

  @Test func aLinkThatOneBuildLacksIsNewOrBroken() throws {
    try standIn.build("base.app", files: ["lacks-added": ""])
    let outcome = try ab("--max-repeat 2 --url added://a --url lost://a --format csv", head: ["lacks-lost": ""])
    #expect(outcome.code == 1)
    let verdicts = outcome.lines.dropFirst().map { $0.split(separator: ",", omittingEmptySubsequences: false)[15] }
    #expect(verdicts == ["inconclusive", "new", "broken"])
  }

  @Test func theSimulatorIsLeftAsItWasFound() throws {
    try workspace.shell("rm -r App.app")
    try standIn.setDevices(["Shutdown"])
    let outcome = try standIn.run(
      "launchdb ab base.app base.app --simulator U0 --max-repeat 1 --url shop://a --env A=1")
    #expect(outcome.code == 2, "\(outcome.errors)")
    let undone = try standIn.calls().suffix(4).map { $0.split(separator: " ").prefix(4).joined(separator: " ") }
    #expect(
      undone == [
        "spawn U0 launchctl unsetenv", "spawn U0 defaults delete", "uninstall U0 com.example.shop", "shutdown U0",
      ])
  }

  @Test func buildsThatCannotBeComparedAreRefused() throws {
    try standIn.build("other.app", id: "com.example.other")
    try standIn.build("debug.app", files: ["Shop.debug.dylib": ""])
    for (head, cause) in [("other.app", "two apps"), ("debug.app", "Debug"), ("base.app", "--replace")] {
      let outcome = try standIn.run("launchdb ab base.app \(head)")
      #expect(outcome.code == 64)
      #expect(outcome.errors.contains(cause))
    }
    #expect(try !workspace.read("calls").contains("install"))
  }

  @Test func ctrlCGivesTheVerdictSoFar() throws {
    let ab = try standIn.start("launchdb ab base.app base.app --replace --repeat 100")
    try eventually { try workspace.count("launches") ?? 0 > 0 }
    let outcome = try ab.stop(SIGINT)
    #expect(outcome.code == 130)
    #expect(outcome.output.hasPrefix("Inconclusive."))
  }

  @Test(arguments: [("false", 0), ("true", 2)] as [(String, Int32)])
  func theActionFailsOnInconclusiveOnlyIfAsked(asked: String, code: Int32) throws {
    let inputs =
      "BASE=base.app HEAD=base.app URLS='shop://a?$(touch${IFS}ran)' MAX_REPEAT=1 FAIL_ON_INCONCLUSIVE=\(asked)"
    let outcome = try standIn.run(
      "env \(inputs) GITHUB_OUTPUT=outputs GITHUB_STEP_SUMMARY=summary RUNNER_TEMP=. '\(repository)/scripts/action'")
    #expect(outcome.code == code, "\(outcome.errors)")
    #expect(try workspace.read("outputs").contains("verdict=inconclusive\n"))
    #expect(try workspace.read("summary").hasPrefix("### Inconclusive."))
    #expect(!workspace.exists("ran"))
  }

  @Test(arguments: [true, false])
  func theSampleScriptFailsUnlessTheDelayShows(shows: Bool) throws {

    let deaf = shows ? "" : "DEAF=1"
    let outcome = try standIn.run(
      "env \(deaf) BUNDLE=com.example.launchdb-sample REPEAT=1 AB_REPEAT=6 LAUNCHDB_BINARY=launchdb '\(repository)/examples/SampleApp/prove' out"
    )
    #expect(outcome.code == (shows ? 0 : 1), "\(outcome.errors)")
    #expect(outcome.errors.contains(shows ? "The delay shows" : "doesn't show"))
  }
}
