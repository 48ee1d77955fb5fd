import Foundation
import Testing

@testable import LaunchTestSupport

/// The real binary's `ab`, against `Tests/FakeTools/xcrun`.
@Suite struct ABTests {
  let simulator: FakeSimulator
  var workspace: Workspace { simulator.workspace }

  init() throws {
    simulator = try FakeSimulator()
    try simulator.build("base.app")
  }

  private func ab(_ flags: String, head files: [String: String] = [:]) throws -> RunResult {
    try simulator.build("head.app", files: files)
    return try simulator.run("launchdb ab base.app head.app --replace \(flags)")
  }

  @Test func aSlowerHeadGivesACommentWithItsPhases() throws {
    let outcome = try ab("--max-repeat 6 --format markdown", head: ["delay": "100", "Ads.bundle": ""])
    #expect(outcome.output.contains("may not be the cause: Added Ads.bundle."))
    #expect(outcome.code == 1, "\(outcome.errors)")
    #expect(outcome.lines.first?.hasPrefix("### direct, cold start: 25.0% slower") == true)
    #expect(
      outcome.output.contains("| UIKit's start → didFinishLaunching | 40 | 140 | +100 | yes |"), "\(outcome.output)")
    let installs = try simulator.calls().filter { $0.contains("install") }.prefix(8).map {
      $0.hasPrefix("un") ? "-" : $0.suffix(8)
    }
    #expect(installs == ["-", "base.app", "-", "head.app", "-", "head.app", "-", "base.app"])
    let later = try workspace.run(
      "compare", "--base", "property.side=base", "--head", "property.side=head", "--pair-by", "property.pair")
    #expect(later.output.contains("25.0% slower"))
  }

  @Test func aLinkThatOneBuildLacksIsNewOrBroken() throws {
    try simulator.build("base.app", files: ["lacks-added": ""])
    let outcome = try ab("--max-repeat 2 --url added://a --url lost://a --format csv", head: ["lacks-lost": ""])
    #expect(outcome.code == 1)
    let verdicts = outcome.lines.dropFirst().map { $0.split(separator: ",", omittingEmptySubsequences: false)[15] }
    #expect(verdicts == ["inconclusive", "new", "broken"])
  }

  @Test func theSimulatorIsLeftAsItWasFound() throws {
    try workspace.shell("rm -r App.app")
    try simulator.setDevices(["Shutdown"])
    let outcome = try simulator.run(
      "launchdb ab base.app base.app --simulator U0 --max-repeat 1 --url shop://a --env A=1")
    #expect(outcome.code == 2, "\(outcome.errors)")
    let undone = try simulator.calls().suffix(4).map { $0.split(separator: " ").prefix(4).joined(separator: " ") }
    #expect(
      undone == [
        "spawn U0 launchctl unsetenv", "spawn U0 defaults delete", "uninstall U0 com.example.shop", "shutdown U0",
      ])
  }

  @Test func ctrlCGivesTheVerdictSoFar() throws {
    let ab = try simulator.start("launchdb ab base.app base.app --replace --repeat 100")
    try eventually { try workspace.count("launches") ?? 0 > 0 }
    let outcome = try ab.stop(SIGINT)
    #expect(outcome.code == 130)
    #expect(outcome.output.hasPrefix("Inconclusive."))
  }

  @Test(arguments: [("false", 0), ("true", 2)] as [(String, Int32)])
  func theActionFailsOnInconclusiveOnlyIfAsked(asked: String, code: Int32) throws {
    let inputs =
      "BASE=base.app HEAD=base.app URLS='shop://a?$(touch${IFS}ran)' MAX_REPEAT=1 FAIL_ON_INCONCLUSIVE=\(asked)"
    let outcome = try simulator.run(
      "env \(inputs) GITHUB_OUTPUT=outputs GITHUB_STEP_SUMMARY=summary RUNNER_TEMP=. '\(repository)/scripts/action'")
    #expect(outcome.code == code, "\(outcome.errors)")
    #expect(try workspace.read("outputs").contains("verdict=inconclusive\n"))
    #expect(try workspace.read("summary").hasPrefix("### Inconclusive."))
    #expect(!workspace.exists("ran"))
  }

  @Test(arguments: [true, false])
  func theSampleScriptFailsUnlessTheDelayShows(shows: Bool) throws {

    let deaf = shows ? "" : "DEAF=1"
    let outcome = try simulator.run(
      "env \(deaf) BUNDLE=com.example.launchdb-sample REPEAT=1 AB_REPEAT=6 LAUNCHDB_BINARY=launchdb '\(repository)/examples/SampleApp/prove' out"
    )
    #expect(outcome.code == (shows ? 0 : 1), "\(outcome.errors)")
    #expect(outcome.errors.contains(shows ? "The delay shows" : "doesn't show"))
  }

  @Test func equalBuildsPassWhenALinkIsLostOnce() throws {
    try workspace.write("link-lost-once", "")
    let outcome = try ab("--url shop://a --max-repeat 6 --timeout 4s")
    #expect(outcome.code == 0, "\(outcome.output)")
    #expect(outcome.output.contains("all 2 scenarios"))
  }

  @Test func aReadyTextThatNeverComesStopsTheWarmUp() throws {
    let outcome = try ab("--ready 'Cart loaded' --timeout 3s")
    #expect(outcome.code == 64)
    #expect(outcome.errors.contains(#"never logged "Cart loaded""#), "\(outcome.errors)")
    #expect(try simulator.calls().count { $0.hasPrefix("launch") } == 3)
  }

  @Test func aSlowMigrationShowsOnlyInAnUpdateWithWhatChangedInTheBuild() throws {
    for (build, bundles) in [
      ("base", ["Maps.framework": "4.1", "Old.bundle": "1"]),
      ("head", ["Maps.framework": "5.0", "Ads.framework": "2"]),
    ] {
      for (name, version) in bundles {
        try workspace.shell("mkdir -p \(build).app/Frameworks/\(name)")
        try PropertyListEncoder().encode(["CFBundleShortVersionString": version]).write(
          to: URL(fileURLWithPath: workspace.path("\(build).app/Frameworks/\(name)/Info.plist")))
      }
    }
    try workspace.write("base.app/Shop", "12")
    let outcome = try ab("--from cold,update --max-repeat 6 --format json", head: ["migration": "400", "Shop": "123"])
    #expect(outcome.code == 1, "\(outcome.errors)")
    let rows = outcome.lines.filter { $0.contains("scenario") }
    #expect(rows.first?.contains(/"direct",.*"verdict":"same".*"build_changes":\[\]/) == true)
    #expect(
      rows.last?.contains(/"direct \(update\)",.*"head_p50_ms":800.*"verdict":"slower"/) == true, "\(outcome.output)")
    let changes = [
      #"{"name":"Ads.framework","change":"added","before":null,"after":"2"}"#,
      #"{"name":"Maps.framework","change":"updated","before":"4.1","after":"5.0"}"#,
      #"{"name":"Old.bundle","change":"removed","before":"1","after":null}"#,
      #"{"name":"Shop","change":"grew","before":2,"after":3}"#,
    ]
    #expect(rows.last?.contains(changes.joined(separator: ",")) == true)
  }

}
