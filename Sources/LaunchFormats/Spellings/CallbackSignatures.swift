import LaunchModel

extension Callback {
  /// How Apple declares the callback, in Swift and, where its words differ, in Objective-C, with a colon between the
  /// parts. `Spelling` makes every printed form from these.
  var signatures: [String] {
    switch self {
    case .osVersion, .launchOptions, .ready, .inactive, .hidden, .detached: []
    case .bootstrap, .bootstrapSuccess, .uikitInit, .uikitStarting, .sceneOfRecord, .sceneReady, .launchMeasured,
      .firstFramePresented, .sceneActivated, .iconTouch, .linkRequest, .launchRequest, .request, .scenePreparing,
      .processExited, .firstFrameBegan, .otherApp:
      []
    case .processStart, .firstFrame, .onOpenURL, .loadView, .viewDidLoad, .viewWillAppear, .viewIsAppearing,
      .viewWillLayoutSubviews, .viewDidLayoutSubviews, .viewDidAppear, .viewWillDisappear, .viewDidDisappear:
      [rawValue]
    case .willFinishLaunching: ["application:willFinishLaunchingWithOptions", "applicationWillFinishLaunching"]
    case .didFinishLaunching: ["application:didFinishLaunchingWithOptions", "applicationDidFinishLaunching"]
    case .configurationForConnecting:
      ["application:configurationForConnecting:options", "application:configurationForConnectingSceneSession:options"]
    case .sceneWillConnect: ["scene:willConnectTo:options", "scene:willConnectToSession:options", "sceneWillConnect"]
    case .willEnterForeground: ["applicationWillEnterForeground", "sceneWillEnterForeground"]
    case .didBecomeActive: ["applicationDidBecomeActive", "sceneDidBecomeActive", "UISceneDidActivateNotification"]
    case .willResignActive:
      ["applicationWillResignActive", "sceneWillResignActive", "UISceneWillDeactivateNotification"]
    case .didEnterBackground: ["applicationDidEnterBackground", "sceneDidEnterBackground"]
    case .sceneDidDisconnect: ["sceneDidDisconnect"]
    case .didDiscardSceneSessions: ["application:didDiscardSceneSessions"]
    case .willTerminate: ["applicationWillTerminate"]
    case .openURL:
      [
        "application:openURL:options", "application:open:options", "application:handleOpenURL",
        "application:handleOpen", "application:openURL:sourceApplication:annotation",
        "application:open:sourceApplication:annotation",
      ]
    case .openURLContexts: ["scene:openURLContexts"]
    case .willContinueUserActivity:
      ["application:willContinueUserActivityWithType", "scene:willContinueUserActivityWithType"]
    case .continueUserActivity:
      [
        "application:continueUserActivity:restorationHandler", "application:continue:restorationHandler",
        "scene:continueUserActivity", "scene:continue", "onContinueUserActivity",
      ]
    case .performActionFor:
      ["application", "windowScene"].flatMap {
        ["\($0):performActionFor:completionHandler", "\($0):performActionForShortcutItem:completionHandler"]
      }
    case .didReceiveRemoteNotification: ["application:didReceiveRemoteNotification:fetchCompletionHandler"]
    case .didReceiveLocalNotification: ["application:didReceiveLocalNotification", "application:didReceive"]
    case .didReceiveNotificationResponse:
      [
        "userNotificationCenter:didReceiveNotificationResponse:withCompletionHandler",
        "userNotificationCenter:didReceive:withCompletionHandler", "userNotificationCenter:didReceiveResponse",
      ]
    case .handleActionForRemoteNotification: ["application:handleActionWithIdentifier:forRemoteNotification"]
    case .handleActionForLocalNotification:
      ["application:handleActionWithIdentifier:forLocalNotification", "application:handleActionWithIdentifier:for"]
    case .handleIntent: ["application:handleIntent:completionHandler", "application:handle:completionHandler"]
    case .performFetch: ["application:performFetchWithCompletionHandler"]
    case .backgroundTask: ["handleAppRefresh", "handleBackgroundTask"]
    case .handleEventsForBackgroundURLSession: ["application:handleEventsForBackgroundURLSession:completionHandler"]
    case .willRestoreState: ["centralManager:willRestoreState", "peripheralManager:willRestoreState"]
    case .didEnterRegion, .didExitRegion, .didVisit: ["locationManager:\(rawValue)"]
    case .willChangeStatusBarFrame, .didChangeStatusBarFrame, .didChangeStatusBarOrientation:
      ["application:\(rawValue)"]
    case .willChangeStatusBarOrientation: ["application:willChangeStatusBarOrientation:duration"]
    case .supportedInterfaceOrientations:
      ["application:supportedInterfaceOrientationsFor", "application:supportedInterfaceOrientationsForWindow"]
    case .windowSceneDidUpdate:
      [
        "windowScene:didUpdate:interfaceOrientation:traitCollection", "windowScene:didUpdateEffectiveGeometry",
        "windowScene:didUpdateCoordinateSpace:interfaceOrientation:traitCollection",
      ]
    case .shouldRestoreApplicationState:
      ["application:shouldRestoreApplicationState", "application:shouldRestoreSecureApplicationState"]
    case .viewControllerWithRestorationIdentifierPath: ["application:viewControllerWithRestorationIdentifierPath:coder"]
    case .didDecodeRestorableState, .willEncodeRestorableState:
      ["application:\(rawValue)With", "application:\(rawValue)WithCoder"]
    case .shouldSaveApplicationState:
      ["application:shouldSaveApplicationState", "application:shouldSaveSecureApplicationState"]
    case .stateRestorationActivity: ["stateRestorationActivity:for", "stateRestorationActivityForScene"]
    case .restoreInteractionState:
      ["scene:restoreInteractionStateWith", "scene:restoreInteractionStateWithUserActivity"]
    case .didReceiveMemoryWarning: ["applicationDidReceiveMemoryWarning"]
    case .significantTimeChange: ["applicationSignificantTimeChange"]
    case .protectedDataDidBecomeAvailable: ["applicationProtectedDataDidBecomeAvailable"]
    case .protectedDataWillBecomeUnavailable: ["applicationProtectedDataWillBecomeUnavailable"]
    case .didRegisterForRemoteNotifications: ["application:didRegisterForRemoteNotificationsWithDeviceToken"]
    case .didFailToRegisterForRemoteNotifications: ["application:didFailToRegisterForRemoteNotificationsWithError"]
    case .didRegisterUserNotificationSettings:
      ["application:didRegisterUserNotificationSettings", "application:didRegister"]
    case .willPresentNotification:
      [
        "userNotificationCenter:willPresent:withCompletionHandler",
        "userNotificationCenter:willPresentNotification:withCompletionHandler",
      ]
    case .openSettingsForNotification:
      ["userNotificationCenter:openSettingsFor", "userNotificationCenter:openSettingsForNotification"]
    case .didUpdateUserActivity:
      ["application", "scene"].flatMap { ["\($0):didUpdateUserActivity", "\($0):didUpdate"] }
    case .didFailToContinueUserActivity:
      ["application", "scene"].map { "\($0):didFailToContinueUserActivityWithType:error" }
    case .userDidAcceptCloudKitShare:
      ["application", "windowScene"].flatMap { ["\($0):\(rawValue)With", "\($0):\(rawValue)WithMetadata"] }
    case .handlerForIntent: ["application:handlerForIntent", "application:handlerFor"]
    case .handleWatchKitExtensionRequest: ["application:handleWatchKitExtensionRequest:reply"]
    case .shouldRequestHealthAuthorization: ["applicationShouldRequestHealthAuthorization"]
    case .shouldAllowExtensionPoint: ["application:shouldAllowExtensionPointIdentifier"]
    case .shouldAutomaticallyLocalizeKeyCommands: ["applicationShouldAutomaticallyLocalizeKeyCommands"]
    }
  }
}
