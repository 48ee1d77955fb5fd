import Foundation
import Testing

@testable import LaunchTestSupport

/// The real binary's `drive`, against `Tests/FakeTools/xcrun`. It waits in real time, as it would for a simulator.
@Suite struct DriveTests {
  let simulator: FakeSimulator
  var workspace: Workspace { simulator.workspace }

  init() throws {
    simulator = try FakeSimulator()
  }

  @Test func opensEachScenarioInTurnAndStoresNoWarmUp() throws {
    let outcome = try simulator.drive(
      "--url 'shop://cart?q=\"a b\"&token=s3cr3t' --repeat 2 --run pr --format csv", with: "openurl-times-out")
    #expect(outcome.code == 0, "\(outcome.errors)")
    #expect(try simulator.calls().last?.contains("defaults delete") == true)
    #expect(outcome.lines.count == 5)
    #expect(outcome.output.contains("url_scheme,18.4,not_loaded,2,"))
    let round = [
      "direct,not_loaded,400.0", "direct,backgrounded,71.0", "url_scheme,not_loaded,400.0",
      "url_scheme,backgrounded,71.0",
    ]
    #expect(try workspace.rows("select route, start_state, duration_ms from launches order by ts") == round + round)
    #expect(
      try workspace.rows("select distinct app, app_version, os, device, run from launches") == [
        "com.example.shop,5.2.0,iOS,iPhone 10,pr"
      ])
    #expect(try workspace.count(#"launches where url = 'shop://cart?q="a b"&token=REDACTED'"#) == 4)
    try simulator.waitForEnd(ofProcessIn: "stream-pid")
  }

  @Test func anAppWithTheKitGivesItsStepsAndEachLaunchOnce() throws {
    #expect(try simulator.drive("--from cold --repeat 2", with: "links-kit").code == 0)
    #expect(
      try workspace.rows("select route, measure, count(*) from launches group by 1, 2") == [
        "direct,didFinishLaunching..firstFrame,2"
      ])
    #expect(try workspace.count("phases where name = 'Open Database'") == 2)
  }

  @Test(arguments: ["link-crashes", "link-dies-unseen"])
  func aCrashIsStoredAsIncomplete(fault: String) throws {
    let outcome = try simulator.drive("--url shop://a --from cold --repeat 1 --warm-up 0", with: fault)
    #expect(outcome.errors.contains("shop://a, cold, in 1 opening: the app crashed"), "\(outcome.errors)")
    #expect(
      try workspace.rows("select route, outcome from launches order by ts") == [
        "direct,foreground", "url_scheme,incomplete",
      ])
  }

  @Test(arguments: [
    ("https://elsewhere.example/p", "Safari took the link. The app needs the entitlement applinks:elsewhere.example,"),
    ("nobody://x", "no app handles this link"), ("prompt://x", "the log never showed it"),
  ])
  func aScenarioThatCannotWorkIsDroppedInTheWarmUp(url: String, cause: String) throws {
    let outcome = try simulator.drive("--url \(url) --from cold --repeat 2 --timeout 4s")
    #expect(outcome.code == 1)
    #expect(outcome.errors.contains("Dropped \(url), cold: \(cause)"), "\(outcome.errors)")
    #expect(try simulator.calls().count { $0.hasPrefix("openurl") } == 3)
    #expect(try workspace.rows("select route, duration_ms from launches") == ["direct,400.0", "direct,400.0"])
  }

  @Test func anAlertIsNamedAndNeverPasses() throws {
    let outcome = try simulator.drive("--from cold --timeout 4s", with: "alert")
    #expect(outcome.code == 1)
    #expect(outcome.errors.contains("a system alert is in front"))
    #expect(try workspace.count("launches") == 0)
  }

  @Test func addedWorkShowsInStartsAndReturnsAndInTheSavedLog() throws {
    let outcome = try simulator.drive(
      "--repeat 1 --env DELAY_MS=200 --ready 'Feed loaded' --save-log raw.log", with: "launch-fails-once")
    #expect(outcome.lines.first == "A cold start takes 600 ms.", "\(outcome.errors)")
    #expect(
      outcome.lines[1].split(separator: " ") == ["scenario", "launch", "timed", "p50_ms", "range_ms", "ready_ms"])
    let launches = "select distinct start_state, measure, duration_ms from launches order by 1"
    let expected = ["backgrounded,request..sceneReady,271.0", "not_loaded,bootstrap..sceneReady,600.0"]
    #expect(try workspace.rows(launches) == expected)
    #expect(try workspace.rows("select duration_ms from phases where name = 'ready'") == ["900.0"])
    try workspace.run("ingest", "raw.log", "--db", "raw.db")
    #expect(try workspace.rows(launches, db: "raw.db") == expected)
  }

  @Test func signpostsAloneTimeAStart() throws {
    #expect(try simulator.drive("--repeat 2", with: "ios-27").code == 0)
    #expect(
      try workspace.rows("select route, start_state, measure, count(*) from launches group by 1, 2, 3")
        == ["direct,backgrounded,request..sceneReady,2", "direct,not_loaded,apple_first_frame,2"])
  }

  @Test func aFreshInstallNeedsLeaveAndIsSetUpEachTime() throws {
    try simulator.build("Shop.app", files: ["Shop.debug.dylib": ""])
    try workspace.write("urls", "\u{feff}# Links\r\nshop://a#b  # one\r\n\r\n")
    let words =
      "drive Shop.app --from fresh --repeat 1 --warm-up 0 --urls urls --arg -x --setup 'echo $LAUNCHDB_UDID $LAUNCHDB_APP >> set-up'"
    #expect(try simulator.launchdb(words).wait().code == 64)
    let outcome = try simulator.launchdb(words + " --replace").wait()
    #expect(outcome.errors.contains("Debug build"))
    #expect(try simulator.calls().contains("launch U0 com.example.shop -x"))
    #expect(try workspace.read("set-up") == String(repeating: "U0 com.example.shop\n", count: 3))
    let scenarios = try workspace.rows("select properties ->> 'scenario' from launches order by ts")
    #expect(scenarios == ["direct (fresh)", "shop://a#b (fresh)"])
    #expect(try simulator.drive("--setup 'echo no account >&2; false'").errors.contains("--setup exited 1: no account"))
  }

  @Test func aFloodIsCutShort() throws {
    #expect(try simulator.drive("--from cold --repeat 1 --warm-up 0", with: "floods").code == 0)
    #expect(try workspace.count("launches where duration_ms = 400") == 1)
    #expect(try workspace.count("events") ?? .max <= 20_000)
  }

  @Test(arguments: [
    ("com.example.shop", "no-xcode", "Install Xcode"), ("com.example.other", "calls", "isn't installed"),
    ("com.example.shop", "shut-down", "was shut down"),
    ("com.example.shop --from cold", "stream-dies", "log stream ended"),
    ("com.example.shop --timeout 2s", "launch-hangs", "didn't end within"),
  ])
  func aFailureOfXcrunExits69AndSaysWhy(words: String, fault: String, message: String) throws {
    let outcome = try simulator.launchdb("drive \(words)", with: fault).wait()
    #expect(outcome.code == 69, "\(outcome.errors)")
    #expect(outcome.errors.contains(message), "\(outcome.errors)")
  }

  @Test(arguments: [("no-signposts", 4), ("terminate-hangs-once", 4), ("slow-to-activate", 30)])
  func aBusyOrOldSimulatorStillGivesItsLaunch(fault: String, timeout: Int) throws {
    let outcome = try simulator.drive("--from cold --repeat 1 --warm-up 0 --timeout \(timeout)s", with: fault)
    #expect(outcome.code == 0, "\(outcome.errors)")
    #expect(try workspace.rows("select duration_ms from launches") == ["400.0"])
  }

  @Test func aFreshBootIsLeftToSettle() throws {
    #expect(try simulator.drive("--simulator U1 --from cold --repeat 1 --warm-up 0", with: "busy").code == 0)
    #expect(try simulator.calls().prefix { !$0.hasPrefix("launch") }.count { $0.hasSuffix("getenv HOME") } >= 4)
  }
}
