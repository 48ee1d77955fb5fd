import LaunchFormats
import LaunchHistory
import LaunchModel
import LaunchStore
import Testing

@testable import LaunchTestSupport

/// However events arrive, the stored launches are those of the pure function.
@Suite struct OrderOfArrivalTests {

  @Test(arguments: 0..<30)
  func anyOrderAndAnySplitGiveTheSameLaunches(seed: Int) throws {
    var random = Seeded(seed)
    let events = Event.random(&random, count: 150)
    let history = History(of: events)
    let expected = history.launches

    let workspace = try Workspace()
    let store = try Store(path: workspace.path("db"))
    var rest = [events, events.reversed(), events.shuffled(using: &random)][seed % 3][...]
    var total = Receipt()
    while !rest.isEmpty {
      let size = random.pick([1, 3, 10, 60])
      total += try store.add(Array(rest.prefix(size)) + [events[0]])
      rest = rest.dropFirst(size)
    }

    #expect(try workspace.storedLaunches() == expected)
    #expect((total.events, total.launches) == (events.count, expected.count))
    #expect(try Snapshot(path: workspace.path("db")).verify() == [])

    let owners = events.compactMap { event in history.launchOfEvent[event.key].map { "\(event.id ?? ""),\($0)" } }
    let stored = try workspace.rows("select id, launch_id from events where launch_id is not null", db: "db")
    #expect(stored.sorted() == owners.sorted())
  }

  @Test(arguments: 0..<24)
  func theSystemsLinesJoinInAnyOrderAndFromAnyCuts(seed: Int) throws {
    var random = Seeded(seed)
    let layout = seed % 4 == 3 ? PrintedLayout.consoleApp : .logCompact
    let (lines, expected) = SystemLog.history(in: layout, logsCallbacks: false, &random)
    // Each input is read by itself, and may overlap the next.
    let cuts = ([0, lines.count] + (0..<random.pick([1, 4, 20])).map { _ in random.below(lines.count) }).sorted()
    let inputs = zip(cuts, cuts.dropFirst()).map { lines[$0..<min($1 + random.below(3), lines.count)].joined() }
    let workspace = try Workspace()
    let store = try Store(path: workspace.path("db"))
    for input in seed % 2 == 0 ? inputs : inputs.shuffled(using: &random) {
      _ = try store.write { try $0.store(Reading(input, modified: nineOClock + Microseconds.hour).batch) }
    }
    #expect(try workspace.storedLaunches().map(\.gist) == expected)
    #expect(try workspace.rows("select count(*) from events group by ts, name having count(*) > 1", db: "db") == [])
    #expect(try Snapshot(path: workspace.path("db")).verify() == [])
  }

  @Test func aLateEventRepairsItsLaunchInALaterRun() throws {
    let workspace = try Workspace()
    try workspace.run("ingest", input: lifecycle("400 didBecomeActive"))
    #expect(try workspace.rows("select start_state, duration_ms from launches") == ["unknown,"])
    try workspace.run("ingest", input: lifecycle("0 didFinishLaunching"))
    #expect(try workspace.rows("select start_state, duration_ms from launches") == ["not_loaded,400.0"])
  }
}
