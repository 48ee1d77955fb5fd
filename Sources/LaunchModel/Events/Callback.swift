/// The callbacks that launchdb knows, under their short names. `CallbackSignatures.swift` has their spellings.
package enum Callback: String, CaseIterable, Sendable {
  // Starting
  case osVersion, processStart, willFinishLaunching, didFinishLaunching, launchOptions
  case configurationForConnecting, sceneWillConnect, firstFrame
  /// The content can be used. The word is too ordinary to look for in text.
  case ready
  // Changes of state. `inactive`, `hidden` and `detached` are SwiftUI's and Flutter's.
  case willEnterForeground, didBecomeActive, willResignActive, inactive, hidden, didEnterBackground
  case sceneDidDisconnect, didDiscardSceneSessions, detached, willTerminate
  // Routes
  case openURL, openURLContexts, onOpenURL, willContinueUserActivity, continueUserActivity, performActionFor
  case didReceiveRemoteNotification, didReceiveLocalNotification, didReceiveNotificationResponse
  case handleActionForRemoteNotification, handleActionForLocalNotification, handleIntent
  case performFetch, backgroundTask, handleEventsForBackgroundURLSession, willRestoreState
  case didEnterRegion, didExitRegion, didVisit
  // Views
  case loadView, viewDidLoad, viewWillAppear, viewIsAppearing, viewWillLayoutSubviews, viewDidLayoutSubviews
  case viewDidAppear, viewWillDisappear, viewDidDisappear
  // The screen
  case willChangeStatusBarFrame, didChangeStatusBarFrame, willChangeStatusBarOrientation
  case didChangeStatusBarOrientation, supportedInterfaceOrientations, windowSceneDidUpdate
  // State restoration
  case shouldRestoreApplicationState, viewControllerWithRestorationIdentifierPath, didDecodeRestorableState
  case shouldSaveApplicationState, willEncodeRestorableState, stateRestorationActivity, restoreInteractionState
  // The rest
  case didReceiveMemoryWarning, significantTimeChange, protectedDataDidBecomeAvailable
  case protectedDataWillBecomeUnavailable, didRegisterForRemoteNotifications, didFailToRegisterForRemoteNotifications
  case didRegisterUserNotificationSettings, willPresentNotification, openSettingsForNotification
  case didUpdateUserActivity, didFailToContinueUserActivity, userDidAcceptCloudKitShare, handlerForIntent
  case handleWatchKitExtensionRequest, shouldRequestHealthAuthorization, shouldAllowExtensionPoint
  case shouldAutomaticallyLocalizeKeyCommands
  // What only the system logs. `uikitStarting` is any of UIKit's lines between `uikitInit` and the end of launching.
  case bootstrap, bootstrapSuccess, uikitInit, uikitStarting, sceneOfRecord, sceneActivated, sceneReady, processExited
  case launchMeasured, firstFramePresented
  /// The beginning of the signpost that `firstFramePresented` ends, if the input ended between the two.
  case firstFrameBegan
  /// The process has turned out to be an app that isn't wanted, after some of its events were stored.
  case otherApp
  // What the system logs before a launch. `request` is SpringBoard's, and the two before it are `simctl`'s.
  case iconTouch, linkRequest, launchRequest, request, scenePreparing

  /// The callback of that short name. An app's own event called `bootstrap` isn't the system's.
  package init?(named name: String, by reporter: Reporter) {
    self.init(rawValue: name)
    if isLoggedOnlyBySystem, reporter != .system { return nil }
  }

  package var isLoggedOnlyBySystem: Bool {
    isAboutAnother || isAppleTiming || [.uikitInit, .uikitStarting, .sceneOfRecord, .otherApp].contains(self)
  }

  /// Whether SpringBoard or the simulator logs it of an app, so that it must be joined to the app's process.
  package var isAboutAnother: Bool {
    switch self {
    case .bootstrap, .bootstrapSuccess, .sceneActivated, .sceneReady, .processExited: true
    default: role == .request
    }
  }

  /// Whether it is Apple's own timing, which only a start has.
  package var isAppleTiming: Bool { self == .launchMeasured || self == .firstFramePresented }

  /// What a callback means for deriving launches.
  package enum Role: Sendable {
    /// May come just before a process's first start marker.
    case prelude
    /// No launch yet, but part of one that follows.
    case request
    case startMarker, sceneConnect
    case willEnterForeground, didBecomeActive, resign
    /// A resigning, except on the way back from the background.
    case inactive
    case background, terminate
    case route, firstFrame, other
  }

  package var role: Role {
    switch self {
    case .osVersion, .configurationForConnecting, .willChangeStatusBarFrame, .didChangeStatusBarFrame,
      .willChangeStatusBarOrientation, .didChangeStatusBarOrientation, .supportedInterfaceOrientations,
      .shouldRestoreApplicationState, .viewControllerWithRestorationIdentifierPath, .didDecodeRestorableState:
      .prelude
    case .processStart, .willFinishLaunching, .didFinishLaunching, .launchOptions: .startMarker
    case .bootstrap, .bootstrapSuccess, .uikitInit, .uikitStarting: .startMarker
    case .iconTouch, .linkRequest, .launchRequest, .request, .scenePreparing, .firstFrameBegan: .request
    case .sceneWillConnect: .sceneConnect
    case .willEnterForeground: .willEnterForeground
    case .didBecomeActive: .didBecomeActive
    case .willResignActive: .resign
    case .inactive: .inactive
    case .didEnterBackground: .background
    case .willTerminate, .processExited: .terminate
    case .firstFrame: .firstFrame
    default: impliedRoute == nil ? .other : .route
    }
  }

  /// The route that the callback shows when nothing is printed with it.
  package var impliedRoute: Route? {
    switch self {
    case .openURL, .openURLContexts, .onOpenURL: .urlScheme
    case .willContinueUserActivity, .continueUserActivity: .userActivity
    case .performActionFor: .quickAction
    case .didReceiveRemoteNotification, .handleActionForRemoteNotification: .push
    case .didReceiveLocalNotification, .handleActionForLocalNotification: .localNotification
    case .didReceiveNotificationResponse: .notification
    case .handleIntent: .siri
    case .performFetch: .backgroundFetch
    case .backgroundTask: .backgroundTask
    case .handleEventsForBackgroundURLSession: .backgroundTransfer
    case .willRestoreState: .bluetooth
    case .didEnterRegion, .didExitRegion, .didVisit: .location
    default: nil
    }
  }

  var dividesSpans: Bool {
    switch self {
    case .processStart, .uikitInit, .willFinishLaunching, .didFinishLaunching, .sceneWillConnect, .willEnterForeground,
      .didBecomeActive:
      true
    default: false
    }
  }

  /// Whether it tells of drawing, which goes on beside the app's life cycle.
  var isOfViews: Bool {
    switch self {
    case .loadView, .viewDidLoad, .viewWillAppear, .viewIsAppearing, .viewWillLayoutSubviews, .viewDidLayoutSubviews,
      .viewDidAppear, .firstFrame, .ready:
      true
    default: false
    }
  }

  static let unknownRank = 40

  /// The callback's place in the life cycle, which orders events of the same time. Ranks are stored with events.
  var rank: Int {
    switch self {
    case .iconTouch, .linkRequest, .launchRequest: -2
    case .request: -1
    case .bootstrap: 0
    case .processStart: 1
    case .bootstrapSuccess: 2
    case .uikitInit: 3
    case .uikitStarting: 4
    case .sceneOfRecord: 16
    case .scenePreparing: 17
    case .sceneActivated: 48
    case .sceneReady: 49
    case .launchMeasured, .firstFramePresented: 53
    case .ready: 54
    case .processExited: 82
    case .willFinishLaunching: 10
    case .shouldRestoreApplicationState, .viewControllerWithRestorationIdentifierPath, .didDecodeRestorableState: 11
    case .didFinishLaunching: 12
    case .launchOptions: 13
    case .configurationForConnecting: 14
    case .sceneWillConnect: 15
    case .loadView: 20
    case .viewDidLoad: 21
    case .viewWillAppear: 22
    case .viewIsAppearing: 23
    case .viewWillLayoutSubviews: 24
    case .viewDidLayoutSubviews: 25
    case .willEnterForeground: 30
    case .willContinueUserActivity: 31
    case .didBecomeActive: 50
    case .viewDidAppear: 51
    case .firstFrame: 52
    case .willResignActive, .inactive: 60
    case .hidden, .viewWillDisappear: 61
    case .viewDidDisappear: 62
    case .didEnterBackground: 70
    case .shouldSaveApplicationState, .stateRestorationActivity: 71
    case .willEncodeRestorableState: 72
    case .sceneDidDisconnect, .didDiscardSceneSessions, .detached: 80
    case .willTerminate: 81
    default: role == .prelude ? 5 : role == .route ? 32 : Self.unknownRank
    }
  }
}
