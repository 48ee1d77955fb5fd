/// How far apart callbacks may be and still belong together.
package enum Window {
  /// Evidence may come this long before its foregrounding, and a prelude this long before its start.
  static let lead = 2 * Microseconds.second
  /// Evidence and callbacks may follow `didBecomeActive` by this long, and evidence may repeat within it.
  static let trail = Microseconds.second
  /// A push that opened the app is delivered in the same turn of the run loop as `didBecomeActive`.
  static let atOnce = Microseconds.second / 4
  /// The watchdog ends a start that takes this long, so one that is silent for longer wasn't starting.
  package static let silence = 20 * Microseconds.second
  /// A start marker that repeats later than this is a new process. A first frame isn't waited for any longer.
  static let patience = 60 * Microseconds.second
  /// A launch follows its request within this long, unless a prompt is in the way.
  package static let request = 5 * Microseconds.second
  /// A link can wait behind a prompt, or arrive after `simctl openurl` has given up on it.
  package static let link = 30 * Microseconds.second
  /// An episode ends as it stands after this many events, or this many bytes of their text, which bounds memory.
  static let events = 10_000
  static let bytes = 8 << 20
}

/// An event, reduced to what the rules look at.
struct LifeCycleInput {
  /// Its place in the segment.
  var index: Int
  /// Nil for an untimed event, whose given time shows only its order.
  let time: Timestamp?
  /// Nil unless it is a lifecycle event.
  let role: Callback.Role?
  let callback: Callback?
  let state: AppState?
  let isScene: Bool
  let isFromSystem: Bool
  let isFromAppDelegate: Bool
  let isSilentPush: Bool
  let isPrewarmed: Bool
  let textFingerprint: Int64?
  var evidence: Evidence?

  init(_ event: borrowing Event, index: Int, rules: RouteRules) {
    self.index = index
    let attributes = event.attributes
    time = attributes.precision == .untimed ? nil : event.time
    callback = attributes.isReady ? .ready : attributes.callback
    role = attributes.type == .lifecycle && attributes.reporter != .analytics ? callback?.role ?? .other : nil
    state = attributes.state
    isScene = attributes.isScene
    isFromSystem = attributes.reporter == .system
    isFromAppDelegate = attributes.isFromAppDelegate
    isSilentPush = attributes.isSilentPush
    isPrewarmed = attributes.prewarmed
    textFingerprint = event.textFingerprint
    evidence = role == nil ? nil : Evidence(of: event, rules: rules)
  }

  /// Whether both times are known, and this is more than `window` later.
  func isBeyond(_ window: Int64, after earlier: Timestamp?) -> Bool {
    guard let time, let earlier else { return false }
    return time - earlier > window
  }

  /// Whether it is there to tell a route, as opposed to a marker or a change of state that carries one along.
  var isRouteCallback: Bool { evidence != nil && (role == .route || role == .other) }
  var isPushArrival: Bool { callback == .didReceiveRemoteNotification }
  var isAppleTiming: Bool { callback?.isAppleTiming == true }
  var showsScene: Bool { callback == .sceneReady || callback == .sceneActivated }
  var comesForward: Bool { role == .willEnterForeground || role == .didBecomeActive }
  /// Whether the app, being active, has gone on to something other than coming to the screen.
  var movesOn: Bool { role != .didBecomeActive && !isFromSystem && callback?.isOfViews != true }
  /// Whether it shows that somebody is opening the app.
  var isOfOpening: Bool {
    let isUsersRoute = isRouteCallback && !isPushArrival && evidence?.route.isBackground == false
    return role == .willEnterForeground || role == .sceneConnect || callback == .configurationForConnecting
      || isUsersRoute
  }
  var leavesForeground: Bool { role == .resign || role == .background || role == .terminate }
  /// Whether it is one of the two lines with which the system begins a start, as opposed to going on with one.
  var opensSystemStart: Bool { callback == .bootstrap || callback == .uikitInit }
}
