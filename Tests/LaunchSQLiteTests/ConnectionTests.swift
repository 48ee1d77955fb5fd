import LaunchSQLite
import Testing

@testable import LaunchTestSupport

@Suite struct ConnectionTests {
  let workspace: Workspace
  let connection: Connection

  init() throws {
    workspace = try Workspace()
    try workspace.write("db", "")
    connection = try Connection(absolutePath: workspace.path("db"))
    try connection.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, value)")
  }

  @Test(arguments: ["", "a\0b", "'); DROP TABLE t; --", "👨‍🔧"]) func textComesBackAsItWent(text: String) throws {
    try connection.run("INSERT INTO t VALUES (1, ?)", text)
    #expect(try connection.all("SELECT value FROM t") { $0.value() } == [.text(text)])
  }

  @Test func aTransactionThatThrowsIsRolledBack() throws {
    var error: SQLiteError?
    do {
      try connection.transaction(.write) {
        for _ in 0..<2 { try connection.run("INSERT INTO t VALUES (1, NULL)") }
      }
    } catch let thrown as SQLiteError {
      error = thrown
    }
    #expect(error?.extendedCode == 1555)
    #expect(error?.sql == "INSERT INTO t VALUES (1, NULL)")
    #expect(try connection.integer("SELECT count(*) FROM t") == 0)
  }

  @Test(arguments: [0, 31, 32, 70]) func aBulkInsertCountsOnlyTheRowsThatItAdded(count: Int) throws {
    let insert = try BulkInsert(into: "t", columns: ["id"], onConflict: "ON CONFLICT DO NOTHING", on: connection)
    #expect(try insert.run(count: count) { $1.add(Int64($0 / 2)) } == (count + 1) / 2)
    var sum: Int64 = 0
    try connection.scan(columns: ["id"], from: "t") { sum += $0.integer(0) }
    #expect(try sum == connection.integer("SELECT total(id) FROM t"))
  }

  @Test(arguments: ["DELETE FROM t", "ATTACH ':memory:' AS other", "PRAGMA user_version = 9"])
  func aReadingConnectionRefusesAllElse(sql: String) throws {
    connection.allowOnlyReading()
    #expect(throws: SQLiteError.self) { try connection.execute(sql) }
    #expect(try connection.integer("SELECT count(*) FROM t") == 0)
  }
}
