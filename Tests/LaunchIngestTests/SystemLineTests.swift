import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct SystemLineTests {
  private let log = SystemLog(.logCompact)

  @Test(arguments: PrintedLayout.allCases, [false, true])
  func randomHistoriesComeBackFromTheSystemsLines(layout: PrintedLayout, logsCallbacks: Bool) {
    for seed in 0..<10 {
      var random = Seeded(seed)
      let (lines, expected) = SystemLog.history(in: layout, logsCallbacks: logsCallbacks, &random)
      let launches = Reading(layout.file(lines), chunkSize: 1 + random.below(900), modified: evening).launches
      #expect(launches.map(\.gist) == expected, "seed \(seed)")
      #expect(Set(launches.map(\.labels.app)) == [logsCallbacks ? "Shop" : "com.example.shop"], "seed \(seed)")
    }
  }

  @Test(arguments: [PrintedLayout.logCompact, .consoleApp])
  func aLogThatIsIngestedAsItGrowsEndsWithTheSameLaunches(layout: PrintedLayout) throws {
    var random = Seeded(2)
    let (lines, expected) = SystemLog.history(in: layout, logsCallbacks: false, &random)
    let workspace = try Workspace()
    for count in [1, 2, 3, 4, 7, 12, lines.count] {
      try workspace.write("log", lines.prefix(count).joined())
      try workspace.run("ingest", "log")
    }
    #expect(
      try workspace.count("launches where app = 'com.example.shop' and outcome <> 'incomplete'") == expected.count)
    #expect(try workspace.count("launches") == expected.count)
    try workspace.shell("launchdb export | launchdb ingest --db copy.db")
    #expect(try workspace.rows("select * from launches", db: "copy.db") == workspace.rows("select * from launches"))
    #expect(try workspace.run("status", "--verify").code == 0)
  }

  @Test func applesOwnAppsAreLeftOutEvenIfTheyNameThemselvesLate() throws {
    var settings = log
    settings.name = "Preferences"
    settings.app = "com.apple.Preferences"
    let lines = settings.starting(at: 0) + [settings.own("sceneDidBecomeActive", at: 50)]
    #expect(Reading(lines.joined()).events.isEmpty)
    let workspace = try Workspace()
    for count in [3, lines.count] {
      try workspace.write("log", lines.prefix(count).joined())
      try workspace.run("ingest", "log")
    }
    #expect(try workspace.count("events") == 0)
  }

  @Test func withoutSpringBoardAStartHasApplesOwnDurationOrNone() {
    let start = log.starting(at: 0) + log.active(at: 300)
    func measured(_ number: String) -> String {
      log.own("<nw_activity \(number)[A1] (global parent)> complete with reason 2 (success), duration 827ms", at: 1900)
    }
    #expect(Reading((start + [measured("50:2")]).joined()).launches.map(\.gist) == ["unknown not_loaded"])
    #expect(Reading((start + [measured("50:1")]).joined()).launches.map(\.gist) == ["unknown not_loaded 827"])
  }

  @Test(arguments: [("AppVersion=8(5.2.0)", "5.2.0"), ("AppVersion=8", nil), ("", nil)])
  func signpostsTimeAStartWithOrWithoutItsVersion(words: String, version: String?) {
    let records = [("begin", "SpringBoard", 0), ("end", "Shop", 400)].map { end, process, time in
      #"{"signpostName":"ApplicationFirstFramePresentation","signpostType":"\#(end)","signpostID":7,"#
        + PrintedLayout.logNDJSON.line("IsForeground=1 \(words)", at: time, process: process).dropFirst()
    }
    let launches = Reading(records.joined()).launches
    #expect(launches.map(\.durationMilliseconds) == [400])
    #expect(launches.map(\.labels.appVersion) == [version])
  }

  @Test func aLogThatBeginsMidwayGuessesNothing() {
    #expect(Reading(log.active(at: 5).joined()).launches.isEmpty)
    #expect(Reading(log.link("shop://a", at: 0).joined()).launches.isEmpty)
    #expect(Reading(log.reasons([-11, -12], from: 6144, at: 0).joined()).launches.map(\.gist) == ["unknown unknown 1"])
  }

  @Test(arguments: [PrintedLayout.logCompact, .consoleApp])
  func aStartThatDiesIsOneIncompleteLaunch(layout: PrintedLayout) {
    let log = SystemLog(layout)
    let lines = log.bootstrap(at: 0) + log.reasons([10], from: 0, at: 50) + [log.exit(at: 90)]
    #expect(Reading(lines.joined()).launches.map(\.gist) == ["unknown not_loaded incomplete"])
  }

  @Test func aStartInTheBackgroundIsOpenedLater() {
    let lines =
      log.bootstrap(at: 0, intent: "background") + log.reasons([10, 11, -10], from: 0, at: 50) + log.returning(at: 9000)
      + log.active(at: 9300)
    #expect(
      Reading(lines.joined()).launches.map(\.gist) == ["unknown not_loaded background", "unknown backgrounded 300"])
  }

  @Test func anIconsAppIsOnTheLineAfterTheTouch() {
    let touch = log.springBoard("SBIconView touches began with event: {(", at: 0)
    let icon = "    <UITouch: 0x1> icon: <SBApplicationIcon: 0x2; bundleID: com.example.shop>\n"
    let lines = [touch, icon] + log.bootstrap(at: 90) + [log.ready(at: 290)]
    #expect(Reading(lines.joined()).launches.map(\.gist) == ["direct not_loaded 200"])
  }

  @Test func onlyProcessKeepsSpringBoardsLinesAboutItsApp() {
    var other = log
    other.name = "Chat"
    other.app = "org.example.chat"
    other.pid = 9
    let lines = [other, log].flatMap { $0.bootstrap(at: 0) + $0.starting(at: 20) + [$0.ready(at: 150)] }
    let launches = Reading(lines.joined()) { $0.onlyProcess = "Shop" }.launches
    #expect(launches.map { "\($0.gist) \($0.labels.app ?? "")" } == ["unknown not_loaded 150 com.example.shop"])
  }

  @Test func anAppThatLogsEventsOfItsOwnHasEachLaunchOnce() {
    let own = lifecycle("22 didFinishLaunching", "380 firstFrame", process: "kit").split(separator: "\n")
    let lines =
      log.bootstrap(at: 0) + log.starting(at: 20) + own.map { log.own(String($0), at: 390) } + log.active(at: 400)
    #expect(Reading(lines.joined()).launches.map(\.gist) == ["direct not_loaded 358"])
  }

  @Test func aReturnIsTimedToItsContentAndNotByTheAnimation() {
    let rest = log.returning(at: 9040) + [log.ready(at: 9071)] + log.active(at: 9380)
    let preparing = log.springBoard(
      "[(FBSceneManager):sceneID:com.example.shop-default] scene content state changed: preparing", at: 9021)
    func lastGist(_ lines: [String]) -> String? {
      Reading(([log.scene(at: 0)] + log.leaving(at: 5) + lines).joined()).launches.last?.gist
    }
    #expect(lastGist([log.request(from: "CoreSimulatorBr", at: 9000), preparing] + rest) == "direct backgrounded 71")
    #expect(lastGist([preparing] + rest) == "unknown backgrounded 50")
  }

  @Test(arguments: [("foreground-interactive", "unknown not_loaded 25400"), ("background", "unknown not_loaded")])
  func onlyAStartForTheUserIsTimedFromBootstrap(intent: String, expected: String) {
    let lines =
      log.bootstrap(at: 0, intent: intent) + log.starting(at: 25_100) + [log.ready(at: 25_400)] + log.active(at: 25_600)
    #expect(Reading(lines.joined()).launches.map(\.gist) == [expected])
  }

  @Test(arguments: [
    ("com.example.shop", ["com.example.shop", "com.example.other"]), ("My Shop", ["My Shop", "My Shop"]),
  ])
  func aBundleIDNamesOnlyItsOwnApp(flag: String, expected: [String]) {
    var other = log
    other.app = "com.example.other"
    other.pid = 9
    var lines: [String] = []
    for (app, time) in [(log, 0), (other, 9000)] {
      lines += app.bootstrap(at: time) + app.starting(at: time + 20)
      lines.append(app.ready(at: time + 150))
    }
    #expect(Reading(lines.joined()) { $0.labels.app = flag }.launches.map(\.labels.app) == expected)
    #expect(Reading(lines.joined()) { $0.onlyApp = "com.example.shop" }.launches.count == 1)
  }

  @Test func simulatorsSideBySideKeepTheirLaunchesApart() {
    var repeated = log
    repeated.pid = 5000
    let second = repeated.bootstrap(at: 50) + repeated.starting(at: 70) + [repeated.ready(at: 350)]
    let lines =
      log.bootstrap(at: 0) + log.starting(at: 20) + [log.ready(at: 200)]
      + second.map { $0.replacing("SpringBoard[34", with: "SpringBoard[77") }
    #expect(Reading(lines.joined()).launches.map(\.gist) == ["unknown not_loaded 200", "unknown not_loaded 300"])
  }

  @Test(arguments: [false, true])
  func aLaunchFromTheSocketAndFromTheLogCountsOnce(logComesFirst: Bool) throws {
    let kit = lifecycle(
      "22 didFinishLaunching app=com.example.shop", "380 firstFrame", "403 didBecomeActive", process: "kit")
    let system = (log.bootstrap(at: 0) + log.starting(at: 20) + [log.ready(at: 390)] + log.active(at: 400)).joined()
    let workspace = try Workspace()
    for input in logComesFirst ? [system, kit] : [kit, system] { try workspace.run("ingest", input: input) }
    #expect(try workspace.rows("select process, duration_ms from launches") == ["kit,358.0"])
  }

  @Test func aSecondThatIsSplitOverTwoFilesGivesOneLaunch() throws {
    let lines = (log.bootstrap(at: 0) + log.starting(at: 20) + [log.ready(at: 200)] + log.active(at: 300)).map { line in
      line.replacing(/^\S+ (\S{8})\S+ Df (\w+)\[(\d+):\w+\]/) { "Mar  2 \($0.1) Phone \($0.2)[\($0.3)] <Notice>:" }
    }
    for cut in [2, 5, 8] {
      let workspace = try Workspace()
      for part in [lines[cut...], lines[..<cut]] { try workspace.run("ingest", input: part.joined()) }
      #expect(
        try workspace.rows("select start_state, outcome, duration_ms from launches") == ["not_loaded,foreground,"])
    }
  }
}
