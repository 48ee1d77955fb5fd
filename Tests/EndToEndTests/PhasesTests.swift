import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct PhasesTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    let step =
      #"{"type":"track","ts":"\#(time(-20))","process":"p","name":"Init","properties":{"step":"launch","duration_ms":15}}"#
    let callbacks = lifecycle(
      "0 didFinishLaunching", "120 sceneWillConnect", "130 viewDidLoad", "400 didBecomeActive",
      "9000 didEnterBackground",
      "20000 willEnterForeground", "20090 didBecomeActive")
    let whole = launchLine(99, #""start_state":"prewarmed","duration_ms":70,"phases":{"Load":50,"Draw":20,"Odd":"x"}"#)
    try workspace.run("ingest", input: step + "\n" + callbacks + whole)
  }

  @Test func theViewHasSpansThatAddUpAndNamedSteps() throws {
    #expect(
      try workspace.rows("select kind, name, start_ms, duration_ms from phases order by launch_id, start_ms, name") == [
        "step,Init,-20.0,15.0", "span,didFinishLaunching..sceneWillConnect,0.0,120.0",
        "span,sceneWillConnect..didBecomeActive,120.0,280.0", "span,willEnterForeground..didBecomeActive,0.0,90.0",
        "step,Draw,,20.0", "step,Load,,50.0",
      ])
  }

  @Test func theCommandAgreesWithTheViewInTheOrderOfTheLaunch() throws {
    #expect(
      try workspace.run("phases", "--by", "start_state", "--format", "csv").lines == [
        "start_state,kind,phase,launches,p50_ms,p90_ms",
        "backgrounded,span,willEnterForeground..didBecomeActive,1,90.0,90.0",
        "not_loaded,step,Init,1,15.0,15.0", "not_loaded,span,didFinishLaunching..sceneWillConnect,1,120.0,120.0",
        "not_loaded,span,sceneWillConnect..didBecomeActive,1,280.0,280.0", "prewarmed,step,Load,1,50.0,50.0",
        "prewarmed,step,Draw,1,20.0,20.0",
      ])
  }

  @Test func showGivesEachStepsLength() throws {
    let id = try workspace.rows("select id from launches where start_state = 'not_loaded'")[0]
    #expect(try workspace.run("show", id).lines.contains { $0.contains("track Init") && $0.contains("15.000") })
  }

  @Test(arguments: ["events", "phases"], ["JOIN", "LEFT JOIN"])
  func aJoinToLaunchesIsIndexed(view: String, join: String) throws {
    for tables in ["launches AS l \(join) \(view) AS v", "\(view) AS v \(join) launches AS l"] {
      let plan = try workspace.rows("explain query plan select l.route, v.name from \(tables) on v.launch_id = l.id")
      #expect(
        plan.contains { $0.contains("AUTOMATIC") && ($0.contains("(launch_id=?)") || $0.contains("(id=?)")) },
        "\(tables)")
    }
  }

  @Test func readyIsAMilestoneFromWhereTheDurationBegins() throws {
    let steps = ["100000 didFinishLaunching", "100300 didBecomeActive", "104000 ready", "105000 ready"]
    try workspace.run("ingest", input: lifecycle(steps, process: "q"))
    #expect(
      try workspace.rows("select name, start_ms, duration_ms from phases where kind = 'milestone'") == [
        "ready,0.0,4000.0"
      ])
  }

  @Test(arguments: [false, true]) func aStepLongAfterItsLaunchIsStillItsPhase(arrivesFirst: Bool) throws {
    let steps = (1...20).map {
      #"{"type":"track","ts":"\#(time($0 * 200_000))","process":"q","name":"Sync","properties":{"step":"a","duration_ms":2}}"#
        + "\n"
    }.joined()
    let launch = lifecycle("100000 processStart run=q", "100300 didBecomeActive", process: "q")
    for input in arrivesFirst ? [steps, launch] : [launch, steps] { try workspace.run("ingest", input: input) }
    #expect(try workspace.rows("select duration_ms from phases where name = 'Sync'") == ["40.0"])
    #expect(try workspace.run("phases", "--run", "q", "--format", "csv").output.contains("step,Sync,1,40.0,40.0"))
  }

  /// So many that they fill several blocks, in two lists, with some too slow to count.
  @Test func manyLaunchesAgreeWithTheView() throws {
    var random = Seeded(3)
    let lines = (0..<3000).map { number in
      let steps = ["A", "B", "C", "D"].prefix(number % 3 == 0 ? 2 : 4).map { #""\#($0)":\#(random.below(900))"# }
      let fields =
        #""run":"r","duration_ms":\#(number % 50 == 0 ? 90_000 : 500),"phases":{\#(steps.joined(separator: ","))}"#
      return launchLine(1000 + number, fields)
    }
    try workspace.run("ingest", input: lines.joined())
    let expected = try workspace.rows(
      """
      select run, kind, name, count(*), median(p.duration_ms), round(percentile(p.duration_ms, 90), 6)
      from phases as p join launches as l on l.id = launch_id where run = 'r' and l.duration_ms <= 60000 group by name
      """)
    #expect(expected.count == 4)
    #expect(
      try Array(workspace.run("phases", "--by", "run", "--run", "r", "--format", "csv").lines.dropFirst()) == expected)
  }

  @Test func outliersAreLeftOutAndSaidToBe() throws {
    let some = try workspace.run("phases", "--max-duration", "100ms")
    #expect(!some.output.contains("Init"))
    #expect(some.errors.contains("1 outlier over 0.1 s: left out. Change the limit with --max-duration."))
    let all = try workspace.run("phases", "--max-duration", "10ms")
    #expect(all.errors == "3 outliers over 0.01 s: left out. Change the limit with --max-duration.\n")
    #expect(try workspace.run("phases").errors.isEmpty)
  }

  @Test func launchesWithNoPhasesAreToldWhereTheyComeFrom() throws {
    try workspace.run("ingest", input: launchLine(500, #""run":"bare""#))
    #expect(try workspace.run("phases", "--run", "bare").errors.hasPrefix("No launch has phases. They come from"))
  }

  @Test func aStepsLengthMayBeInQuotes() throws {
    let steps = [(100_100, "Early", "1.5"), (900_000, "Late", "2"), (100_200, "Odd", "1.2.3")].map {
      #"{"type":"track","ts":"\#(time($0))","process":"q","name":"\#($1)","properties":{"step":"a","duration_ms":"\#($2)"}}"#
        + "\n"
    }
    let whole = launchLine(
      7, #""run":"q","phases":{"Plain":"3","Placed":{"duration_ms":"4"},"Odd":"true","Odder":{"duration_ms":"x"}}"#)
    try workspace.run(
      "ingest",
      input: lifecycle("100000 processStart run=q", "100300 didBecomeActive", process: "q") + steps.joined() + whole)
    let expected = ["Early,1.5", "Late,2.0", "Placed,4.0", "Plain,3.0"]
    #expect(
      try workspace.rows(
        """
        select name, p.duration_ms from phases as p join launches on id = launch_id
        where run = 'q' and kind = 'step' order by name
        """) == expected)
    let rows = try workspace.run("phases", "--run", "q", "--by", "run", "--format", "csv").lines.map {
      $0.components(separatedBy: ",")
    }
    #expect(rows.filter { $0[1] == "step" }.map { "\($0[2]),\($0[4])" }.sorted() == expected)
  }
}
