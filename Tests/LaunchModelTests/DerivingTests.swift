import LaunchFormats
import LaunchHistory
import LaunchModel
import Testing

@testable import LaunchTestSupport

/// One test for each rule of docs/launches.md.
@Suite struct DerivingTests {
  private func launches(_ steps: String...) -> [Launch] { Reading(lifecycle(steps)).launches }
  private func gists(_ steps: String...) -> [String] { Reading(lifecycle(steps)).launches.map(\.gist) }

  @Test func rule1AStartIsALaunchFromNotLoaded() {
    #expect(gists("0 willFinishLaunching", "50 didFinishLaunching", "200 didBecomeActive") == ["direct not_loaded 200"])
    #expect(gists("0 sceneWillConnect", "90 sceneDidBecomeActive") == ["unknown not_loaded 90"])
    #expect(gists("0 didFinishLaunching prewarmed=true", "80 didBecomeActive") == ["direct prewarmed 80"])
  }

  @Test func rule1AMarkerAfterMovingOnOrRepeatingLateIsANewProcess() {
    let crashed = "direct not_loaded incomplete"
    #expect(gists("0 didFinishLaunching", "60000 didFinishLaunching") == [crashed])
    #expect(gists("0 didFinishLaunching", "60001 didFinishLaunching") == [crashed, crashed])
    #expect(gists("didFinishLaunching", "didFinishLaunching") == [crashed, crashed])
    #expect(
      gists("0 didFinishLaunching", "9 openURL", "500 didFinishLaunching") == [
        "url_scheme not_loaded incomplete", crashed,
      ])
    let twice = launches("0 didFinishLaunching os_version=17", "9 didBecomeActive", "500 didFinishLaunching")
    #expect(twice.map(\.labels.osVersion) == ["17.0", nil])
  }

  @Test func rule1CallbacksJustBeforeTheMarkerBelongToTheLaunch() {
    let steps = [
      "didEnterBackground", "supportedInterfaceOrientations state=background",
      "willChangeStatusBarFrame state=inactive",
      "didFinishLaunching state=inactive",
    ]
    let episodes = segments(of: steps).flatMap { segment in
      segment.episodes.map { $0.members.compactMap { segment.events[$0].attributes.name } }
    }
    #expect(
      episodes == [
        ["didEnterBackground", "supportedInterfaceOrientations"], ["willChangeStatusBarFrame", "didFinishLaunching"],
      ])
  }

  @Test func rule2ComingBackIsALaunchFromBackgrounded() {
    #expect(gists("0 willEnterForeground", "70 didBecomeActive") == ["direct backgrounded 70"])
    #expect(gists("0 didEnterBackground", "900 didBecomeActive") == ["direct backgrounded"])
    #expect(gists("0 didBecomeActive", "1000 willEnterForeground") == ["direct unknown"])
    #expect(
      gists("0 didBecomeActive", "1001 willEnterForeground", "1011 didBecomeActive") == [
        "direct unknown", "direct backgrounded 10",
      ])
    #expect(
      gists("0 didBecomeActive", "5000 sceneWillConnect", "5010 sceneWillEnterForeground", "5020 sceneDidBecomeActive")
        == ["direct unknown"])
  }

  @Test func rule3AnInterruptionIsNeverALaunch() {
    #expect(gists("0 willResignActive", "5000 didBecomeActive").isEmpty)
    #expect(gists("active", "inactive", "active") == ["direct unknown"])
    #expect(gists("background", "inactive", "active") == ["direct backgrounded"])
    #expect(gists("background", "inactive", "background").isEmpty)
  }

  @Test func rule4OneTransitionCountsOnce() {
    let steps = [
      "0 sceneWillResignActive", "1 sceneDidEnterBackground", "2 applicationWillResignActive",
      "3 applicationDidEnterBackground",
      "9000 sceneWillEnterForeground", "9001 UIApplicationWillEnterForegroundNotification", "9002 inactive",
      "9050 sceneDidBecomeActive", "9051 applicationDidBecomeActive", "9052 active",
    ]
    let history = History(of: Reading(lifecycle(steps)).events)
    #expect(segments(of: steps).flatMap(\.episodes).map(\.kind) == [.backgrounding, .launch])
    #expect(history.launches.map(\.gist) == ["direct backgrounded 50"])
  }

  @Test func rule5EvidenceJoinsTheLaunchItComesWith() {
    let leave = "0 didEnterBackground"
    let link = "openURL url=shop://a"
    #expect(
      gists(leave, "3000 \(link)", "5000 willEnterForeground", "5010 didBecomeActive") == ["url_scheme backgrounded 10"]
    )
    #expect(
      gists(leave, "2999 \(link)", "5000 willEnterForeground", "5010 didBecomeActive").last == "direct backgrounded 10")
    #expect(gists("0 willEnterForeground", "10 didBecomeActive", "1010 \(link)") == ["url_scheme backgrounded 10"])
    #expect(
      gists("0 willEnterForeground", "10 didBecomeActive", "1011 \(link)") == [
        "direct backgrounded 10", "url_scheme active",
      ])
    #expect(gists("willEnterForeground", "didBecomeActive", link, link) == ["url_scheme backgrounded"])
    #expect(
      gists("willEnterForeground", "performActionFor", "didBecomeActive", link) == [
        "quick_action backgrounded", "url_scheme active",
      ])
    #expect(
      gists(leave, "4990 performFetch", "5000 willEnterForeground", "5010 didBecomeActive") == [
        "background_fetch backgrounded background", "direct backgrounded 10",
      ])
  }

  @Test func rule5TheMoreSpecificEvidenceWins() {
    let found = launches(
      "0 willEnterForeground", "1 openURL url=shop://sale", "2 didReceiveNotificationResponse route=push",
      "9 didBecomeActive")
    #expect(found.map(\.gist) == ["push backgrounded 9"])
    #expect(found.first?.url == "shop://sale")
    #expect(
      gists(
        "0 willContinueUserActivity", "5 continueUserActivity activity_type=com.apple.corespotlightitem",
        "9 didBecomeActive") == ["spotlight unknown"])
  }

  @Test func rule6OtherEvidenceIsALaunchOfItsOwn() {
    #expect(gists("0 openURL url=https://a.example") == ["universal_link unknown incomplete"])
    #expect(gists("0 willResignActive", "900 openURL", "950 didBecomeActive") == ["url_scheme active"])
    #expect(
      gists("0 didBecomeActive", "5000 openURL url=a://1", "5400 openURL url=a://1", "5800 openURL url=a://2").count
        == 3)
    #expect(gists("0 didBecomeActive", "5000 didReceiveRemoteNotification", "9000 willPresent") == ["direct unknown"])
    #expect(gists("0 didBecomeActive", "500 didReceiveRemoteNotification state=active") == ["direct unknown"])
    #expect(
      gists("0 didBecomeActive", "500 openURL route=in_app_link url=a://1") == ["direct unknown", "in_app_link active"])
  }

  @Test func rule7ScenesHideTheRoute() {
    #expect(gists("0 didFinishLaunching", "9 sceneDidBecomeActive") == ["unknown not_loaded 9"])
    #expect(
      gists("0 didFinishLaunching", "5 sceneWillConnect route=direct", "9 sceneDidBecomeActive") == [
        "direct not_loaded 9"
      ])
    #expect(
      gists(
        "0 didEnterBackground", "5000 sceneWillConnect", "5010 sceneWillEnterForeground", "5030 sceneDidBecomeActive")
        == ["unknown backgrounded 20"])
  }

  @Test func rule8BackgroundWorkIsALaunchWithNoDuration() {
    let opened = "direct backgrounded 40"
    #expect(
      gists("0 didFinishLaunching", "20 performFetch", "90000 willEnterForeground", "90040 didBecomeActive") == [
        "background_fetch not_loaded background", opened,
      ])
    #expect(
      gists("0 didFinishLaunching", "20 didEnterBackground", "900 willEnterForeground", "940 didBecomeActive") == [
        "unknown not_loaded background", opened,
      ])
    #expect(
      gists(
        "0 didEnterBackground", "900 didReceiveRemoteNotification", "9000 willEnterForeground", "9040 didBecomeActive")
        == ["background_push backgrounded background", opened])
    #expect(
      gists(
        "0 didFinishLaunching", "20 didReceiveRemoteNotification", "90000 willEnterForeground", "90040 didBecomeActive")
        == ["background_push not_loaded background", opened])
    #expect(
      gists("0 didFinishLaunching state=background", "5000 sceneWillConnect", "5100 sceneDidBecomeActive") == [
        "unknown not_loaded 5100"
      ])
  }

  @Test func rule9ALaunchThatNeverBecomesActiveIsIncomplete() {
    #expect(gists("0 didFinishLaunching") == ["direct not_loaded incomplete"])
    #expect(gists("0 willEnterForeground", "50 didEnterBackground") == ["direct backgrounded incomplete"])
  }

  @Test func rule10TheDurationNamesBothItsEnds() {
    let cold = launches("0 processStart", "300 didFinishLaunching", "400 didBecomeActive", "2500 firstFrame")
    #expect(cold.map(\.gist) == ["direct not_loaded 2500"])
    #expect(cold.first?.kind.measure == "processStart..firstFrame")
    let prewarmed = launches("0 processStart prewarmed=true", "7200000 didFinishLaunching", "7200250 didBecomeActive")
    #expect(prewarmed.map(\.gist) == ["direct prewarmed 250"])
    #expect(prewarmed.first?.key.time == nineOClock)
    #expect(launches("didFinishLaunching", "didBecomeActive").map(\.kind.measure) == [nil])
  }

  @Test func equalTimesAreTakenInLifeCycleOrder() {
    #expect(gists("0 didBecomeActive", "0 openURL", "0 didFinishLaunching") == ["url_scheme not_loaded 0"])
  }

  @Test func aTrackEventBelongsToTheLatestLaunch() {
    let steps = [
      "0 early type=track", "10 didBecomeActive", "20 a type=track", "5000 openURL", "5001 b type=track",
      "9000 c type=track",
    ]
    let events = Reading(lifecycle(steps)).events
    let history = History(of: events)
    let tracks = history.launches.map { launch in
      events.filter { $0.attributes.type == .track && history.launchOfEvent[$0.key] == launch.key }
    }
    #expect(tracks.map { $0.compactMap(\.attributes.name) } == [["a"], ["b", "c"]])
  }

  @Test func labelsCarryToEarlierLaunchesAndOutrankFlags() {
    let text = lifecycle("0 didBecomeActive", "5000 willEnterForeground", "90000 late type=track os_version=18.1")
    let found = Reading(text) {
      $0.labels.osVersion = "17.0"
      $0.labels.device = "sim"
    }.launches
    #expect(found.map(\.labels.osVersion) == ["18.1", "18.1"])
    #expect(found.map(\.labels.device) == ["sim", "sim"])
  }

  private func segments(of steps: [String]) -> [EventSegment] {
    var deriver = Deriver(rules: RouteRules())
    return Reading(lifecycle(steps)).events.sorted { $0.position < $1.position }.compactMap { deriver.take($0) } + [
      deriver.finish()
    ]
  }
}
