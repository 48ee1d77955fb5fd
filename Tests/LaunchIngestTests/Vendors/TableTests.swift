import Foundation
import Testing

@testable import LaunchTestSupport

@Suite struct TableTests {
  @Test(arguments: [
    "ts,route,start_state,duration_ms\n2026-03-02 09:00:00,push,cold,412.5",
    "Launches in March\r\n\r\n\"Timestamp\",\"Route\",\"Start State\",\"Duration (ms)\"\r\n\"2026-03-02T09:00:00Z\",\"Push\",\"Cold\",\"412.5\"\r\n",
    "sep=;\nts;route;start_state;duration_ms\n2026-03-02 09:00:00;push;cold;412,5\n;;;\n",
    "\tts\troute\tstart_state\tduration_ms\turl\n0\t2026-03-02 09:00:00.000000 UTC\tpush\tcold\t412.5\t\\N\n",
    "ts, route, start_state, duration_ms, name\r2026-03-02 09:00, push, cold, 412.5, Pat\r",
    "route,os\nts,route,start_state,duration_ms,os\n2026-03-02 09:00:00+00,push,cold,412.5,NULL\n0,push,cold,1,Android",
  ])
  func everyWayOfSavingGivesTheSameLaunch(text: String) {
    let reading = Reading(text, chunkSize: 5)
    #expect(reading.launches.map(\.gist) == ["push not_loaded 412.5"])
    #expect(reading.events.map(\.time) == [nineOClock])
    #expect(reading.events.first?.properties == nil)
    #expect(reading.tally.rejected == 0)
  }

  @Test func aBadRowIsRejectedAlone() {
    let rows = [
      "push,,\"two\nlines\"", "push,,\"stray", "push,,b", "push,,a,b", "push,30/30/2026 10:00,", "stray words",
      "push,,c",
    ]
    let reading = Reading("route,ts,detail\n" + rows.joined(separator: "\n"))
    #expect(reading.events.map(\.detail) == ["two\nlines", "b", "c"])
    #expect(reading.batch.rejects.map(\.line) == [4, 6, 7, 8])
    #expect(reading.batch.rejects.allSatisfy { $0.text == nil })
  }

  @Test(arguments: ["launch_ms\n412.5", "Build,Launch time (ms)\n7,412.5", "day;startup_s\n2026/03/01;0,4125"])
  func aPlainLaunchTimeMakesAHeader(text: String) {
    #expect(Reading(text).launches.map(\.durationMilliseconds) == [412.5])
  }

  @Test func columnsAreNamedByHandWhereTheMessageSaysTo() throws {
    let workspace = try Workspace()
    try workspace.write("a.csv", "Phone,Try 1,Try 2\nSE,0.5,0.5\nXR,0.7,0.8\n")
    let advice = try workspace.run("ingest", "a.csv").errors
    #expect(advice.contains("Try 1"))
    #expect(advice.contains("--column"))
    try workspace.run("ingest", "a.csv", "--column", "device=Phone", "--column", "duration_s=Try 1,Try 2")
    let rows = try workspace.rows("select device, duration_ms from launches order by 2")
    #expect(rows == ["SE,500.0", "SE,500.0", "XR,700.0", "XR,800.0"])
  }

  @Test func rowsThatDifferOnlyInAColumnThatIsNotStoredAllCount() throws {
    let workspace = try Workspace()
    for user in ["a", "b", "a"] {
      try workspace.run("ingest", input: "ts,route,user\n2026-03-02 09:00,push,\(user)\n")
    }
    #expect(try workspace.count("launches") == 2)
  }

  @Test func propertiesComeFromTheirColumns() {
    let reading = Reading("type,name,properties,property.plan,email\ntrack,Cart,\"{\"\"n\"\":2}\",pro,pat@example.com")
    #expect(reading.events.map(\.properties) == [#"{"n":2,"plan":"pro"}"#])
  }

  @Test func aLogThatPrintsAHeaderIsStillALog() {
    let reading = Reading("2026-03-02 09:00:00.000 Shop[1:2] hello\nroute,start_state\napplicationDidBecomeActive")
    #expect(reading.names == ["didBecomeActive"])
  }

  @Test func everyFormatGoesOverTheSocket() throws {
    let workspace = try Workspace()
    let server = try workspace.serve()
    let inputs = [
      "route,start_state,detail\npush,cold,\npush,cold,\"open", sentryHeader + sentryTransaction(1), metricKitPayload(),
      "{ \"batch\": [\n" + segmentEvent("0 Application Opened"), sentryHeader + #"{"type":"attachment","length":900}"#,
    ]
    #expect(try inputs.map { try workspace.run("send", "--socket", "s", input: $0).code } == [65, 0, 0, 0, 65])
    #expect(try [workspace.count("launches"), workspace.count("histograms")] == [3, 3])
    try server.stop(SIGTERM)
  }
}
