import Foundation
import Testing

@testable import LaunchTestSupport

@Suite struct IngestTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  private func ingest(_ path: String, run: String = "r") throws -> [String: Int] {
    try workspace.run("ingest", "--json", "--run", run, path).json()
  }

  @Test func everyLineIsAccountedFor() throws {
    let outcome = try workspace.run(
      "ingest", "--json",
      input: launchLine(1) + launchLine(1) + "noise\n{\"a\":1}\n" + launchLine(2, #""start_state":"warm""#))
    #expect(outcome.code == 65)
    #expect(outcome.output == #"{"lines":5,"events":1,"duplicates":1,"rejected":1,"ignored":2,"launches":1}"# + "\n")
    #expect(outcome.errors.contains("stdin:5: rejected"))
    #expect(outcome.errors.contains("1 JSON object"))
    #expect(outcome.errors.contains("line 4"))
    #expect(try workspace.run("rejects").output.contains("opposite things"))
  }

  @Test func readsFoldersAndGzipAndSkipsItsOwnDatabase() throws {
    try workspace.write("a.jsonl", launchLine(1))
    try workspace.write("b.jsonl", launchLine(2))
    try workspace.shell("mkdir more && gzip -c b.jsonl > more/b.gz && rm b.jsonl")
    #expect(try ingest(".") == ["lines": 2, "events": 2, "duplicates": 0, "rejected": 0, "ignored": 0, "launches": 2])
    #expect(try workspace.rows("select source from events order by ts") == ["./a.jsonl", "./more/b.gz"])
  }

  @Test func aMissingFileDoesNotStopTheOthers() throws {
    #expect(try workspace.run("ingest", "typo.log").code == 66)
    #expect(!workspace.exists("launches.db"))
    try workspace.write("a.jsonl", launchLine(1))
    #expect(try workspace.run("ingest", "typo.log", "a.jsonl").code == 66)
    #expect(try workspace.count("launches") == 1)
  }

  @Test func aCutOffGzipSaysSoAndKeepsItsBeginning() throws {
    try workspace.write("a", launchLines(0..<3000))
    let outcome = try workspace.shell("gzip -c a | head -c 8000 > a.gz; launchdb ingest a.gz")
    #expect(outcome.code == 65)
    #expect(outcome.errors.contains("gzip data is cut off"))
    #expect((1..<3000).contains(try workspace.count("launches") ?? 0))
  }

  @Test func untimedEventsAreKnownByTheirPlaceInTheFile() throws {
    let start = "didFinishLaunching\n"
    try workspace.write("log", start)
    #expect(try ingest("log")["events"] == 1)
    #expect(try workspace.run("ingest", "--run", "r", "log").errors.contains("--run"))
    try workspace.write("log", start + "didBecomeActive\n")
    #expect(try ingest("log")["events"] == 1)
    #expect(try workspace.rows("select outcome from launches") == ["foreground"])
    try workspace.write("log", start + "openURL a://b\ndidBecomeActive\n")
    #expect(try ingest("log")["events"] == 3)
    #expect(try ingest("log", run: "other")["events"] == 3)
    for _ in 0..<2 { try workspace.run("ingest", input: start) }
    #expect(try workspace.count("launches") == 5)
  }

  @Test func identityComesFromWhatTheInputSaid() throws {
    let repeated = #"{"route":"push","ts":"2026-03-02 09:00:00"}"# + "\n"
    let text =
      repeated + repeated + #"{"route":"push","id":"once"}"# + "\n"
      + PrintedLayout.logCompact.line("didFinishLaunching", at: 0)
    try workspace.run("ingest", input: text)
    let again = try workspace.run("ingest", "--json", "--device", "other", "--timezone", "Asia/Tokyo", input: text)
    #expect(try again.json([String: Int].self)["duplicates"] == 4)
    #expect(try workspace.count("launches") == 4)
  }

  @Test func theFirstCopyWinsWhateverItsType() throws {
    let track = #"{"type":"track","name":"x","id":"n1","ts":1772442001}"# + "\n"
    try workspace.run("ingest", input: track + launchLine(1) + launchLine(2))
    try workspace.run("ingest", input: launchLine(1) + launchLine(2, #""process":"p""#))
    #expect(try workspace.rows("select type, process is null from events order by ts") == ["track,0", "launch,1"])
  }

  /// The writer looks at only so many stored launches before it asks about each event.
  @Test(arguments: [0, 5]) func aCopyIsFoundAmongDerivedLaunches(derived: Int) throws {
    let starts = (0..<derived).map { lifecycle("\(2000 + $0) didFinishLaunching", process: "s\($0)") }
    try workspace.run("ingest", input: starts.joined() + launchLine(9))
    let again = try workspace.run("ingest", input: lifecycle("0 didFinishLaunching") + launchLine(9, #""process":"p""#))
    #expect(again.errors.contains("1 new event, 1 duplicate"))
  }

  @Test func inputsThatNameNoProcessNeverShareOne() throws {
    for milliseconds in [0, 500] {
      let callback = #"{"type":"lifecycle","name":"didFinishLaunching","ts":"\#(time(milliseconds))"}"#
      try workspace.run("ingest", input: #"{"route":"push"}"# + "\n" + callback)
    }
    #expect(try workspace.count("launches where start_state = 'not_loaded'") == 2)
  }

  @Test func differentDevicesNeverShareAProcess() throws {
    try workspace.run("ingest", "--device", "a", input: lifecycle("0 didFinishLaunching"))
    try workspace.run("ingest", "--device", "b", input: lifecycle("90 didBecomeActive"))
    #expect(
      try workspace.rows("select device, start_state from launches order by ts") == ["a,not_loaded", "b,unknown"])
  }

  @Test func aRuntimePathLabelsEarlierCallbacksToo() throws {
    let runtime = #"{"eventMessage":"hi","processID":9,"processImagePath":"\/Runtimes\/iOS 18.2.simruntime\/usr\/x"}"#
    let ingest = try workspace.start("ingest", "--os-version", "17")
    try ingest.send(PrintedLayout.logNDJSON.line("didFinishLaunching", at: 0))
    try eventually { try workspace.rows("select os_version from launches") == ["17.0"] }
    try ingest.send(runtime + "\n")
    #expect(try ingest.wait().code == 0)
    #expect(try workspace.rows("select os, os_version from launches") == ["iOS,18.2"])
  }

  @Test(arguments: [SIGINT, SIGTERM])
  func aSignalStoresWhatWasRead(signal: Int32) throws {
    let ingest = try workspace.start("ingest", "--json")
    try ingest.send(launchLine(1))
    try eventually { try workspace.count("launches") == 1 }
    try ingest.send(launchLine(2) + "didFinishLaunching\n")
    let outcome = try ingest.stop(signal)
    #expect(outcome.code == 130)
    #expect(try outcome.json([String: Int].self)["launches"] == 3)
    #expect(try workspace.count("launches") == 3)
  }

  @Test func followPrintsEachLaunchOnceWhenItIsSettled() throws {
    let ingest = try workspace.start("ingest", "--follow")
    try ingest.send(lifecycle("0 didFinishLaunching"))
    try eventually { try workspace.count("launches") == 1 }
    try ingest.send(lifecycle("90 didBecomeActive", "200 onOpenURL url=shop://a"))
    try eventually { try ingest.output.contains("url_scheme from not_loaded  90.0 ms") }
    try ingest.send(lifecycle("5000 didEnterBackground", "9000 willEnterForeground") + launchLine(50) + launchLine(50))
    #expect(try ingest.wait().lines.count == 3)
  }

  @Test func teePassesTheInputOnUnchanged() throws {
    let text = "noise \u{1b}[1m\r\n" + launchLine(1) + "no newline"
    #expect(try workspace.run("ingest", "--tee", input: text).output == text)
    #expect(try workspace.run("ingest", "--tee", "--json").code == 64)
  }

  @Test(arguments: [
    (PrintedLayout.logCompact.line("<private>", at: 0), "privacy: .public"), ("hello\n", "nor any callbacks"),
    (PrintedLayout.logCompact.line("Key <private>", at: 0, process: "locationd"), "shows no app being opened"),
    ("PK\u{3}\u{4}\0\0", "zip archive"), ("Mon 9:15:04 didBecomeActive\n", "Couldn't read the time"),
    (PrintedLayout.logCompact.line("Deactivation reasons now 12 (was 0)", at: 0), "wording that launchdb doesn't know"),
    (PrintedLayout.logCompact.line(#"{"type":"launch","url":"https://a<…>"#, at: 0), "1,024 bytes"), ("", "was empty"),
    ("h\0i\0\n\0", "isn't UTF-8"), ("willResignActive\n", "neither starting nor"),
    ("sent: " + launchLine(1), "whole message"),
  ])
  func saysWhyNothingWasFound(input: String, reason: String) throws {
    #expect(try workspace.run("ingest", input: input).errors.contains(reason))
  }

  @Test(arguments: ["Kernel", "Springboard", "Locationd"])
  func anAppMayBeNamedLikeASystemProcess(name: String) throws {
    let lines = [(0, "applicationDidFinishLaunching"), (300, "applicationDidBecomeActive")].map {
      PrintedLayout.nsLog.line($1, at: $0, process: name)
    }
    try workspace.run("ingest", input: lines.joined())
    #expect(try workspace.rows("select app, duration_ms from launches") == ["\(name),300.0"])
  }

  @Test func anXCTestLogCountsOnceFromAPipeAndUnderAnyName() throws {
    try workspace.write(
      "a.log",
      """
      Test Suite 'Perf' started at 2026-03-01 10:00:00.123.
      Test Case '-[UI.Perf testLaunch]' measured [Duration (AppLaunch), s] average: 0.9, values: [0.95, 0.9, 0.9], x

      """)
    try workspace.shell("cat a.log | launchdb ingest; launchdb ingest a.log; mv a.log b.log; launchdb ingest b.log")
    #expect(try workspace.count("launches") == 3)
  }
}
