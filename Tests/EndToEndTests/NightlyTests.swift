import Foundation
import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct NightlyTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    try workspace.shell("mkdir logs")
  }

  private func writeLog(daysAgo: Int, typical: Int, extra: String = "") throws {
    let midnight = (Int(Date().timeIntervalSince1970) / 86_400 - daysAgo) * 86_400
    let lines = (0..<20).map { #"{"route":"direct","ts":\#(midnight + $0),"duration_ms":\#(typical + $0)}"# + "\n" }
    try workspace.write("logs/\(daysAgo).jsonl", lines.joined() + extra)
  }

  private func nightly(_ flags: String = "") throws -> RunResult {
    try workspace.shell("'\(repository)/scripts/nightly' \(flags) logs out")
  }

  private func storedLaunches() throws -> String? {
    try workspace.shell(
      "launchdb sql --db data/launchdb/out-*/launches.db --format csv 'select count(*) from launches'"
    ).lines.last
  }

  @Test func nothingRawIsPublishedAndADatabaseThatIsThereIsNeverIgnored() throws {
    try writeLog(daysAgo: 2, typical: 400)
    #expect(try nightly("--db out/launches.db --backups out/backups").code == 0)
    try workspace.shell("rm logs/*")
    try writeLog(daysAgo: 1, typical: 400)
    let refusal = try nightly()
    #expect(refusal.code == 64)
    try workspace.shell(String(try #require(refusal.errors.split(separator: "\n").last)))
    #expect(try nightly().code == 0)
    #expect(try storedLaunches() == "40")
    #expect(try workspace.shell("ls out | grep -v -e '.md$' -e '.html$'").output == "")
  }

  @Test func aFirstNightIsNoFailureAndRepeatingIsSafe() throws {
    try writeLog(daysAgo: 1, typical: 400)
    try writeLog(daysAgo: 200, typical: 400)
    for _ in 0..<2 {
      #expect(try nightly().code == 0)
      #expect(try storedLaunches() == "20")
    }
    #expect(try workspace.read("out/index.html").contains("<h2>Routes</h2>"))
    #expect(try workspace.shell("launchdb status --verify --db data/launchdb/out-*/backups/*.db").code == 0)
  }

  @Test func aSlowdownOrAFailedCheckFails() throws {
    try writeLog(daysAgo: 3, typical: 400)
    try writeLog(daysAgo: 2, typical: 400)
    #expect(try nightly().code == 0)
    try workspace.write("expect.json", #"{"expect": [{"route": "push"}]}"#)
    #expect(try nightly("--expect expect.json").code == 1)
    #expect(try workspace.read("out/check.md").contains("not exercised"))
    try writeLog(daysAgo: 1, typical: 600)
    #expect(try nightly().code == 1)
    #expect(try workspace.read("out/health.md").contains("% slower"))
  }

  @Test func aLaunchAfterMidnightOrOfAnotherRunHidesNothing() throws {
    try writeLog(daysAgo: 3, typical: 400)
    try writeLog(daysAgo: 2, typical: 400)
    try writeLog(daysAgo: 1, typical: 800)
    try workspace.write(
      "logs/now.jsonl", #"{"route":"widget","run":"pr","ts":\#(Int(Date().timeIntervalSince1970)),"duration_ms":9}"#)
    #expect(try nightly().code == 1)
    #expect(try workspace.read("out/health.md").contains("% slower"))
    #expect(try nightly("--where run=pr").code == 0)
  }

  @Test func aWrongClockDoesNotSwitchTheGateOff() throws {
    try writeLog(daysAgo: 3, typical: 400)
    try writeLog(daysAgo: 2, typical: 400)
    try writeLog(daysAgo: 1, typical: 600)
    try writeLog(daysAgo: -400, typical: 400)
    let outcome = try nightly()
    #expect(outcome.code == 1)
    #expect(outcome.errors.contains("dated in the future"))
  }

  @Test func aCreepIsAFindingAndFailsAgainstAPinnedBaseline() throws {
    for night in 0..<30 { try writeLog(daysAgo: 30 - night, typical: Int(1000 * pow(1.008, Double(night)))) }
    let first = ISO8601DateFormatter().string(from: Date(timeIntervalSinceNow: -30 * 86_400)).prefix(10)
    #expect(try nightly("--backups kept --baseline day=\(first)").code == 1)
    #expect(try workspace.read("out/health.md").contains("% slower"))
    #expect(try workspace.read("out/baseline.md").contains("% slower"))
    #expect(workspace.exists("kept"))
    #expect(!workspace.exists("out/backups"))
  }

  @Test func aRejectedLineIsReportedButDoesNotStopThePage() throws {
    try writeLog(daysAgo: 1, typical: 400, extra: "{\"type\":\"track\"}\n")
    #expect(try nightly().code == 65)
    #expect(try workspace.read("out/index.html").contains("<b>20<"))
  }

  @Test func anInterruptedNightLeavesTheLastPageAndIsCompletedByTheNext() throws {
    try writeLog(daysAgo: 2, typical: 400)
    #expect(try nightly().code == 0)
    let page = try workspace.read("out/index.html")
    try writeLog(daysAgo: 1, typical: 400)
    // This launchdb kills the whole job halfway through writing the page.
    try workspace.write(
      "dying", "#!/bin/sh\n[ \"$1\" = report ] && echo '<html>' && kill -9 $PPID && exit 1\nexec launchdb \"$@\"\n")
    #expect(
      try workspace.shell("chmod +x dying; LAUNCHDB_BINARY=./dying '\(repository)/scripts/nightly' logs out").code != 0)
    #expect(try workspace.read("out/index.html") == page)
    #expect(try nightly().code == 0)
    #expect(try workspace.read("out/index.html").contains("<b>40<"))
  }

  @Test func newsIsToldOnceAndAgainOnlyIfTellingFailed() throws {
    for daysAgo in 3...6 { try writeLog(daysAgo: daysAgo, typical: daysAgo > 4 ? 400 : 600) }
    let notify = "--notify 'cat >> told; echo - >> told'"
    #expect(try [nightly("--notify false"), nightly(notify), nightly(notify)].map(\.code) == [1, 1, 0])
    try writeLog(daysAgo: 1, typical: 400)
    #expect(try [nightly(notify), nightly(notify)].map(\.code) == [0, 0])
    #expect(try workspace.read("told").split(separator: "\n").map { $0.prefix(5) } == ["OPEN ", "-", "fixed", "-"])
  }

  @Test func twoJobsThatShareAFolderEachGetABackup() throws {
    try writeLog(daysAgo: 1, typical: 400)
    for name in ["shop", "driver"] { #expect(try nightly("--db \(name).db --backups kept").code == 0) }
    #expect(try workspace.shell("ls kept/*.db").lines.count == 2)
  }
}
