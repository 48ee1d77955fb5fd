import Foundation
import Testing

@testable import LaunchTestSupport

/// How `drive`, `watch` and `ab` start and stop, against `Tests/FakeTools/xcrun`. Whole sessions are in `SimulationTests`.
@Suite struct SimulatorTests {
  let simulator: FakeSimulator
  var workspace: Workspace { simulator.workspace }

  init() throws {
    simulator = try FakeSimulator()
  }

  @Test func withNoXcrunItSaysWhatIsNeeded() throws {
    let outcome = try workspace.shell("PATH=/nowhere '\(binary)' watch com.example.shop")
    #expect(outcome.code == 69)
    #expect(outcome.errors.contains("Xcode"))
  }

  @Test(arguments: [["Shutdown", "Shutdown"], ["Booted", "Booted"]])
  func withNoOneSimulatorTheyAreListed(states: [String]) throws {
    try simulator.setDevices(states)
    #expect(try simulator.drive("").errors.contains("iPhone 10 (iOS 18.4, U0); iPhone 11 (iOS 18.4, U1)"))
  }

  @Test func aDryRunChangesNothing() throws {
    #expect(
      try simulator.drive("--simulator 'iphone 11' --from cold --repeat 1 --warm-up 0 --dry-run").lines.map {
        $0.dropFirst(13)
      }
        == [
          "boot U1", "bootstatus U1 -b", "terminate U1 com.example.shop", "launch U1 com.example.shop",
        ])
    #expect(try workspace.read("calls") == "simctl list devices -j\n")
    #expect(!workspace.exists("launches.db"))
    try simulator.build("App.app", executable: #"My "Shop" \"#)
    #expect(
      try simulator.launchdb("watch com.example.shop --dry-run").wait().output.contains(
        #"'process == "My \"Shop\" \\" OR"#))
  }

  @Test func watchPrintsEachLaunchAndThenTheReport() throws {
    let watch = try simulator.launchdb("watch com.example.shop --simulator U1")
    try eventually { try watch.errors.contains("Watching") }
    try workspace.shell("'\(repository)/Tests/FakeTools/xcrun' simctl launch U1 com.example.shop")
    try eventually { try watch.output.contains("direct from not_loaded  400.0 ms") }
    let outcome = try watch.stop(SIGINT)
    #expect(outcome.code == 0)
    #expect(outcome.output.contains("p50_ms"))
    #expect(try workspace.read("calls").contains("boot U1"))
  }

  @Test func ctrlCKeepsWhatWasMeasured() throws {
    let drive = try simulator.launchdb("drive com.example.shop --repeat 1000 --warm-up 0")
    try eventually { try workspace.count("launches where duration_ms > 0") ?? 0 >= 2 }
    let outcome = try drive.stop(SIGINT)
    #expect(outcome.code == 130)
    #expect(outcome.output.contains("400.0"))
  }

  @Test func noChildOutlivesAKill() throws {
    let drive = try simulator.launchdb("drive com.example.shop", with: "launch-hangs stray-log")
    try eventually { workspace.exists("hung-pid") }
    try drive.stop(SIGKILL)
    for file in ["stream-pid", "hung-pid", "stray-pid"] { try simulator.waitForEnd(ofProcessIn: file) }
  }

  @Test func buildsThatCannotBeComparedAreRefused() throws {
    try simulator.build("base.app")
    try simulator.build("other.app", id: "com.example.other")
    try simulator.build("debug.app", files: ["Shop.debug.dylib": ""])
    for (head, cause) in [("other.app", "two apps"), ("debug.app", "Debug"), ("base.app", "--replace")] {
      let outcome = try simulator.run("launchdb ab base.app \(head)")
      #expect(outcome.code == 64)
      #expect(outcome.errors.contains(cause))
    }
    #expect(try !workspace.read("calls").contains("install"))
  }

  @Test(arguments: [true, false]) func theActionTakesAPublishedArchiveOnlyIfItsChecksumMatches(matches: Bool) throws {
    let outcome = try workspace.shell(
      """
      name=launchdb-9.9.9-$(uname -sm | tr 'A-Z ' 'a-z-')
      mkdir -p v9.9.9 $name/bin && ln -s "$(command -v launchdb)" $name/bin/launchdb && tar -czf v9.9.9/$name.tar.gz $name
      (cd v9.9.9 && shasum -a 256 $name.tar.gz > $name.tar.gz.sha256 && \(matches ? "true" : "echo >> $name.tar.gz"))
      '\(repository)/scripts/download' "file://$PWD" v9.9.9 prefix
      """)
    #expect((outcome.code == 0) == matches, "\(outcome.errors)")
    #expect(workspace.exists("prefix/bin/launchdb") == matches)
  }
}
