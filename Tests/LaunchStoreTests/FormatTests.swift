import Foundation
import LaunchMigrations
import LaunchSQLite
import LaunchStore
import Testing

@testable import LaunchTestSupport

/// `Tests/Formats` has a database of each format, the log that it was made from, and what its views held.
@Suite struct FormatTests {
  @Test(arguments: 1...Migrations.scripts.count)
  func aDatabaseOfEveryFormatOpensWhole(format: Int) throws {
    let workspace = try Workspace()
    let stem = "\(repository)/Tests/Formats/\(format)"
    try workspace.shell("gunzip < '\(stem).db.gz' > launches.db")
    for view in ["launches", "events", "rejects"] + (format > 1 ? ["phases", "histograms"] : []) {
      let held = try String(contentsOfFile: "\(stem).\(view).csv", encoding: .utf8).split(separator: "\n")
      #expect(
        try workspace.rows("select \(held[0]) from \(view)").sorted() == held.dropFirst().map(String.init).sorted())
    }
    #expect(try workspace.run("status", "--verify").code == 0)
    let again = try workspace.shell("launchdb ingest --json < '\(stem).log'").json([String: Int].self)
    #expect(again["events"] == 0)
    #expect(try again["duplicates"] == (workspace.count("events") ?? 0) + (workspace.count("histogram") ?? 0))
  }

  /// Apple's SQLite fails every call on a database whose file was removed.
  @Test func anOlderDatabaseIsNeverReadFromARemovedFile() throws {
    let workspace = try Workspace()
    try workspace.shell("gunzip < '\(repository)/Tests/Formats/1.db.gz' > old.db")
    let snapshot = try Snapshot(path: workspace.path("old.db"), mayUpgrade: false)
    let file = try snapshot.connection.first("SELECT file FROM pragma_database_list") { $0.text() ?? "" }
    #expect(file == "")
    #expect(try snapshot.connection.integer("SELECT count(*) FROM launches") ?? 0 > 0)
  }
}
