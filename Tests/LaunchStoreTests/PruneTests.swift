import LaunchModel
import LaunchStore
import Testing

@testable import LaunchTestSupport

@Suite struct PruneTests {
  @Test(arguments: 0..<15)
  func neverChangesALaunchThatItKeeps(seed: Int) throws {
    var random = Seeded(100 + seed)
    let events = Event.random(&random, count: 80)
    let workspace = try Workspace()
    let store = try Store(path: workspace.path("db"))
    _ = try store.add(events)
    let cutoff = random.pick(events).time
    let sql = "select ts, * from launches order by 1, 2"
    let before = try workspace.rows(sql, db: "db")

    let result = try store.prune(PruneCriteria(before: cutoff), dryRun: false)
    try store.write { try $0.setRules(RouteRules()) }
    let after = try workspace.rows(sql, db: "db")
    #expect(Set(after).isSubset(of: before))
    #expect(before.filter { $0 >= cutoff.text() }.allSatisfy(after.contains))
    #expect(result.launches == before.count - after.count)
    // Each of the two processes may need a few old launches, but no more.
    #expect(after.count { $0 < cutoff.text() } <= 6, "seed \(seed)")
    #expect(try Snapshot(path: workspace.path("db")).verify() == [])
  }

  @Test func takesALongLivedProcessesOldLaunchesAndKeepsItsLabels() throws {
    let workspace = try Workspace()
    let steps = lifecycle(
      "0 didFinishLaunching os_version=18.1", "90 didBecomeActive", "9000 didEnterBackground",
      "59990 willEnterForeground",
      "60020 didBecomeActive")
    try workspace.run("ingest", input: steps)
    #expect(
      try workspace.run("prune", "--before", time(60_000), "--dry-run").errors.contains(
        "Would remove 1 launch, 3 events"))
    #expect(try workspace.count("launches") == 2)
    try workspace.run("prune", "--before", time(60_000))
    #expect(
      try workspace.rows("select start_state, os_version, duration_ms from launches") == ["backgrounded,18.1,30.0"])
  }

  @Test func sparesOnlyTheLaunchThatMadeTheAppActive() throws {
    let workspace = try Workspace()
    let links = (1...100).map { "\($0 * 100_000) openURL url=shop://\($0)" }
    try workspace.run("ingest", input: lifecycle(["0 didBecomeActive"] + links))
    try workspace.run("prune", "--before", time(9_050_000))
    #expect(try workspace.rows("select start_state, count(*) from launches group by 1") == ["active,10", "unknown,1"])
  }

  @Test func anUndoneImportLeavesNoNameInTheFile() throws {
    let workspace = try Workspace()
    let link = launchLine(1, #""route":"leakroute","url":"shop://leakhost""#)
    try workspace.write("leak.log", lifecycle("0 leakname type=track device=leakdevice", process: "leak") + link)
    try workspace.run("ingest", "leak.log", "-", input: launchLine(2))
    try workspace.run("prune", "--source", "leak.log")
    #expect(try !workspace.read("launches.db").contains("leak"))
    #expect(try workspace.count("launches") == 1)
  }

  @Test func undoesAnImportAndGivesTheSpaceBack() throws {
    let workspace = try Workspace()
    try workspace.write("wrong.log", launchLines(0..<5000) + "didFinishLaunching\n{\"type\":\"track\"}\n")
    try workspace.run("ingest", "wrong.log")
    try workspace.run("ingest", "--run", "good", input: launchLine(9000))
    let size = try workspace.data("launches.db").count
    #expect(
      try workspace.run("prune", "--source", "wrong.log").errors.contains("5,001 launches, 5,001 events and 1 reject"))
    #expect(try workspace.data("launches.db").count < size - 200_000)
    #expect(try workspace.run("ingest", "wrong.log").errors.contains("5,001 new events"))
    try workspace.run("prune", "--run", "good")
    #expect(try workspace.count("launches") == 5001)
    #expect(try workspace.run("prune").code == 64)
  }

  @Test func forgetsTheNamesOfFilesOfWhichNothingIsLeft() throws {
    let workspace = try Workspace()
    try workspace.write("leak.jsonl", launchLine(1))
    try workspace.write("kept.jsonl", launchLine(2) + launchLine(100))
    try workspace.run("ingest", "leak.jsonl", "kept.jsonl")
    try workspace.run("prune", "--before", time(50_000))
    #expect(try !workspace.read("launches.db").contains("leak"))
    #expect(try workspace.rows("select source from events") == ["kept.jsonl"])
  }

}
