import Foundation
import LaunchSQLite
import Testing

@testable import LaunchTestSupport

@Suite struct DurabilityTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  /// Timed launches, untimed repeats and printed callbacks: each kind of identity. It has 20,000 launches.
  private func writeLog() throws {
    let repeated = #"{"route":"widget"}"# + "\n"
    let visit = "willEnterForeground\ndidBecomeActive\n"
    try workspace.write("log", (0..<5000).map { launchLine($0) + repeated + repeated + visit }.joined())
  }

  private func expectRepeatingCompletesIt() throws {
    #expect(try workspace.run("ingest", "log").code == 0)
    #expect(
      try workspace.rows("select route, count(*) from launches group by 1") == [
        "direct,5000", "push,5000", "widget,10000",
      ])
    #expect(try workspace.run("status", "--verify").code == 0)
  }

  @Test func aKilledIngestIsCompletedByRepeatingIt() throws {
    try writeLog()
    // The pipe after the file never ends, so the kill lands however fast the file is read.
    let ingest = try workspace.start("ingest", "log", "-")
    try eventually { try workspace.count("launches") ?? 0 > 0 }
    #expect(try ingest.stop(SIGKILL).code == -SIGKILL)
    try expectRepeatingCompletesIt()
  }

  @Test func aFullDiskSaysWhatWasStored() throws {
    try writeLog()
    let outcome = try workspace.shell("ulimit -f 1500; launchdb ingest --json log")
    #expect(outcome.code == 74)
    #expect(outcome.errors.contains("may be full"))
    #expect(outcome.errors.contains("Stored so far"))
    #expect(try outcome.json([String: Int].self)["events"] == workspace.count("events"))
    try expectRepeatingCompletesIt()
  }

  @Test func aFullDiskStillLetsTheDatabaseBeRead() throws {
    try workspace.run("ingest", input: launchLine(1))
    #expect(try workspace.shell("(ulimit -f 0; launchdb report 2>&1) | cat").output.contains("push"))
  }

  @Test func aSignalEndsAWaitForALockOrForAPipe() throws {
    try workspace.write("log", launchLine(1))
    try workspace.run("ingest", "log")
    let other = try Connection(absolutePath: workspace.path("launches.db"))
    try other.execute("BEGIN IMMEDIATE")
    let blocked = try workspace.start("ingest", "log")
    try eventually { try blocked.errors.contains("Waiting for another program") }
    #expect(try blocked.stop(SIGTERM).code == 130)
    try other.execute("ROLLBACK")

    mkfifo(workspace.path("pipe"), 0o600)
    let waiting = try workspace.start("ingest", "--db", "other.db", "log", "pipe")
    try eventually { try workspace.rows("select count(*) from launches", db: "other.db") == ["1"] }
    #expect(try waiting.stop(SIGTERM).code == 130)
  }

  @Test func aLongProcessWithNoIDsHasCheckpoints() throws {
    let names = ["willEnterForeground", "didBecomeActive", "willResignActive", "didEnterBackground"]
    for process in ["p1", "p2", "p3", "p4"] {
      try workspace.run("ingest", input: lifecycle((0..<400).map { "\($0 * 5000) \(names[$0 % 4])" }, process: process))
    }
    #expect(
      try workspace.rows("select count(checkpoint) > 20 from membership group by process") == ["1", "1", "1", "1"])
  }

  @Test func anObjectThatNeverClosesEndsWhereTheLogGoesOn() {
    let items = String(repeating: "    \"\(String(repeating: "x", count: 1000))\",\n", count: 1100)
    let reading = Reading("{\n  \"items\": [\n" + items + PrintedLayout.nsLog.line("didBecomeActive", at: 0))
    #expect(reading.names == ["didBecomeActive"])
    #expect(reading.tally.rejected == 1)
  }

  @Test func eightWritersRacingOnANewDatabaseAllSucceed() throws {
    try workspace.write("shared", "didFinishLaunching\n")
    for number in 0..<8 { try workspace.write("\(number)", launchLines(number * 100..<number * 100 + 150)) }
    let writers = try (0..<8).map { try workspace.start("ingest", "\($0)", "shared") }
    let readers = try (0..<4).map { _ in try workspace.start("report") }
    #expect(try writers.map { try $0.wait().code } == Array(repeating: 0, count: 8))
    #expect(try readers.allSatisfy { [0, 66].contains(try $0.wait().code) })
    #expect(try workspace.count("launches") == 851)
  }

  @Test func hostileInputIsBoundedAndSparesTheLinesAfterIt() throws {
    var random = Seeded(4)
    let ingest = try workspace.start("ingest")
    try ingest.send(#"{"type":"launch","detail":""#)
    for _ in 0..<300 { try ingest.send(Data(repeating: 0x78, count: 1 << 20)) }
    try ingest.send("\"}\n" + launchLine(1))
    try ingest.send(launchLine(2, #""a":"# + String(repeating: "[", count: 100_000)) + launchLine(3))
    try ingest.send("{\n" + String(repeating: "\"a\":{\n", count: 100_000) + launchLine(4))
    try ingest.send(launchLine(5, #""duration_ms":"# + String(repeating: "9", count: 5000)) + "\0\0\0\n")
    try ingest.send(Data((0..<200_000).map { _ in UInt8(random.below(256)) }) + Data("\n\(launchLine(6))".utf8))
    try eventually { try workspace.count("events where id = 'n6'") == 1 }
    try ingest.expectPeak(underMegabytes: 128)
    #expect(try ingest.wait().code == 65)
    #expect(try workspace.rows("select id from events order by ts") == ["n1", "n3", "n4", "n6"])
    #expect(try workspace.rows("select line, length(text) from rejects limit 3") == ["1,4096", "3,4096", "5,385"])
  }
}
