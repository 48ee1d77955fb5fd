import Foundation
import LaunchMigrations
import LaunchSQLite
import Testing

@testable import LaunchTestSupport

/// `Tests/Formats/1-reread.db.gz` is what release 1 stored of the logs in `Tests/Formats/1-reread`.
@Suite struct UpgradeTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    try workspace.shell("gunzip < '\(repository)/Tests/Formats/1-reread.db.gz' > launches.db")
  }

  private func version(of name: String) throws -> Int64? {
    try Connection(absolutePath: workspace.path(name)).integer("PRAGMA user_version")
  }

  @Test(arguments: [
    ("slashes.log", ["direct,backgrounded,275.0"], false), ("prints.log", ["direct,not_loaded,"], true),
    ("dotnet.log", ["direct,not_loaded,", "direct,backgrounded,"], false),
    ("seconds.log", ["direct,not_loaded,"], true),
  ])
  func aLogThatIsNowReadBetterGivesEachLaunchOnce(name: String, expected: [String], keepsIDs: Bool) throws {
    try workspace.shell("cp '\(repository)/Tests/Formats/1-reread/\(name)' .")
    let folder = try workspace.shell("pwd -P").lines[0]
    try Connection(absolutePath: workspace.path("launches.db")).run(
      "UPDATE bookmark SET path = ? || path", folder + "/")
    let launches = "from launches where id in (select launch_id from events where source = '\(name)') order by ts"
    let before = try workspace.rows("select id \(launches)")
    for _ in 0..<2 {
      try workspace.run("ingest", name)
      #expect(try workspace.rows("select route, start_state, duration_ms \(launches)") == expected)
    }
    if keepsIDs { #expect(try workspace.rows("select id \(launches)") == before) }
    #expect(try workspace.run("status", "--verify").code == 0)
  }

  @Test func mergeLeavesAnOldSourceAsItIs() throws {
    let before = try workspace.data("launches.db")
    #expect(try workspace.run("merge", "launches.db", "--db", "all.db").code == 0)
    #expect(try workspace.data("launches.db") == before)
    #expect(try workspace.rows("select count(*) from launches", db: "all.db") == ["4"])
  }

  @Test func everyReadingCommandWorksOnAReadOnlyOldDatabase() throws {
    let user = getuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : ""
    // Apple's SQLite leaves an empty log behind.
    try workspace.shell(
      "mkdir frozen && cp launches.db \"$(command -v launchdb)\" frozen && : > frozen/launches.db-wal")
    try workspace.shell("chmod -R a=rX frozen")
    defer { _ = try? workspace.shell("chmod u+w frozen") }
    for command in ["report", "list", "sequences", "tracking", "status --verify", "export", "rules", "sql 'select 1'"] {
      let outcome = try workspace.shell("\(user) frozen/launchdb \(command) --db frozen/launches.db")
      #expect(outcome.code == 0, "\(command): \(outcome.errors)")
    }
    #expect(try workspace.data("frozen/launches.db") == workspace.data("launches.db"))
  }

  /// Processes are added to the old database until its upgrade takes long enough to be killed halfway.
  @Test func aKilledUpgradeLeavesTheOldDatabase() throws {
    try Connection(absolutePath: workspace.path("launches.db")).execute(
      """
      CREATE TEMP TABLE copy AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500) SELECT i FROM n;
      INSERT INTO process SELECT id + 100 * i, name || i, scope FROM process, copy;
      INSERT INTO event (process, ts, rank, hash, form, labels, source, line)
      SELECT process + 100 * i, ts + i, rank, hash, form, labels, source, line FROM event, copy;
      INSERT OR IGNORE INTO seen SELECT ts, hash FROM event;
      UPDATE ledger SET events = (SELECT count(*) FROM event)
      """)
    try workspace.shell("cp launches.db undisturbed.db")
    let upgrade = try workspace.start("ingest")
    let onlooker = try Connection(absolutePath: workspace.path("launches.db"))
    try eventually { (try? onlooker.execute("BEGIN IMMEDIATE; ROLLBACK")) == nil }
    #expect(try upgrade.stop(SIGKILL).code == -SIGKILL)
    #expect(try version(of: "launches.db") == 1)
    let launches = "select * from launches order by id"
    #expect(try workspace.rows(launches) == workspace.rows(launches, db: "undisturbed.db"))
    #expect(try workspace.count("launches") ?? 0 > 1000)
    #expect(try workspace.run("status", "--verify").code == 0)
  }

  @Test func anUpgradeThatRunsOutOfDiskLeavesTheOldDatabase() throws {
    #expect(try workspace.shell("ulimit -f 64; launchdb ingest < /dev/null").code == 74)
    #expect(try version(of: "launches.db") == 1)
    #expect(try workspace.count("launches") == 4)
    #expect(try version(of: "launches.db") == Int64(Migrations.scripts.count))
  }
}
