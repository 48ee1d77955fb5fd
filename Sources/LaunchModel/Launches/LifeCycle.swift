/// Where a process is in its life cycle, as far as its events have shown.
package enum LifeCycleState: Int64, Sendable {
  /// Nothing has happened yet, so even `sceneWillConnect` is a start.
  case fresh
  case unknown, starting, returning, active, inactive, background, terminated

  var isInFront: Bool { self == .active || self == .inactive }
  var isLaunching: Bool { self == .starting || self == .returning }
}

/// The rules that turn one process's callbacks into episodes. `docs/launches.md` numbers them.
///
/// Each input is taken in two moves: `settle` ends whatever the input can't be part of, and `apply` takes it in.
struct LifeCycle {
  var state: LifeCycleState
  private(set) var lastActiveTime: Timestamp?
  /// The episodes that have ended, which the caller takes away.
  var finished: [OpenEpisode] = []

  var requests = PendingRequests()

  var current: OpenEpisode?
  /// Evidence that waits to see whether a foregrounding follows.
  var strays: [StrayEvidence] = []
  /// Other callbacks that a return may begin with: a scene connecting, or SwiftUI's `inactive`.
  var approach: [LifeCycleInput] = []

  init(state: LifeCycleState = .fresh, lastActiveTime: Timestamp? = nil) {
    self.state = state
    self.lastActiveTime = lastActiveTime
  }

  /// Whether `state` and `lastActiveTime` are all that later inputs depend on.
  var isIdle: Bool { current == nil && strays.isEmpty && approach.isEmpty && requests.isEmpty }

  /// Sets the state from another source, such as an analytics event, unless an episode is in progress.
  mutating func assume(_ state: LifeCycleState) {
    if isIdle { self.state = state }
  }

  /// Rule 1.
  func isStartMarker(_ input: LifeCycleInput) -> Bool {
    if input.role == .sceneConnect { return state == .fresh || state == .terminated }
    guard input.role == .startMarker else { return false }
    // The system's account of a start can trail the app's.
    let hasJustBecomeActive = state == .active && !input.isBeyond(Window.trail, after: lastActiveTime)
    return !(input.isFromSystem && hasJustBecomeActive) || input.opensSystemStart
  }

  /// Rule 1.
  func beginsNewProcess(_ input: LifeCycleInput) -> Bool {
    guard isStartMarker(input), state != .fresh else { return false }
    return state != .starting || current?.isOutlived(by: input) ?? true
  }

  /// Rule 2.
  func beginsReturn(_ input: LifeCycleInput) -> Bool {
    switch state {
    case .fresh, .unknown, .background, .terminated:
      if input.callback == .sceneReady { return requests.routed != nil }
      // By itself, the system's `didBecomeActive` is mostly the end of an interruption.
      return input.role == .willEnterForeground || (input.role == .didBecomeActive && !input.isFromSystem)
    case .active, .inactive:
      guard input.role == .willEnterForeground, !approach.contains(where: { $0.role == .sceneConnect }) else {
        return false
      }
      return input.time == nil || lastActiveTime == nil || input.isBeyond(Window.trail, after: lastActiveTime)
    case .starting, .returning:
      return false
    }
  }

  /// `prelude` holds the callbacks just before `input`, which join the launch if the input begins a start.
  mutating func apply(_ input: LifeCycleInput, prelude: [LifeCycleInput]) {
    guard let role = input.role else { return }
    if role == .request { return requests.add(input) }
    guard !requests.isEmpty else { return apply(input, as: role, prelude: prelude) }
    var input = input
    if let link = requests.link(deliveredBy: input) {
      input.evidence = link
      // In the background, the launch that is to come takes the requests.
      if state.isInFront { requests.removeAll() }
    }
    apply(input, as: role, prelude: prelude)
    if input.callback == .sceneReady { requests.forgetPreparing() }
  }

  private mutating func apply(_ input: LifeCycleInput, as role: Callback.Role, prelude: [LifeCycleInput]) {
    if isStartMarker(input) { return start(with: input, after: prelude) }
    if beginsReturn(input) { return resume(with: input) }
    if state.isLaunching { return continueLaunch(with: input) }

    var plain = input
    plain.evidence = nil
    if input.evidence != nil, take(evidenceOf: input), input.isRouteCallback { return }
    if state == .active, input.movesOn { current?.hasMovedOn = true }
    switch role {
    case .didBecomeActive: becomeActiveAgain(with: plain)
    case .inactive where state == .background, .sceneConnect: approach.append(plain)
    case .resign, .inactive: resign(with: plain)
    case .background: enterBackground(with: plain)
    case .terminate:
      if current?.kind == .backgrounding { current?.add(plain) }
      closeCurrent()
      state = .terminated
    case .prelude, .request, .startMarker, .willEnterForeground, .route, .firstFrame, .other: keep(plain)
    }
  }

  private mutating func start(with marker: LifeCycleInput, after prelude: [LifeCycleInput]) {
    if state != .starting {
      current = OpenEpisode(.start, from: .notLoaded)
      for input in prelude { current?.add(input) }
      state = .starting
    }
    let isInBackground =
      (marker.isFromSystem && marker.state == .background) || current?.system.startedInBackground == true
    if !requests.isEmpty, !isInBackground { takeRequests(for: marker) }
    current?.addMarker(marker)
  }

  private mutating func takeRequests(for input: LifeCycleInput) {
    for request in requests.take(for: input) { current?.add(request) }
  }

  /// For Apple's timing in a life that has had no launch yet: the log began in the middle of the start.
  mutating func inferStart(from timing: LifeCycleInput) {
    guard !finished.contains(where: \.isLaunch) else { return }
    if current?.isLaunch != true {
      closeCurrent()
      current = OpenEpisode(.start, from: .notLoaded)
      current?.activeTime = timing.time
      takeRequests(for: timing)
      if state != .active { state = .starting }
    } else if current?.kind == .resume, current?.startState == .unknown {
      current?.kind = .start
      current?.startState = .notLoaded
    }
    if current?.kind == .start { current?.outcome = .foreground }
  }

  private mutating func resume(with input: LifeCycleInput) {
    // If it is the system's first line about the process, this may be the middle of a start.
    let saysSo = input.role == .willEnterForeground && (!input.isFromSystem || input.state == .background)
    let isKnownAlive = input.callback == .sceneReady ? state == .unknown : state == .terminated
    let wasAway = saysSo || state == .background || isKnownAlive
    var launch = OpenEpisode(.resume, from: wasAway ? .backgrounded : .unknown)
    for earlier in approach { launch.add(earlier) }
    for stray in strays {
      if stray.evidence.map(launch.admits) == true { launch.absorb(stray.episode) } else { release(stray) }
    }
    current = launch
    strays = []
    approach = []
    state = .returning
    continueLaunch(with: input)
  }

  /// Rule 4: until it is active, every report of a transition is part of the one launch.
  private mutating func continueLaunch(with input: LifeCycleInput) {
    var input = input
    if !requests.isEmpty, input.comesForward || input.showsScene || input.isAppleTiming { takeRequests(for: input) }
    if let found = input.evidence, !mayJoinUnfinishedLaunch(found) {
      let isOtherWork = state == .returning && !input.isSilentPush && !input.isFromSystem
      if isOtherWork || !found.route.isBackground { finished.append(StrayEvidence(input, in: state).episode) }
      if input.isRouteCallback { return }
      input.evidence = nil
    }
    // The system's lines don't keep a scene's connection from being the app's own first marker.
    if input.role == .sceneConnect, state == .starting, current?.own.markers.isEmpty == true {
      current?.addMarker(input)
    } else {
      current?.add(input)
    }
    switch input.role {
    case .other where input.showsScene:
      // A scene is also drawn in the background, for a snapshot.
      if current?.isMeantForScreen == true { current?.outcome = .foreground }
    case .resign where state == .starting && current?.outcome != .foreground: current?.wasInterrupted = true
    case .didBecomeActive:
      current?.outcome = .foreground
      current?.activeTime = input.time
      state = .active
      lastActiveTime = input.time
    case .background:
      // Rule 8. A launch that had come forward was ended by `settle`.
      current?.outcome = .background
      closeCurrent()
      state = .background
    case .terminate:
      current?.ending = .exited
      closeCurrent()
      state = .terminated
    default: break
    }
  }

  /// Rule 3.
  private mutating func resign(with input: LifeCycleInput) {
    // While a backgrounding is open, this is one more report of the resigning that began it.
    if current == nil {
      current = OpenEpisode(.pause)
      state = .inactive
    }
    current?.add(input)
  }

  /// Rule 3.
  private mutating func becomeActiveAgain(with input: LifeCycleInput) {
    if state == .inactive, current != nil {
      current?.kind = .interruption
      current?.activeTime = input.time
    }
    state = .active
    lastActiveTime = input.time
    approach = []
    keep(input)
  }

  private mutating func enterBackground(with input: LifeCycleInput) {
    if current == nil, state != .background { current = OpenEpisode(.pause) }
    current?.kind = .backgrounding
    current?.add(input)
    state = .background
  }

  /// Gives a callback that changes nothing to the episode that it trails, if there is one.
  private mutating func keep(_ input: LifeCycleInput) {
    if !approach.isEmpty { return approach.append(input) }
    if current?.isTrailed(by: input) == true || state != .active { current?.add(input) }
  }
}
