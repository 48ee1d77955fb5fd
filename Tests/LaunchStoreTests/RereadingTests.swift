import Testing

@testable import LaunchTestSupport

/// A file that is read again, after it grew or after its events were copied to another database.
@Suite struct RereadingTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  @Test(arguments: [true, false])
  func aFileGivesTheSameLaunchesWhereverItsWriterHadGotTo(isTimed: Bool) throws {
    let messages = [
      "didBecomeActive", "didEnterBackground", "willEnterForeground", "application(_:open:options:) shop://cart/42",
    ]
    let lines = messages.enumerated().map { isTimed ? PrintedLayout.nsLog.line($1, at: $0 * 3000) : $1 + "\n" }
    let text = lines.joined() + launchLine(99_999_999)
    for length in [text.count - 110, text.count - 92, text.count - 87, text.count - 20, text.count - 1, text.count] {
      try workspace.write("log", String(text.prefix(length)))
      try workspace.run("ingest", "log")
    }
    #expect(
      try workspace.rows("select route, url from launches order by ts") == [
        "direct,", "url_scheme,shop://cart/42", "push,",
      ])
    #expect(try workspace.count("rejects") == 0)
    #expect(try workspace.run("status", "--verify").code == 0)
  }

  @Test(arguments: ["launchdb merge launches.db --db b.db", "launchdb export | launchdb ingest --db b.db"])
  func aFilesUntimedEventsAreKnownInACopy(copying: String) throws {
    try workspace.write("log", "didFinishLaunching\ndidBecomeActive\n")
    try workspace.shell("launchdb ingest log && \(copying) && launchdb ingest log --db b.db")
    #expect(try workspace.rows("select count(*) from events", db: "b.db") == ["2"])
  }

  @Test func theLargestAndDeepestEventsSurviveAnExport() throws {
    let deep = String(repeating: "[", count: 63) + String(repeating: "]", count: 63)
    let long = String(repeating: "\u{7f}", count: (1 << 20) - 100)
    try workspace.run("ingest", input: launchLine(1, #""extra":\#(deep)"#) + launchLine(2, #""detail":"\#(long)""#))
    #expect(try workspace.shell("launchdb export | launchdb ingest --db b.db").code == 0)
    #expect(try workspace.rows("select count(*) from events", db: "b.db") == ["2"])
  }

  @Test(arguments: [
    "mv logs/a.log logs/a.log.1", "mv logs/a.log logs/old; gzip logs/old", "cp logs/a.log logs/a.log.1; : > logs/a.log",
  ])
  func aRotatedLogIsTheSameLog(rotation: String) throws {
    let record = #"printf 'didFinishLaunching\ndidBecomeActive\n' >"#
    try workspace.shell("mkdir logs; \(record) logs/a.log; launchdb ingest logs; \(rotation); launchdb ingest logs")
    #expect(try workspace.count("launches") == 1)
    try workspace.shell("\(record) logs/a.log; launchdb ingest logs")
    #expect(try workspace.count("launches") == 2)
  }

  @Test func aRejectGoesOnlyWhenItsOwnLineIsRead() throws {
    try workspace.run("ingest", input: "03/04/2026 10:00:00.000 didFinishLaunching\n")
    try workspace.run("ingest", "--date-order", "dmy", input: "05/06/2026 10:00:00.000 didFinishLaunching\n")
    #expect(try workspace.count("rejects") == 1)
    try workspace.run("ingest", "--date-order", "dmy", input: "03/04/2026 10:00:00.000 didFinishLaunching\n")
    #expect(try workspace.count("rejects") == 0)
  }

  @Test func aStepThatRunsAgainMuchLaterIsStillOnePhase() throws {
    func step(at time: Int) -> String { "\(time) DB type=track step=launch duration_ms=20" }
    try workspace.run(
      "ingest", input: lifecycle("0 didFinishLaunching", step(at: 10), step(at: 50), "400 didBecomeActive"))
    try workspace.run("ingest", input: lifecycle((1...20).map { "\($0 * 100_000) Seen type=track" }))
    try workspace.run("ingest", input: lifecycle(step(at: 9_000_000)))
    #expect(try workspace.rows("select duration_ms from phases where name = 'DB'") == ["60.0"])
    #expect(try workspace.run("phases", "--format", "csv").output.contains("DB,1,60.0"))
  }
}
