import Testing

@testable import LaunchTestSupport

/// Starts that wait or are interrupted, and pushes that come after the app is active.
@Suite struct SilenceTests {
  @Test(arguments: [
    (
      ["0 didFinishLaunching", "1500 applicationWillEnterForeground", "1800 didBecomeActive"],
      ["unknown not_loaded background", "direct backgrounded 300"]
    ),
    (["0 didFinishLaunching", "1500 sceneWillEnterForeground", "1800 didBecomeActive"], ["unknown not_loaded 1800"]),
    (
      [
        "0 didFinishLaunching", "21000 configurationForConnecting", "21010 sceneWillConnect",
        "21100 sceneWillEnterForeground", "21400 didBecomeActive",
      ],
      ["unknown not_loaded background", "unknown backgrounded 300"]
    ),
    (
      ["0 didFinishLaunching prewarmed=true", "40000 sceneWillConnect", "40300 didBecomeActive"],
      ["unknown prewarmed 300"]
    ),
    (["0 didFinishLaunching", "200 willResignActive", "9000 didBecomeActive"], ["direct not_loaded"]),
    (["0 didFinishLaunching", "100 didBecomeActive", "110 didReceiveRemoteNotification"], ["push not_loaded 100"]),
    (["0 didFinishLaunching", "100 didBecomeActive", "900 didReceiveRemoteNotification"], ["direct not_loaded 100"]),
    (
      ["0 didFinishLaunching", "100 didBecomeActive", "900 didReceiveNotificationResponse"],
      ["notification not_loaded 100"]
    ),
    (
      ["didFinishLaunching", "didBecomeActive", "didRegisterForRemoteNotifications", "didReceiveRemoteNotification"],
      ["direct not_loaded"]
    ),
  ])
  func derives(steps: [String], expected: [String]) {
    #expect(Reading(lifecycle(steps)).launches.map(\.gist) == expected)
  }

  @Test(arguments: [("", "direct backgrounded"), ("alert = Hi;", "push backgrounded")])
  func aPayloadWithNoAlertOpensNothing(alert: String, expected: String) {
    let text =
      "willEnterForeground\ndidReceiveRemoteNotification { \"content-available\" = 1; \(alert) }\ndidBecomeActive"
    #expect(Reading(text).launches.map(\.gist) == [expected])
  }
}
