import LaunchModel
import Testing

@testable import LaunchTestSupport

/// `export`, `merge` and `backup`.
@Suite struct CopyingTests {
  let workspace: Workspace
  private let everything = "select * from launches order by id"

  /// A database with every kind of event, time and identity.
  init() throws {
    workspace = try Workspace()
    var random = Seeded(5)
    try workspace.write(
      "timed", Event.random(&random, count: 100).map { $0.json() + "\n" }.joined())
    let seconds = ["didFinishLaunching", "sceneDidBecomeActive", "willResignActive", "didBecomeActive"]
      .map { "Mar  2 09:00:00 Phone Shop[7] <Notice>: \($0)\n" }
    let untimed =
      "didFinishLaunching\ndidFinishLaunching\nonOpenURL a://b\n{\"route\":\"push\",\"k\":[1.50]}\n{\"type\":\"track\"}\n"
    try workspace.write("mixed", untimed + seconds.joined() + launchLine(1, #""duration_ms":0.1,"url":"a://b?key=s""#))
    try workspace.run("ingest", "timed", "mixed", "--device", "sim", "--os-version", "17")
  }

  @Test func exportThenIngestGivesTheSameViews() throws {
    #expect(try workspace.shell("launchdb export > all && launchdb ingest --db copy.db all").code == 0)
    #expect(try workspace.rows(everything).count > 30)
    for sql in [everything, "select * from events order by source, line"] {
      #expect(try workspace.rows(sql, db: "copy.db") == workspace.rows(sql))
    }
    #expect(try workspace.run("ingest", "all").errors.contains(" 0 new events"))
    #expect(try workspace.run("export", "--launches").lines.count == workspace.count("launches"))
  }

  @Test func mergingAgainAddsNothingAndUsesTheReceiversRules() throws {
    try workspace.run("merge", "launches.db", "--db", "all.db")
    #expect(try workspace.rows(everything, db: "all.db") == workspace.rows(everything))
    #expect(
      try workspace.run("merge", "launches.db", "all.db", "--db", "all.db").errors.ranges(of: " 0 new events").count
        == 2)
    #expect(try workspace.rows("select line from rejects", db: "all.db") == ["5"])

    try workspace.run("rules", "-", "--db", "ruled.db", input: #"{"routes": [{"url": "a://b*", "route": "widget"}]}"#)
    try workspace.run("merge", "launches.db", "--db", "ruled.db")
    #expect(try workspace.rows("select count(*) from launches where route = 'widget'", db: "ruled.db") == ["2"])
    #expect(try workspace.run("merge", "typo.db", "--db", "new.db").code == 66)
    #expect(!workspace.exists("new.db"))
  }

  @Test func aBackupIsWholeDuringIngestAndNeverOverwritesSilently() throws {
    let ingest = try workspace.start("ingest")
    try ingest.send(launchLine(777))
    try eventually { try workspace.count("events where id = 'n777'") == 1 }
    #expect(try workspace.run("backup", "copy.db").code == 0)
    #expect(try workspace.permissions("copy.db") == 0o600)
    #expect(try workspace.rows(everything, db: "copy.db") == workspace.rows(everything))
    #expect(try workspace.run("status", "--verify", "--db", "copy.db").code == 0)
    #expect(try workspace.run("backup", "copy.db").errors.contains("--force"))
    #expect(try workspace.run("backup", "copy.db", "--force").code == 0)
    #expect(try workspace.run("backup", "launches.db", "--force").code == 64)
    #expect(try ingest.wait().code == 0)
  }
}
