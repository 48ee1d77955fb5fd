import Testing

@testable import LaunchFormats
@testable import LaunchModel
@testable import LaunchTestSupport

@Suite struct SpellingTests {
  @Test(arguments: [
    ("-[AppDelegate application:didFinishLaunchingWithOptions:]", "didFinishLaunching"),
    ("7. applicationWillFinishLaunchingWithOptions: Inactive - LaunchOptions: nil", "willFinishLaunching"),
    ("🚀 [AppDelegate.swift:31] application(_:didFinishLaunchingWithOptions:) called", "didFinishLaunching"),
    ("SceneDelegate:willConnectTo", "sceneWillConnect"), ("scene(_:openURLContexts:)", "openURLContexts"),
    ("scene(_:continue:)", "continueUserActivity"), ("application(_:didReceive:)", "didReceiveLocalNotification"),
    ("userNotificationCenter(_:didReceive:withCompletionHandler:)", "didReceiveNotificationResponse"),
    ("userNotificationCenter(_:willPresent:withCompletionHandler:)", "willPresentNotification"),
    ("UIApplication.didBecomeActiveNotification", "didBecomeActive"),
    ("UISceneDidActivateNotification", "didBecomeActive"),
    ("<Shop.Cart: 0x7f8c10> viewDidAppear(_:)", "viewDidAppear"),
    ("Shop/AppDelegate.swift:12 applicationWillTerminate(_:)", "willTerminate"),
    ("[Error] TestApp.Delegate app_did_enter_background", "didEnterBackground"),
    ("** SCENEWILLRESIGNACTIVE **", "willResignActive"),
    ("scenePhase: inactive -> active", "didBecomeActive"), ("Scene phase changed to background", "didEnterBackground"),
    ("inactive", "inactive"), ("flutter: AppLifecycleState.paused", "didEnterBackground"),
    ("[Life] Application did become active.", "didBecomeActive"), ("App will enter foreground", "willEnterForeground"),
    ("acmeApplicationWillResignActive", "willResignActive"), ("Links: continue userActivity", "continueUserActivity"),
    ("[Replay] Application did become active, starting replay", "didBecomeActive"),
    ("APP_STATE: Changed to 'active'", "didBecomeActive"), ("AppState background", "didEnterBackground"),
    ("[net] OnResignActivation", "willResignActive"), ("FinishedLaunching", "didFinishLaunching"),
    ("scenePhase → background, saving the cart", "didEnterBackground"), ("openURL", "openURL"),
    ("AppDelegate::applicationDidEnterBackground", "didEnterBackground"), ("handleopenurl shop://a", "openURL"),
    (
      "Application moved from <Not running> to <Inactive>: application(_:didFinishLaunchingWithOptions:)",
      "didFinishLaunching"
    ),
    ("The user came back to us after a long while (sceneDidBecomeActive)", "didBecomeActive"),
    ("main, thread one of four in the pool, applicationWillTerminate, done for now", "willTerminate"),
    ("Launch options: nil", "launchOptions"), ("We are in applicationDidBecomeActive", "didBecomeActive"),
  ])
  func recognises(message: String, name: String) {
    #expect(Reading(message).names == [name])
  }

  @Test func everySignatureIsItsOwnCallback() {
    for callback in Callback.allCases where !callback.isLoggedOnlyBySystem && callback != .ready {
      #expect(callback.rawValue.withBytes(Spelling.named)?.callback == callback)
      for signature in callback.signatures {
        let parts = signature.split(separator: ":")
        let swift = "\(parts[0])(_:\(parts.dropFirst().map { "\($0):" }.joined()))"
        #expect(
          Reading("-[Delegate \(signature):]\n\(swift)").names == [callback.rawValue, callback.rawValue], "\(signature)"
        )
      }
    }
  }

  @Test(arguments: [
    (
      "didFinishLaunching\n\n[__C.UIApplicationLaunchOptionsKey(_rawValue: UIApplicationLaunchOptionsURLKey): shop://a/1]",
      "url_scheme shop://a/1"
    ),
    ("didFinishLaunching\n{\n  UIApplicationLaunchOptionsURLKey = \"file:///a.png\";\n}", "file file:///a.png"),
    (
      "didFinishLaunching {\nUIApplicationLaunchOptionsRemoteNotificationKey = { aps = { url = \"https://secret\"; }; };\n}",
      "push"
    ),
    (
      "scene(_:willConnectTo:options:) [<UIOpenURLContext: 0x60; URL: shop://a?b=1; options: nil>]",
      "url_scheme shop://a?b=1"
    ),
    (
      "scene(_:continue:) activityType: com.example.order webpageURL: Optional(https://a.example/o)",
      "user_activity https://a.example/o"
    ),
    ("scene(_:continue:)\nuserInfo: [AnyHashable(\"WGWidgetUserInfoKeyKind\"): Orders]", "widget"),
    ("userNotificationCenter(_:didReceive:) <UNCalendarNotificationTrigger: 0x60>", "local_notification"),
    ("userNotificationCenter(_:didReceive:) [AnyHashable(\"aps\"): {\n alert = didBecomeActive;\n}]", "push"),
    ("didFinishLaunching\nviewDidLoad https://api.example/feed", "direct"),
    ("didReceiveRemoteNotification applicationState=2", "background_push"),
  ])
  func readsWhatIsPrintedWithACallback(text: String, expected: String) {
    let launches = Reading(text).launches
    #expect(launches.map { [$0.kind.route.name, $0.url].compactMap { $0 }.joined(separator: " ") } == [expected])
    #expect(launches.map(\.kind.outcome) != [.foreground])
  }
}
