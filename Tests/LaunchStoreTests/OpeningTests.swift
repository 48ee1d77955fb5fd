import Foundation
import LaunchFormats
import LaunchMigrations
import LaunchModel
import LaunchQuery
import LaunchSQLite
import LaunchText
import Testing

@testable import LaunchStore
@testable import LaunchTestSupport

@Suite struct OpeningTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  private func tamper(_ sql: String) throws {
    try Connection(absolutePath: workspace.path("launches.db")).execute(sql)
  }

  @Test func aNewDatabaseIsPrivateAndInWALMode() throws {
    let ingest = try workspace.start("ingest")
    try ingest.send(launchLine(1))
    try eventually { try workspace.count("launches") == 1 }
    for suffix in ["", "-wal", "-shm", "-lock"] { #expect(try workspace.permissions("launches.db" + suffix) == 0o600) }
    #expect(try ingest.wait().code == 0)
    let store = try Store(path: workspace.path("launches.db"))
    #expect(try store.write { try $0.connection.integer("PRAGMA synchronous") } == 2)
  }

  @Test(arguments: [
    ("PRAGMA application_id = 7", "another program's database"), ("PRAGMA user_version = 99", "newer launchdb"),
    ("UPDATE ledger SET deriver_version = 99", "newer launchdb"),
  ])
  func refusesUntouched(change: String, message: String) throws {
    try workspace.run("ingest", input: launchLine(1))
    try tamper(change)
    let before = try workspace.data("launches.db")
    for command in ["ingest", "report"] {
      let outcome = try workspace.run(command, input: launchLine(2))
      #expect(outcome.code == 74)
      #expect(outcome.errors.contains(message))
    }
    #expect(try workspace.data("launches.db") == before)
  }

  @Test func aRunningWriterStopsWhenANewerLaunchdbMigratesTheFile() throws {
    let ingest = try workspace.start("ingest")
    try ingest.send(launchLine(1))
    try eventually { try workspace.count("launches") == 1 }
    try tamper("PRAGMA user_version = 99")
    try ingest.send(launchLine(2))
    #expect(try ingest.wait().errors.contains("newer launchdb"))
  }

  @Test func openingTheFileAgainKeepsThisProcesssLocks() throws {
    try workspace.run("ingest", input: launchLine(1))
    let store = try Store(path: workspace.path("launches.db"))
    _ = try Snapshot(path: workspace.path("launches.db"))
    // Another process that finds no lock on the file takes itself for the last, and removes the log.
    try workspace.run("ingest", input: launchLine(2))
    #expect(workspace.exists("launches.db-wal"))
    store.close()
  }

  @Test func saysThatADatabaseIsCorrupt() throws {
    try workspace.run("ingest", input: launchLines(0..<2000))
    try workspace.shell("dd if=/dev/zero of=launches.db bs=16384 seek=2 count=20 conv=notrunc")
    for outcome in [
      try workspace.run("report"), try workspace.run("status", "--verify"),
      try workspace.run("ingest", input: launchLine(1)),
    ] {
      #expect(outcome.code == 74)
      #expect(outcome.errors.contains("is corrupt"))
    }
  }

  @Test func verifyFindsALaunchThatItsEventsDoNotGive() throws {
    try workspace.run("ingest", input: lifecycle("0 didFinishLaunching", "90 didBecomeActive"))
    try tamper("UPDATE launch SET duration_ms = 1")
    #expect(try workspace.run("status", "--verify").code == 74)
    // The same fault from an older version of the rules is mended on opening.
    try tamper("UPDATE ledger SET deriver_version = 0")
    #expect(try workspace.rows("select duration_ms from launches") == ["90.0"])
  }

  @Test func aReadOnlyDatabaseCanBeReadButNotWritten() throws {
    try workspace.run("ingest", input: launchLine(1))
    // Root may write anything, so root's test runs as somebody else.
    let user = getuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : ""
    try workspace.shell("mkdir frozen && cp launches.db \"$(command -v launchdb)\" frozen && chmod -R a=rX frozen")
    defer { _ = try? workspace.shell("chmod u+w frozen") }
    #expect(try workspace.shell("\(user) frozen/launchdb report --db frozen/launches.db").output.contains("push"))
    let refused = try workspace.shell("\(user) frozen/launchdb ingest --db frozen/launches.db")
    #expect(refused.code == 74)
    #expect(refused.errors.contains("read-only"))
  }

  @Test func migrationsApplyWhollyOrNotAtAll() throws {
    try workspace.run("ingest", input: launchLine(1))
    let file = try DatabaseFile(workspace.path("launches.db"), creating: false)
    let next = Migrations.scripts + ["CREATE TABLE later (x)"]
    #expect(throws: Failure.self) { try Store(file: file, migrations: next + ["NOT SQL"]) }
    #expect(try workspace.count("sqlite_master where name = 'later'") == 0)
    let store = try Store(file: file, migrations: next)
    #expect(try store.write { try $0.connection.integer("SELECT count(*) FROM later, launches") } == 0)
    #expect(try store.write { try $0.connection.integer("PRAGMA user_version") } == Int64(next.count))
  }

  @Test func releasedMigrationsAreNeverEdited() throws {
    let files = try FileManager.default.contentsOfDirectory(atPath: repository + "/Migrations").filter {
      $0.hasSuffix(".sql")
    }
    #expect(files.count == Migrations.scripts.count)
    let released: [Int64] = [7_349_697_515_426_095_612, 6_921_170_882_580_280_067, 8_193_324_375_349_567_790]
    #expect(
      Migrations.scripts.prefix(released.count).map { script in Fingerprint { $0.add(script) }.value } == released)
  }

  @Test func theViewsWorkWithoutLaunchdbsFunctions() throws {
    try workspace.run("ingest", input: launchLine(0) + lifecycle("0 didBecomeActive") + "{\"type\":\"track\"}")
    let plain = try Connection(absolutePath: workspace.path("launches.db"))
    func columns(_ view: String) throws -> String? {
      try plain.prepare("SELECT * FROM \(view)")?.statement.columnNames.joined(separator: " ")
    }
    let dimensions = LaunchDimension.inView.map(\.name).joined(separator: " ")
    #expect(try columns("launches") == "id ts \(dimensions) duration_ms url process properties ending")
    #expect(
      try columns("events")
        == "id ts type name process launch_id app app_version os os_version device run state route url activity_type detail properties source line"
    )
    #expect(try columns("rejects") == "source line reason text")
    #expect(try plain.integer("SELECT count(*) FROM events JOIN launches ON launches.id = launch_id") == 2)
  }
}
