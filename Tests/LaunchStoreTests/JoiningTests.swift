import LaunchIngest
import LaunchModel
import LaunchStore
import Testing

@testable import LaunchTestSupport

/// SpringBoard's lines end up in the same processes however the log reaches the store.
@Suite struct JoiningTests {
  private let everything = """
    select ts, name, process, state from events where name like 'bootstrap%' or name in ('request', 'sceneReady', 'processExited')
    union all select ts, route || ' ' || outcome, process, duration_ms from launches order by 1, 2
    """

  @Test func aHalfLineThatWasJoinedIsReadAgainWhenItIsWhole() throws {
    let log = SystemLog(.logCompact)
    let line = log.bootstrap(at: 0, intent: "background")[0]
    let half = String(line.dropLast(" with intent background\n".count))
    let results = try [[line], [half, line]].map { fileVersions in
      let workspace = try Workspace()
      try workspace.run("ingest", input: log.starting(at: 20).prefix(4).joined())
      for fileVersion in fileVersions {
        try workspace.write("springboard.log", fileVersion)
        try workspace.run("ingest", "springboard.log")
      }
      return try workspace.rows(everything)
    }
    #expect(results[0].contains { $0.contains("bootstrap,Shop[4101],background") })
    #expect(results[1] == results[0])
  }

  /// In one batch they are joined before they are stored, and in several afterwards.
  @Test(arguments: 0..<6) func oneBatchGivesWhatSeveralDo(seed: Int) throws {
    var random = Seeded(seed)
    let lines = SystemLog.history(in: .logCompact, logsCallbacks: seed % 2 == 0, &random).0.filter { line in
      !line.contains("SpringBoard") || !random.chance(0.15)
    }
    let apart = [lines.filter { $0.contains("SpringBoard") }, lines.filter { !$0.contains("SpringBoard") }]
    let results = try [[lines], apart, apart.reversed()].map { inputs in
      let workspace = try Workspace()
      for input in inputs { try workspace.run("ingest", input: input.joined()) }
      return try workspace.rows(everything)
    }
    #expect(results[0].contains { $0.contains("Shop[") })
    #expect(results[1] == results[0])
    #expect(results[2] == results[0])
  }

  /// The log has lost the first start's pid and its exit, and the second one's `Bootstrapping`.
  @Test(arguments: [PrintedLayout.logCompact, .consoleApp], [(8000, true), (45_000, true), (45_000, false)])
  func twoStartsWithLinesMissingAreNotOneLongStart(layout: PrintedLayout, second: (at: Int, afterFirstShowed: Bool)) {
    let log = SystemLog(layout)
    var next = log
    next.pid += 1
    var lines = [log.bootstrap(at: 0)[0]]
    if second.afterFirstShowed { lines += log.starting(at: 20) + [log.ready(at: 200)] + log.active(at: 300) }
    lines += [next.bootstrap(at: second.at)[1]] + next.starting(at: second.at + 20)
    lines += [next.ready(at: second.at + 250)] + next.active(at: second.at + 300)
    let first = second.afterFirstShowed ? "unknown not_loaded 200" : "unknown not_loaded incomplete"
    let launches = Reading(lines.joined(), modified: nineOClock + Microseconds.hour).launches
    #expect(launches.map(\.gist) == [first, "unknown not_loaded"])
  }

  /// The log has lost the first run's exit, and both of SpringBoard's lines about the second one's start.
  @Test func aStartThatIsKnownOnlyByItsExitKeepsItsRequest() {
    let log = SystemLog(.logCompact)
    var next = log
    next.pid += 1
    var lines = log.bootstrap(at: 0) + log.starting(at: 20) + [log.ready(at: 200)] + log.active(at: 300)
    lines += log.leaving(at: 5000) + [next.request(at: 20_000)] + next.starting(at: 20_100) + [next.ready(at: 20_300)]
    lines += next.active(at: 20_400) + [next.exit(at: 30_000)]
    #expect(Reading(lines.joined()).launches.map(\.gist) == ["unknown not_loaded 200", "direct not_loaded"])
  }

  @Test func aPidThatTwoAppsHadGivesAStartOfEach() {
    var beta = SystemLog(.logCompact)
    beta.app += ".beta"
    var lines: [String] = []
    for (log, time) in [(SystemLog(.logCompact), 0), (beta, 3_600_000)] {
      lines += log.bootstrap(at: time) + log.starting(at: time + 20)
      lines += [log.ready(at: time + 400)] + log.active(at: time + 600)
    }
    #expect(Reading(lines.joined()).launches.map(\.gist) == ["unknown not_loaded 400", "unknown not_loaded 400"])
  }

  @Test(arguments: [false, true]) func aSignpostMayBeCutBetweenTwoInputs(endFirst: Bool) throws {
    let inputs = [("begin", 10, "SpringBoard", "IsForeground=1 AppVersion=8(5.2.0) 1"), ("end", 410, "Shop", "")].map {
      #"{"timestamp":"\#(time($1))","processImagePath":"/x/\#($2)","processID":7,"eventMessage":"\#($3)","#
        + #""signpostName":"ApplicationFirstFramePresentation","signpostType":"\#($0)","signpostID":9}"# + "\n"
    }
    let workspace = try Workspace()
    for input in endFirst ? inputs.reversed() : inputs { try workspace.run("ingest", input: input) }
    #expect(try workspace.rows("select duration_ms, app_version from launches") == ["400.0,5.2.0"])
  }

  /// Each line is a batch of its own, so what a later line shows comes too late for the reader to act on.
  @Test func whatLaterLinesShowChangesNoStoredEvent() throws {
    let log = SystemLog(.logCompact)
    var maps = SystemLog(.logCompact)
    maps.name = "Maps"
    maps.app = "com.apple.Maps"
    maps.pid = 9
    let lines =
      maps.starting(at: 0) + log.bootstrap(at: 1000) + log.starting(at: 1020)
      + [
        log.own(#"{"type":"lifecycle","name":"didBecomeActive","process":"own"}"#, at: 1300),
        log.own("/R/iOS 18.2.simruntime/x", at: 1400),
      ]
    let workspace = try Workspace()
    let store = try Store(path: workspace.path("db"))
    let reader = InputReader(options: InputOptions())
    var stored: Set<String> = []
    for line in lines {
      line.withBytes(reader.feed)
      reader.noteSilence()
      _ = try store.write { try $0.store(reader.drain()) }
      let now = Set(try workspace.rows("select * from event", db: "db"))
      #expect(now.isSuperset(of: stored))
      stored = now
    }
    #expect(
      try workspace.rows("select process, start_state, os_version from launches", db: "db") == ["own,not_loaded,18.2"])
    let processes = try workspace.rows("select distinct process from events where name <> 'osVersion'", db: "db")
    #expect(processes == ["own"])
  }
}
