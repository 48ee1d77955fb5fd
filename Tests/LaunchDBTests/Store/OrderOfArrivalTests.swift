import LaunchFormats
import LaunchModel
import LaunchStore
import Testing

/// However events arrive, the stored launches are those of the pure function.
@Suite struct OrderOfArrivalTests {
  /// Callbacks at random, so that the histories include all that UIKit would never send.
  static func randomEvents(_ random: inout Seeded, count: Int) -> [Event] {
    let names = [
      "willEnterForeground", "willEnterForeground", "didBecomeActive", "didBecomeActive", "didBecomeActive",
      "willResignActive",
      "didEnterBackground", "didEnterBackground", "sceneWillConnect", "inactive", "openURL url=a://1",
      "openURL url=a://2",
      "didReceiveRemoteNotification", "performFetch", "viewDidAppear", "firstFrame", "supportedInterfaceOrientations",
      "Seen type=track", "Seen type=track", "whole type=launch route=push", "willTerminate",
    ]
    let markers = ["didFinishLaunching", "processStart prewarmed=true", "didFinishLaunching state=background"]
    let startRate = random.pick([0, 0.02, 0.15])
    return ["a", "b"].flatMap { process in
      var now = 0
      let steps = (0..<count).map { number in
        now += random.pick([0, 5, 300, 900, 1500, 3000, 70_000])
        let label = random.chance(0.04) ? " \(random.pick(["os_version", "device", "app"]))=\(random.below(3) + 1)" : ""
        return "\(now) \(random.pick(random.chance(startRate) ? markers : names)) id=\(process)\(number)\(label)"
      }
      return Reading(lifecycle(steps, process: process)).events
    }
  }

  static func store(_ events: [Event], in store: Store) throws -> Receipt {
    var batch = Batch()
    for event in events { batch.add(event) }
    return try store.write { try $0.store(batch) }
  }

  static func launches(in workspace: Workspace) throws -> [Launch] {
    var found: [Launch] = []
    try Snapshot(path: workspace.path("db")).forEachLaunch(in: Timestamp.validRange) {
      found.append($0)
      return true
    }
    return found
  }

  @Test(arguments: 0..<30)
  func anyOrderAndAnySplitGiveTheSameLaunches(seed: Int) throws {
    var random = Seeded(seed)
    let events = Self.randomEvents(&random, count: 150)
    let episodes = Dictionary(grouping: events, by: \.process).values.flatMap { History(of: $0).episodes }
    let expected = episodes.compactMap(\.launch).sorted { ($0.key.time, $0.key.hash) < ($1.key.time, $1.key.hash) }

    let workspace = try Workspace()
    let store = try Store(path: workspace.path("db"))
    var rest = [events, events.reversed(), events.shuffled(using: &random)][seed % 3][...]
    var total = Receipt()
    while !rest.isEmpty {
      let size = random.pick([1, 3, 10, 60])
      total += try Self.store(Array(rest.prefix(size)) + [events[0]], in: store)
      rest = rest.dropFirst(size)
    }
    #expect(try Self.launches(in: workspace) == expected)
    #expect((total.events, total.launches) == (events.count, expected.count))
    #expect(try Snapshot(path: workspace.path("db")).verify() == [])

    let owners = episodes.flatMap { episode in
      (episode.events + episode.tracks).compactMap { event in episode.launch.map { "\(event.id ?? ""),\($0.key)" } }
    }
    let stored = try workspace.rows("select id, launch_id from events where launch_id is not null", db: "db")
    #expect(stored.sorted() == owners.sorted())
  }

  @Test(arguments: 0..<24)
  func theSystemsLinesJoinInAnyOrderAndFromAnyCuts(seed: Int) throws {
    var random = Seeded(seed)
    let layout = seed % 4 == 3 ? PrintedLayout.consoleApp : .logCompact
    let (lines, expected) = SystemLineTests.history(in: layout, logsCallbacks: false, &random)
    // Each input is read by itself, and may overlap the next.
    let cuts = ([0, lines.count] + (0..<random.pick([1, 4, 20])).map { _ in random.below(lines.count) }).sorted()
    let inputs = zip(cuts, cuts.dropFirst()).map { lines[$0..<min($1 + random.below(3), lines.count)].joined() }
    let workspace = try Workspace()
    let store = try Store(path: workspace.path("db"))
    for input in seed % 2 == 0 ? inputs : inputs.shuffled(using: &random) {
      _ = try store.write { try $0.store(Reading(input, modified: nineOClock + Microseconds.hour).batch) }
    }
    #expect(try Self.launches(in: workspace).map(\.gist) == expected)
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
