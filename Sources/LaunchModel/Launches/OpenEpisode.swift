/// A launch, an interruption or a move to the background whose callbacks are still being collected. All three are
/// *episodes*.
struct OpenEpisode {
  enum Kind {
    /// A launch from `not_loaded` or `prewarmed`.
    case start
    /// A launch by coming to the foreground.
    case resume
    /// A link or notification that arrived outside any launch. See `StrayEvidence`.
    case stray
    /// Resigning, before it is known how that ends.
    case pause
    case interruption, backgrounding
  }

  struct Marker {
    let index: Int
    let callback: Callback?
    let time: Timestamp?
    let textFingerprint: Int64?
  }

  /// How far the episode has got, according to either the app's own events or the system's lines. Each number is the
  /// index of the first such event.
  struct Progress {
    var markers: [Marker] = []
    var foreground: Int?
    var active: Int?
    /// The app's `firstFrame`, or the system's `sceneReady`.
    var drawn: Int?
    var hasRouteCallback = false
    /// Whether a marker showed the app to be in the background.
    var startedInBackground = false

    var cameForward: Bool { foreground != nil || active != nil }

    fileprivate mutating func note(_ input: LifeCycleInput) {
      if input.role == .willEnterForeground, foreground == nil { foreground = input.index }
      if input.role == .didBecomeActive, active == nil { active = input.index }
      if input.role == .firstFrame || input.callback == .sceneReady, drawn == nil { drawn = input.index }
      if input.isRouteCallback { hasRouteCallback = true }
    }
  }

  var kind: Kind
  var startState: StartState
  var outcome = Outcome.incomplete
  /// Indices of its events in the segment.
  var members: [Int] = []
  var evidence: Evidence?
  /// The event whose evidence decided the route.
  var decidedBy: Int?
  var own = Progress()
  var system = Progress()
  /// For a prewarmed start that waited: the first event after the silence.
  var resumedAt: Int?
  /// The first event that says that its content can be used.
  var ready: Int?
  /// SpringBoard's request, and when it began to prepare the scene.
  var request: Int?
  var preparing: Int?
  var ending: Ending?
  var activeTime: Timestamp?
  var lastTime: Timestamp?
  var hasAppeared = false
  var wasInterrupted = false
  /// Whether the app has gone on to other callbacks since it became active.
  var hasMovedOn = false
  /// Whether its only route callbacks were pushes arriving, which may have been silent ones.
  var hasOnlyPushArrivals = false
  var usesScenes = false
  var connectsScene = false

  init(_ kind: Kind, from startState: StartState = .unknown) {
    self.kind = kind
    self.startState = startState
  }

  var isLaunch: Bool { kind == .start || kind == .resume || kind == .stray }
  var isBackgroundWork: Bool { evidence?.route.isBackground == true }
  var cameForward: Bool { own.cameForward || system.cameForward || outcome == .foreground }
  var isMeantForScreen: Bool { cameForward || request != nil || !(system.startedInBackground || isBackgroundWork) }
  /// Whether SpringBoard started it in order to show it.
  var wasStartedForUser: Bool { !system.startedInBackground && system.markers.contains { $0.callback == .bootstrap } }
  var hasRouteCallback: Bool { own.hasRouteCallback || system.hasRouteCallback }

  mutating func add(_ input: LifeCycleInput) {
    if members.isEmpty { members.reserveCapacity(8) }
    members.append(input.index)
    // UIKit names the scene just before it comes forward, which mustn't hide the silence before that.
    if input.callback != .sceneOfRecord, input.role != .request { lastTime = input.time }
    if input.callback == .request, request == nil { request = input.index }
    if input.callback == .scenePreparing, preparing == nil { preparing = input.index }
    usesScenes = usesScenes || input.isScene
    connectsScene = connectsScene || input.role == .sceneConnect
    hasAppeared = hasAppeared || input.callback == .viewDidAppear
    if input.callback == .ready, ready == nil { ready = input.index }
    if input.isPrewarmed, kind == .start { startState = .prewarmed }
    if input.isRouteCallback, !input.isFromSystem {
      hasOnlyPushArrivals =
        input.isPushArrival && input.state != .inactive && (hasOnlyPushArrivals || !own.hasRouteCallback)
    }
    if input.isFromSystem { system.note(input) } else { own.note(input) }
    if let found = input.evidence { take(found, from: input.index) }
  }

  mutating func addMarker(_ input: LifeCycleInput) {
    // Only a prewarmed process outlives the watchdog before its app delegate runs.
    if own.markers.count == 1, own.markers[0].callback == .processStart, !input.isFromSystem,
      input.isBeyond(Window.silence, after: own.markers[0].time)
    {
      startState = .prewarmed
    }
    add(input)
    func mark(_ progress: inout Progress) {
      progress.markers.append(
        Marker(index: input.index, callback: input.callback, time: input.time, textFingerprint: input.textFingerprint))
      if input.state == .background { progress.startedInBackground = true }
    }
    if input.isFromSystem { mark(&system) } else { mark(&own) }
  }

  mutating func absorb(_ stray: OpenEpisode) {
    members += stray.members
    connectsScene = connectsScene || stray.connectsScene
    if let found = stray.evidence, let index = stray.decidedBy { take(found, from: index) }
  }

  /// Whether a callback that comes after the app became active is still part of this episode.
  func isTrailed(by input: LifeCycleInput) -> Bool {
    let isOnTime = !input.isBeyond(Window.trail, after: activeTime)
    guard isLaunch else { return isOnTime && input.role == .didBecomeActive }
    // What a duration may end at is waited for as long as the launch is open.
    let isMissingEnd =
      (input.callback == .sceneReady && system.drawn == nil)
      || (input.role == .didBecomeActive && !input.isFromSystem && own.active == nil)
    let isAwaited = input.role == .firstFrame || input.isAppleTiming || input.callback == .ready || isMissingEnd
    let isBeforeAppearing = input.role == .didBecomeActive || input.isFromSystem || !hasAppeared
    return isAwaited || (isOnTime && isBeforeAppearing)
  }

  /// Whether evidence of a foreground route can be this launch's.
  func admits(_ found: Evidence) -> Bool {
    // A link that the app follows by itself didn't open it, though it may be what a notification leads to.
    guard found.route == .inAppLink else { return !found.route.isBackground }
    return evidence.map { $0.route.specificity > found.route.specificity && $0.agrees(with: found) } ?? false
  }

  private mutating func take(_ found: Evidence, from index: Int) {
    if evidence?.merge(found) ?? true { decidedBy = index }
    if evidence == nil { evidence = found }
  }
}
