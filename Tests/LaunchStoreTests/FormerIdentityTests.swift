import Foundation
import Testing

@testable import LaunchTestSupport

/// `Tests/Formats/2-reread.db.gz` is what release 2 stored when the files in `Tests/Formats/2-reread` were piped to it.
@Suite struct FormerIdentityTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    try workspace.shell("cp '\(repository)'/Tests/Formats/2-reread/* .")
    try workspace.shell("gunzip < '\(repository)/Tests/Formats/2-reread.db.gz' > launches.db")
  }

  @Test(arguments: [
    ("rows.csv", "count(*) from launches where route = 'push'", "2", "3"),
    ("xctest.log", "count(*) from launches where measure = 'xctest'", "3", "3"),
    ("phones.jsonl", "sum(count) from histograms", "1", "2"),
    ("secrets.jsonl", "count(*) from launches where url is not null", "2", "2"),
  ])
  func readingAgainAddsWhatWasLostAndNothingTwice(file: String, query: String, before: String, after: String) throws {
    #expect(try workspace.rows("select " + query) == [before])
    for script in ["launchdb ingest \(file)", "launchdb ingest < \(file)"] {
      try workspace.shell(script)
      #expect(try workspace.rows("select " + query) == [after])
    }
    #expect(try workspace.run("status", "--verify").code == 0)
  }

  @Test func storedSecretsStayUntilTheyArePruned() throws {
    #expect(try workspace.run("status").errors.contains("prune --secrets"))
    let launches = try workspace.rows("select id, route from launches")
    #expect(try workspace.run("export").output.contains("leak"))
    for format in ["html", "markdown"] {
      #expect(
        try !workspace.run("report", "--by", "link,property.password", "--format", format).output.contains("leak"))
    }
    #expect(try workspace.run("prune", "--secrets").code == 0)
    #expect(try workspace.shell("cat launches.db* | grep -ac leak").lines == ["0"])
    try workspace.run("ingest", "secrets.jsonl")
    #expect(try workspace.rows("select id, route from launches") == launches)
    #expect(try workspace.count("launches where properties like '%pro%'") == 1)
    #expect(try workspace.run("status", "--verify").code == 0)
  }
}
