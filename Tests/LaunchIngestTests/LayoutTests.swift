import Foundation
import LaunchFormats
import LaunchHistory
import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct LayoutTests {
  @Test(arguments: PrintedLayout.allCases)
  func readsTheTimeProcessAndMessage(layout: PrintedLayout) {
    let text = layout.file([
      layout.line("Loaded 3 products", at: 0), layout.line("applicationDidBecomeActive(_:)", at: 250),
    ])
    let reading = Reading(text, modified: evening)
    #expect(reading.names == ["didBecomeActive"])
    #expect(reading.events.map(\.time) == [nineOClock + 250_000])
    #expect(reading.events.map(\.labels.app) == ["My Shop"])
  }

  /// The launches that an app is made to have, and the messages that it prints on the way.
  private func history(_ random: inout Seeded) -> (messages: [(Int, String)], launches: [String]) {
    let routes = [
      ("direct", nil), ("url_scheme", "application(_:open:options:) shop://cart/7"),
      (
        "universal_link",
        "application(_:continue:restorationHandler:) NSUserActivityTypeBrowsingWeb https://a.example/p"
      ),
      ("quick_action", "-[AppDelegate application:performActionForShortcutItem:completionHandler:]"),
      ("push", "🔔 userNotificationCenter(_:didReceive:withCompletionHandler:) <UNPushNotificationTrigger: 0x6000>"),
    ]
    var messages = [(Int, String)]()
    var launches = [String]()
    var now = random.below(3000)
    for visit in 0..<1 + random.below(4) {
      let (route, evidence) = random.pick(routes)
      let duration = 20 + random.below(900)
      messages.append(
        (
          now,
          visit == 0 ? "AppDelegate.application(_:didFinishLaunchingWithOptions:)" : "applicationWillEnterForeground"
        ))
      if let evidence { messages.append((now + 10, evidence)) }
      messages.append((now + duration, "-[AppDelegate applicationDidBecomeActive:]"))
      launches.append("\(route) \(visit == 0 ? "not_loaded" : "backgrounded") \(duration)")
      now += 5000
      if random.chance(0.3) { messages += [(now, "willResignActive"), (now + 700, "didBecomeActive")] }
      messages += [(now + 3000, "App: willResignActive"), (now + 3400, "App: didEnterBackground")]
      if random.chance(0.3) {
        messages.append((now + 6000, "application(_:performFetchWithCompletionHandler:)"))
        launches.append("background_fetch backgrounded background")
      }
      now += 10_000 + random.below(5000)
    }
    return (messages, launches)
  }

  @Test(arguments: PrintedLayout.allCases)
  func randomHistoriesComeBackThroughNoise(layout: PrintedLayout) {
    let noise =
      MentionTests.mentions.filter { !$0.contains("\n") } + [
        "Loaded 3 products", "{\"cart\":1}", "<private>", "[unclosed",
      ]
    for seed in 0..<12 {
      var random = Seeded(seed)
      let apps = ["Shop", "My Shop", "Shop Clip"].map { (name: $0, history: history(&random)) }
      var lines = apps.enumerated().flatMap { pid, app in
        (app.history.messages + (0..<15).map { _ in (random.below(60_000), random.pick(noise)) })
          .map { ($0, layout.line($1, at: $0, process: app.name, pid: 700 + pid)) }
      }
      lines.sort { $0.0 < $1.0 }
      let reading = Reading(layout.file(lines.map(\.1)), chunkSize: 1 + random.below(500), modified: evening)
      #expect(reading.batch.rejects.isEmpty)
      let expected: Int = apps.reduce(0) { $0 + $1.history.launches.count }
      #expect(reading.launches.count == expected, "seed \(seed)")
      for app in apps {
        #expect(
          reading.launches.filter { $0.labels.app == app.name }.map(\.gist) == app.history.launches, "seed \(seed)")
      }
    }
  }

  @Test func wholeSecondsGiveNoDurationAndKeepTheirOrder() {
    let names = ["didFinishLaunching", "viewDidAppear", "didBecomeActive", "willResignActive", "didBecomeActive"]
    let reading = Reading(
      names.map { "Dec 31 23:59:59 Phone My Shop(UIKit)[7] <Notice>: \($0)\n" }.joined(), modified: nineOClock)
    #expect(reading.launches.map(\.gist) == ["direct not_loaded"])
    #expect(reading.launches.first?.key.time.text() == "2025-12-31T23:59:59.000000Z")
    #expect(reading.events.sorted { $0.position < $1.position }.compactMap(\.attributes.name) == names)
  }

  @Test func aLogWithNoDatesPassesMidnight() {
    let text =
      "default\t23:59:59.900000+0000\tShop\tdidFinishLaunching\ndefault\t00:00:00.100000+0000\tShop\tdidBecomeActive\n"
    let launches = Reading(text, modified: nineOClock).launches
    #expect(launches.map(\.gist) == ["direct not_loaded 200"])
    #expect(launches.first?.key.time.text() == "2026-03-01T23:59:59.900000Z")
  }

  @Test func aPrintedStartIsNotCutInTwoByTheFirstNSLogLine() {
    let text =
      "didFinishLaunching\n" + PrintedLayout.nsLog.line("Analytics ready", at: 0)
      + "didBecomeActive\nShop[4101:60b] hi\n"
    #expect(Reading(text).launches.map(\.gist) == ["direct not_loaded"])
  }

  @Test func aPrintedDateKeepsItsZone() throws {
    let tokyo = try #require(Zone(named: "Asia/Tokyo"))
    #expect(Reading("2026-03-02 09:00:00 +0000 didBecomeActive") { $0.zone = tokyo }.events.map(\.time) == [nineOClock])
  }

  @Test(arguments: [
    "2026-03-02 09:00:00:MMM Shop[41:7]", "[2026-03-02T09:00:00.MMMZ] [INFO]", "[2026-03-02 09:00:00.MMM +0000]",
    "2026-03-02 09:00:00,MMM INFO",
  ])
  func anAppsOwnLoggerGivesTimes(prefix: String) {
    let lines = [("120", "didFinishLaunching"), ("520", "didBecomeActive")].map {
      prefix.replacingOccurrences(of: "MMM", with: $0) + " \($1)\n"
    }
    #expect(Reading(lines.joined()).launches.map(\.gist) == ["direct not_loaded 400"])
  }

  @Test func eachXCTestValueIsALaunch() {
    let text =
      "Test Case '-[T testLaunch]' measured [Duration (AppLaunch), s] average: 0.9, values: [0.901000, 0.901000], x"
    #expect(Reading(text).launches.map(\.gist) == ["direct not_loaded 901", "direct not_loaded 901"])
  }

  @Test func onlyProcessDropsTheOthers() {
    let text = ["Shop", "Clip"].map {
      PrintedLayout.nsLog.line("didFinishLaunching", at: 0, process: $0) + "didBecomeActive\n"
    }.joined()
    let reading = Reading(text) { $0.onlyProcess = "Clip" }
    #expect(reading.events.map(\.labels.app) == ["Clip", "Clip"])
    #expect(reading.tally.ignored == 2)
  }
}
