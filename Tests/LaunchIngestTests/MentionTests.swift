import Testing

@testable import LaunchTestSupport

@Suite struct MentionTests {
  static let mentions = [
    #"Filtering the log data using "eventMessage CONTAINS "didFinishLaunching"""#,
    "4   Shop   0x000000010a1b2c3d -[AppDelegate applicationDidBecomeActive:] + 212",
    "frame #3: Shop`AppDelegate.applicationDidBecomeActive(_:) at AppDelegate.swift:31:9",
    "/src/AppDelegate.swift:40:10: warning: 'applicationWillEnterForeground' was deprecated in iOS 26.0",
    "func applicationWillEnterForeground(_ application: UIApplication) {",
    "- (void)applicationDidBecomeActive:(UIApplication *)application {",
    "You've implemented -[<UIApplicationDelegate> application:performFetchWithCompletionHandler:], but you still need to add fetch",
    "Call FirebaseApp.configure() in application(_:didFinishLaunchingWithOptions:)",
    "Waiting for applicationDidBecomeActive", "didFinishLaunching took 120 ms",
    "Test Case '-[Tests didFinishLaunching]' passed",
    "application:didFinishLaunchingWithOptions: is where the app should set up its window",
    "-canOpenURL: failed for URL: \"fb://\"", "[GoogleUtilities] Swizzling application:openURL:options:",
    "BUG IN CLIENT OF UIKIT: The caller of UIApplication.openURL(_:) needs to migrate",
    "Network connection is active", "Uploading in background", "The moon phase is active",
    "launchOptions are read lazily", "Timer will restart on applicationDidBecomeActive",
    "Deferring sync to applicationWillEnterForeground", "Slow work in didFinishLaunching: 320ms",
    "\"eventMessage\" : \"didFinishLaunching\",", "testDidFinishLaunching passed", "Is scenePhase not active",
    "[Timer][handleopenurl] 0.2ms", "UIApplication.openURL(_:) https://a.example", "open URL https://a.example",
    "[[UIApplication sharedApplication] openURL:url]", "openOptions = 0;", "didBecomeActive = 0;",
    "MediaProxy::applicationDidBecomeActive(29)", "ApplicationStateTracker: UISceneWillEnterForeground",
    "WebPageProxy::applicationWillEnterForegroundForMedia: 0", "[relay applicationDidBecomeActive:app];",
    "Player did become active", "shouldHandleApplicationDidBecomeActive", "previousAppState: active",
    "Still waiting for the one callback that we need: applicationDidBecomeActive(_:)", "The button is on activated",
  ]

  @Test(arguments: mentions)
  func isNeverACallback(message: String) {
    #expect(Reading(message).events.isEmpty)
  }

  @Test func whatACompilerQuotesIsNoCallback() {
    let text = """
      /src/A.swift:9:3: warning: result is unused
       9 | delegate.applicationDidBecomeActive(app)
      /src/B.m:4:8: note: declared here
          applicationWillEnterForeground
      applicationWillTerminate
      """
    #expect(Reading(text).names == ["willTerminate"])
  }

  @Test func anOpenBracketSwallowsNoOtherKindOfLine() {
    let reading = Reading(
      "didFinishLaunching {\nmeasured [Duration (ApplicationLaunch), s] average: 1, values: [0.5]\n")
    #expect(reading.launches.map(\.gist) == ["direct not_loaded incomplete", "direct not_loaded 500"])
    #expect(reading.tally.lines == 2)
  }

  @Test func theSystemsOwnLinesReportNoCallbacks() {
    let text = """
      2026-03-02 09:00:00.000 Df Shop[41:7] [com.apple.UIKit:Application] sceneDidBecomeActive
      active
      2026-03-02 09:00:00.000 Df SpringBoard[9:7] applicationDidFinishLaunching
      """
    #expect(Reading(text).events.isEmpty)
  }
}
