import Foundation
import Testing

@testable import LaunchTestSupport

@Suite struct UnchangedFileTests {
  private let log =
    launchLines(0..<3) + "noise\n" + #"{"type":"launch","start_state":"warm"}"# + "\napplicationDidBecomeActive\n"

  /// A file that has only just changed isn't remembered.
  private func write(_ text: String, to name: String, in workspace: Workspace) throws {
    try workspace.write(name, text)
    Thread.sleep(forTimeInterval: 0.05)
  }

  private func remembered(in workspace: Workspace) throws -> [String] {
    try workspace.rows("select source from bookmark where signature is not null order by 1")
  }

  @Test func aFileThatIsPassedOverGivesWhatReadingItAgainWould() throws {
    let workspace = try Workspace()
    try write(log, to: "a", in: workspace)
    try write(metricKitPayload(), to: "b", in: workspace)
    try workspace.run("ingest", "a", "b")
    #expect(try remembered(in: workspace) == ["a", "b"])
    let passedOver = try workspace.run("ingest", "--json", "a", "b")
    try workspace.shell("touch a b")
    let read = try workspace.run("ingest", "--json", "a", "b")
    #expect([passedOver.output, passedOver.errors] == [read.output, read.errors])
    #expect([passedOver.code, read.code] == [65, 65])
    #expect(try read.json([String: Int].self)["duplicates"] == 5)
  }

  @Test func aFileIsReadAgainAfterAChangeAPruneOrWithOtherFlags() throws {
    let workspace = try Workspace()
    func ingest(_ flags: String = "") throws -> [String: Int] {
      try workspace.shell("launchdb ingest --json a \(flags)").json()
    }
    try write("noise\n" + launchLines(0..<3), to: "a", in: workspace)
    #expect(try ingest()["events"] == 3)
    try workspace.shell("cp -p a old")
    try workspace.write("a", "noise\n" + launchLines(3..<6))
    try workspace.shell("touch -r old a; sleep 0.05")
    #expect(try ingest()["events"] == 3)

    try workspace.run("prune", "--before", time(2000))
    #expect(try remembered(in: workspace) == ["a"])
    try workspace.run("prune", "--before", time(4000))
    #expect(try ingest()["events"] == 1)
    try workspace.run("prune", "--source", "a")
    #expect(try ingest()["events"] == 3)
    #expect(try ingest("--strict")["rejected"] == 1)
  }
}
