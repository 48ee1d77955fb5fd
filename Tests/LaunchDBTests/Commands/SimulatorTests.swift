import Foundation
import Testing

/// `drive` and `watch`, against `Tests/StandIn/xcrun`.
@Suite struct SimulatorTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    try workspace.shell("mkdir App.app")
    try setDevices(["Booted", "Shutdown"])
    try setExecutable("Shop")
  }

  private func setDevices(_ states: [String]) throws {
    let devices = states.enumerated().map {
      #"{"udid":"U\#($0)","name":"iPhone 1\#($0)","state":"\#($1)","isAvailable":true}"#
    }
    try workspace.write(
      "devices.json",
      #"{"devices":{"com.apple.CoreSimulator.SimRuntime.iOS-18-4":[\#(devices.joined(separator: ","))]}}"#)
  }

  private func setExecutable(_ name: String) throws {
    let encoder = PropertyListEncoder()
    encoder.outputFormat = .binary
    let info = try encoder.encode(["CFBundleExecutable": name, "CFBundleShortVersionString": "5.2.0"])
    try info.write(to: URL(fileURLWithPath: workspace.path("App.app/Info.plist")))
  }

  private func start(_ words: String, with faults: String = "calls") throws -> Child {
    let script = "touch \(faults); PATH='\(repository)/Tests/StandIn':$PATH exec launchdb \(words)"
    return try Child("/bin/bash", ["-c", script], in: workspace, input: "")
  }

  private func drive(_ flags: String, with faults: String = "calls") throws -> Outcome {
    try start("drive com.example.shop \(flags)", with: faults).wait()
  }

  private func waitForEnd(ofProcessIn file: String) throws {
    try eventually { try workspace.shell("ps -o stat= -p $(cat \(file)) | grep -v Z").output.isEmpty }
  }

  @Test func opensEachScenarioInTurnAndStoresNoWarmUp() throws {
    let outcome = try drive(
      "--url 'shop://cart?q=\"a b\"&token=s3cr3t' --repeat 2 --run pr --format csv", with: "openurl-times-out")
    #expect(outcome.code == 0 && outcome.errors.contains("Approved shop:"), "\(outcome.errors)")
    #expect(outcome.lines.count == 5 && outcome.output.contains("url_scheme,18.4,not_loaded,2,"))
    let round = [
      "direct,not_loaded,412.0", "direct,backgrounded,80.0", "url_scheme,not_loaded,412.0",
      "url_scheme,backgrounded,80.0",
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
    #expect(outcome.errors.contains("shop://a, cold: the app crashed during 1 opening"), "\(outcome.errors)")
    #expect(
      try workspace.rows("select route, outcome from launches order by ts") == [
        "direct,foreground", "url_scheme,incomplete",
      ])
  }

  @Test func anOpeningThatTheLogNeverShowsIsNamed() throws {
    let outcome = try drive("--url https://elsewhere.example --from cold --repeat 1 --warm-up 0 --timeout 5s")
    #expect(
      outcome.code == 1 && outcome.errors.contains("https://elsewhere.example, cold: the log never showed 1 opening"))
    #expect(try !workspace.read("calls").contains("defaults"))
  }

  @Test(arguments: [
    ("com.example.shop", "no-xcode", "Install Xcode"), ("com.example.other", "calls", "isn't installed"),
    ("com.example.shop --url nobody://x", "calls", "code=115"),
    ("com.example.shop --from cold", "stream-dies", "log stream ended"),
    ("com.example.shop --timeout 5s", "launch-hangs", "didn't end within"),
  ])
  func aFailureOfXcrunExits69AndSaysWhy(words: String, fault: String, message: String) throws {
    let outcome = try start("drive \(words)", with: fault).wait()
    #expect(outcome.code == 69 && outcome.errors.contains(message), "\(outcome.errors)")
  }

  @Test func withNoXcrunItSaysWhatIsNeeded() throws {
    let outcome = try workspace.shell("PATH=/nowhere '\(binary)' watch com.example.shop")
    #expect(outcome.code == 69 && outcome.errors.contains("Xcode"))
  }

  @Test(arguments: [["Shutdown", "Shutdown"], ["Booted", "Booted"]])
  func withNoOneSimulatorTheyAreListed(states: [String]) throws {
    try setDevices(states)
    #expect(try drive("").errors.contains("iPhone 10 (iOS 18.4, U0); iPhone 11 (iOS 18.4, U1)"))
  }

  @Test func aDryRunChangesNothing() throws {
    #expect(
      try drive("--simulator 'iphone 11' --from cold --repeat 1 --warm-up 0 --dry-run").lines.map { $0.dropFirst(13) }
        == [
          "boot U1", "bootstatus U1 -b", "terminate U1 com.example.shop", "launch U1 com.example.shop",
        ])
    #expect(try workspace.read("calls") == "simctl list devices -j\n" && !workspace.exists("launches.db"))
    try setExecutable(#"My "Shop" \"#)
    #expect(try start("watch com.example.shop --dry-run").wait().output.contains(#"'process == "My \"Shop\" \\" OR"#))
  }

  @Test func watchPrintsEachLaunchAndThenTheReport() throws {
    let watch = try start("watch com.example.shop --simulator U1")
    try eventually { try watch.errors.contains("Watching") }
    try workspace.shell("'\(repository)/Tests/StandIn/xcrun' simctl launch U1 com.example.shop")
    try eventually { try watch.output.contains("unknown from not_loaded  412.0 ms") }
    let outcome = try watch.stop(SIGINT)
    #expect(try outcome.code == 0 && outcome.output.contains("p50_ms") && workspace.read("calls").contains("boot U1"))
  }

  @Test func ctrlCKeepsWhatWasMeasured() throws {
    let drive = try start("drive com.example.shop --repeat 1000 --warm-up 0")
    try eventually { try workspace.count("launches where duration_ms > 0") ?? 0 >= 2 }
    let outcome = try drive.stop(SIGINT)
    #expect(outcome.code == 130 && outcome.output.contains("412.0"))
  }

  @Test func noChildOutlivesAKill() throws {
    let drive = try start("drive com.example.shop", with: "launch-hangs")
    try eventually { workspace.exists("hung-pid") }
    try drive.stop(SIGKILL)
    for file in ["stream-pid", "hung-pid"] { try waitForEnd(ofProcessIn: file) }
  }
}
