import Foundation
import Testing

@testable import LaunchTestSupport

@Suite struct SQLTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    let lines = [10, 20, 40].map {
      launchLine($0, #""duration_ms":\#($0),"os_version":"17.10","properties":{"k":"a\u0000b"}"#)
    }
    try workspace.run("ingest", input: lines.joined())
  }

  @Test func hasPercentilesJSONAndParameters() throws {
    #expect(
      try workspace.rows("select median(duration_ms), percentile(duration_ms, 75), median(url) from launches") == [
        "20.0,30.0,"
      ])
    #expect(try workspace.count("launches, json_each(properties)") == 3)
    let query = "select count(*) as n, :text as t from launches where os_version = :os and duration_ms + 0 > :ms"
    let outcome = try workspace.run(
      "sql", query, "--param", "os=17.10", "--param=ms=15", "--param", "text='; drop--", "--format", "json")
    #expect(outcome.output.contains(#"{"n":2,"t":"'; drop--"}"#))
    #expect(try workspace.run("sql", query).errors.contains("--param text=VALUE"))
    #expect(try workspace.run("sql", "select percentile(1, 101)").code == 64)
  }

  @Test func peopleSeeFifteenDigitsAndProgramsSeeAll() throws {
    #expect(try workspace.run("sql", "select 0.1 + 0.2 as x").lines.last == "0.3")
    #expect(try workspace.rows("select 0.1 + 0.2") == ["0.30000000000000004"])
  }

  @Test(arguments: [
    "delete from launch", "delete from launches", "attach 'new.db' as x", "vacuum into 'new.db'",
    "create temp table t (x)",
    "pragma query_only = off", "pragma user_version = 5", "pragma journal_mode = delete",
    "select 1; delete from launch",
    "update sqlite_master set sql = ''", "select load_extension('x')", "commit",
  ])
  func cannotWrite(sql: String) throws {
    let before = try workspace.data("launches.db")
    #expect(try workspace.run("sql", sql).code == 64)
    #expect(try workspace.data("launches.db") == before)
    #expect(!workspace.exists("new.db"))
  }

  private let endless = "with recursive n(x) as (select 1 union all select x + 1 from n) select x from n"

  @Test func ctrlCStopsALongQuery() throws {
    let query = try workspace.start("sql", "--format", "csv", endless + " where x < 30000")
    try eventually { try !query.output.isEmpty }
    #expect(try query.stop(SIGINT).code == 130)
  }

  @Test func stopsQuietlyWhenPipedToHead() throws {
    let outcome = try workspace.shell("set -o pipefail; launchdb sql --format csv '\(endless)' | head -2")
    #expect((outcome.code, outcome.output, outcome.errors) == (0, "x\n1\n", ""))
  }
}
