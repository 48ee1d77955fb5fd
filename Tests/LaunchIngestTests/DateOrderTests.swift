import Testing

@testable import LaunchTestSupport

@Suite struct DateOrderTests {
  private static let shapes = [("", "%@ 07:42:00 didFinishLaunching\n"), ("date,launch_ms\n", "%@ 07:42,400\n")]

  private func ingest(_ dates: [String], as shape: (String, String), by script: String) throws -> (RunResult, [String])
  {
    let workspace = try Workspace()
    let lines = dates.map { shape.1.replacingOccurrences(of: "%@", with: $0) }
    try workspace.write("a.txt", shape.0 + lines.joined())
    return (try workspace.shell(script), try workspace.rows("select day from launches order by day"))
  }

  @Test(arguments: shapes, ["launchdb ingest a.txt", "cat a.txt | launchdb ingest"])
  func aLaterDateSettlesTheEarlierOnes(shape: (String, String), script: String) throws {
    #expect(try ingest(["03/04/2026", "13/04/2026"], as: shape, by: script).1 == ["2026-04-03", "2026-04-13"])
    #expect(try ingest(["03/04/2026", "03/14/2026"], as: shape, by: script).1 == ["2026-03-04", "2026-03-14"])
  }

  @Test(arguments: shapes)
  func withNoProofTheFlagDecides(shape: (String, String)) throws {
    let (outcome, days) = try ingest(["03/04/2026", "2026/03/01"], as: shape, by: "launchdb ingest a.txt")
    #expect(outcome.code == 65)
    #expect(outcome.errors.contains("--date-order"))
    #expect(days == ["2026-03-01"])
    let again = "launchdb ingest a.txt; launchdb ingest a.txt --date-order dmy"
    #expect(try ingest(["03/04/2026"], as: shape, by: again).1 == ["2026-04-03"])
  }

  @Test func theProofCanComeFarLaterOrInALaterReading() throws {
    let workspace = try Workspace()
    let noise = String(repeating: "03/04/2026 11:00:00.000 Fetched the forecast for the next ten days\n", count: 20_000)
    let first = "03/04/2026 10:00:00.100 didFinishLaunching\n"
    let proof = "13/04/2026 10:00:00.100 didFinishLaunching\n"
    for (db, readings) in [("far.db", [first + noise + proof]), ("grown.db", [first, first + proof])] {
      for text in readings {
        try workspace.write("a.log", text)
        try workspace.run("ingest", "a.log", "--db", db)
      }
      #expect(try workspace.rows("select day from launches order by day", db: db) == ["2026-04-03", "2026-04-13"])
      #expect(try workspace.rows("select reason from rejects", db: db) == [])
    }
  }

  /// As a spreadsheet's serial number, and with its marks left out.
  @Test(arguments: ["46082.4166", "20260301", "20260301100000"])
  func aDateThatIsANumberIsNeverUnixTime(date: String) throws {
    let (outcome, days) = try ingest(
      [date], as: ("ts,route,start_state\n", "%@,push,cold\n"), by: "launchdb ingest a.txt")
    #expect(days == (outcome.code == 65 ? [] : ["2026-03-01"]))
  }
}
