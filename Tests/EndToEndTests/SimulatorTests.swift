import Foundation
import Testing

@testable import LaunchTestSupport

/// `drive` and `watch`, against `Tests/FakeTools/xcrun`.
@Suite struct SimulatorTests {
  let simulator: FakeSimulator
  var workspace: Workspace { simulator.workspace }

  init() throws {
    simulator = try FakeSimulator()
  }

  private func start(_ words: String, with faults: String = "calls") throws -> Child {
    try simulator.start("launchdb " + words, with: faults)
  }

  private func drive(_ flags: String, with faults: String = "calls") throws -> RunResult {
    try start("drive com.example.shop \(flags)", with: faults).wait()
  }

  private func waitForEnd(ofProcessIn file: String) throws {
    try eventually { try workspace.shell("ps -o stat= -p $(cat \(file)) | grep -v Z").output.isEmpty }
  }

  @Test func opensEachScenarioInTurnAndStoresNoWarmUp() throws {
    let outcome = try drive(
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
    try waitForEnd(ofProcessIn: "stream-pid")
  }

  @Test func anAppWithTheKitGivesItsStepsAndEachLaunchOnce() throws {
    #expect(try drive("--from cold --repeat 2", with: "links-kit").code == 0)
    #expect(
      try workspace.rows("select route, measure, count(*) from launches group by 1, 2") == [
        "direct,didFinishLaunching..firstFrame,2"
      ])
    #expect(try workspace.count("phases where name = 'Open Database'") == 2)
  }

  @Test(arguments: ["link-crashes", "link-dies-unseen"])
  func aCrashIsStoredAsIncomplete(fault: String) throws {
    let outcome = try drive("--url shop://a --from cold --repeat 1 --warm-up 0", with: fault)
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
    let outcome = try drive("--url \(url) --from cold --repeat 2 --timeout 4s")
    #expect(outcome.code == 1)
    #expect(outcome.errors.contains("Dropped \(url), cold: \(cause)"), "\(outcome.errors)")
    #expect(try simulator.calls().count { $0.hasPrefix("openurl") } == 3)
    #expect(try workspace.rows("select route, duration_ms from launches") == ["direct,400.0", "direct,400.0"])
  }

  @Test func anAlertIsNamedAndNeverPasses() throws {
    let outcome = try drive("--from cold --timeout 4s", with: "alert")
    #expect(outcome.code == 1)
    #expect(outcome.errors.contains("a system alert is in front"))
    #expect(try workspace.count("launches") == 0)
  }

  @Test func addedWorkShowsInStartsAndReturnsAndInTheSavedLog() throws {
    let outcome = try drive(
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
    #expect(try drive("--repeat 2", with: "ios-27").code == 0)
    #expect(
      try workspace.rows("select route, start_state, measure, count(*) from launches group by 1, 2, 3")
        == ["direct,backgrounded,request..sceneReady,2", "direct,not_loaded,apple_first_frame,2"])
  }

  @Test func aFreshInstallNeedsLeaveAndIsSetUpEachTime() throws {
    try simulator.build("Shop.app", files: ["Shop.debug.dylib": ""])
    try workspace.write("urls", "\u{feff}# Links\r\nshop://a#b  # one\r\n\r\n")
    let words =
      "drive Shop.app --from fresh --repeat 1 --warm-up 0 --urls urls --arg -x --setup 'echo $LAUNCHDB_UDID $LAUNCHDB_APP >> set-up'"
    #expect(try start(words).wait().code == 64)
    let outcome = try start(words + " --replace").wait()
    #expect(outcome.errors.contains("Debug build"))
    #expect(try simulator.calls().contains("launch U0 com.example.shop -x"))
    #expect(try workspace.read("set-up") == String(repeating: "U0 com.example.shop\n", count: 3))
    let scenarios = try workspace.rows("select properties ->> 'scenario' from launches order by ts")
    #expect(scenarios == ["direct (fresh)", "shop://a#b (fresh)"])
    #expect(try drive("--setup 'echo no account >&2; false'").errors.contains("--setup exited 1: no account"))
  }

  @Test func aFloodIsCutShort() throws {
    #expect(try drive("--from cold --repeat 1 --warm-up 0", with: "floods").code == 0)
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
    let outcome = try start("drive \(words)", with: fault).wait()
    #expect(outcome.code == 69, "\(outcome.errors)")
    #expect(outcome.errors.contains(message), "\(outcome.errors)")
  }

  @Test func withNoXcrunItSaysWhatIsNeeded() throws {
    let outcome = try workspace.shell("PATH=/nowhere '\(binary)' watch com.example.shop")
    #expect(outcome.code == 69)
    #expect(outcome.errors.contains("Xcode"))
  }

  @Test(arguments: [["Shutdown", "Shutdown"], ["Booted", "Booted"]])
  func withNoOneSimulatorTheyAreListed(states: [String]) throws {
    try simulator.setDevices(states)
    #expect(try drive("").errors.contains("iPhone 10 (iOS 18.4, U0); iPhone 11 (iOS 18.4, U1)"))
  }

  @Test func aDryRunChangesNothing() throws {
    #expect(
      try drive("--simulator 'iphone 11' --from cold --repeat 1 --warm-up 0 --dry-run").lines.map { $0.dropFirst(13) }
        == [
          "boot U1", "bootstatus U1 -b", "terminate U1 com.example.shop", "launch U1 com.example.shop",
        ])
    #expect(try workspace.read("calls") == "simctl list devices -j\n")
    #expect(!workspace.exists("launches.db"))
    try simulator.build("App.app", executable: #"My "Shop" \"#)
    #expect(try start("watch com.example.shop --dry-run").wait().output.contains(#"'process == "My \"Shop\" \\" OR"#))
  }

  @Test func watchPrintsEachLaunchAndThenTheReport() throws {
    let watch = try start("watch com.example.shop --simulator U1")
    try eventually { try watch.errors.contains("Watching") }
    try workspace.shell("'\(repository)/Tests/FakeTools/xcrun' simctl launch U1 com.example.shop")
    try eventually { try watch.output.contains("direct from not_loaded  400.0 ms") }
    let outcome = try watch.stop(SIGINT)
    #expect(outcome.code == 0)
    #expect(outcome.output.contains("p50_ms"))
    #expect(try workspace.read("calls").contains("boot U1"))
  }

  @Test func ctrlCKeepsWhatWasMeasured() throws {
    let drive = try start("drive com.example.shop --repeat 1000 --warm-up 0")
    try eventually { try workspace.count("launches where duration_ms > 0") ?? 0 >= 2 }
    let outcome = try drive.stop(SIGINT)
    #expect(outcome.code == 130)
    #expect(outcome.output.contains("400.0"))
  }

  @Test func noChildOutlivesAKill() throws {
    let drive = try start("drive com.example.shop", with: "launch-hangs stray-log")
    try eventually { workspace.exists("hung-pid") }
    try drive.stop(SIGKILL)
    for file in ["stream-pid", "hung-pid", "stray-pid"] { try waitForEnd(ofProcessIn: file) }
  }

  @Test(arguments: [("no-signposts", 4), ("terminate-hangs-once", 4), ("slow-to-activate", 30)])
  func aBusyOrOldSimulatorStillGivesItsLaunch(fault: String, timeout: Int) throws {
    let outcome = try drive("--from cold --repeat 1 --warm-up 0 --timeout \(timeout)s", with: fault)
    #expect(outcome.code == 0, "\(outcome.errors)")
    #expect(try workspace.rows("select duration_ms from launches") == ["400.0"])
  }

  @Test func aFreshBootIsLeftToSettle() throws {
    #expect(try drive("--simulator U1 --from cold --repeat 1 --warm-up 0", with: "busy").code == 0)
    #expect(try simulator.calls().prefix { !$0.hasPrefix("launch") }.count { $0.hasSuffix("getenv HOME") } >= 4)
  }
}
