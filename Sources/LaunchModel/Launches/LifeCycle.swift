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
  private(set) var state: LifeCycleState
  private(set) var lastActiveTime: Timestamp?
  /// The episodes that have ended, which the caller takes away.
  var finished: [OpenEpisode] = []

  var requests = PendingRequests()

  private var current: OpenEpisode?
  /// Evidence that waits to see whether a foregrounding follows.
  private var strays: [StrayEvidence] = []
  /// Other callbacks that a return may begin with: a scene connecting, or SwiftUI's `inactive`.
  private var approach: [LifeCycleInput] = []

  init(state: LifeCycleState = .fresh, lastActiveTime: Timestamp? = nil) {
    self.state = state
    self.lastActiveTime = lastActiveTime
  }

  /// Whether `state` and `lastActiveTime` are all that later inputs depend on.
  var isIdle: Bool { current == nil && strays.isEmpty && approach.isEmpty && requests.isEmpty }

  /// Takes another's word for where the app is, unless the callbacks are in the middle of something.
  mutating func assume(_ state: LifeCycleState) {
    if isIdle { self.state = state }
  }

  /// Rule 1.
  func isStartMarker(_ input: LifeCycleInput) -> Bool {
    if input.role == .sceneConnect { return state == .fresh || state == .terminated }
    guard input.role == .startMarker else { return false }
    // The system's account of a start can trail the app's.
    return !input.isFromSystem || input.opensSystemStart || state != .active
      || input.isBeyond(Window.trail, after: lastActiveTime)
  }

  /// Rule 1.
  func beginsNewProcess(_ input: LifeCycleInput) -> Bool {
    guard isStartMarker(input), state != .fresh else { return false }
    return state != .starting || current?.isOutlived(by: input) ?? true
  }

  /// Rule 2.
  private func beginsReturn(_ input: LifeCycleInput) -> Bool {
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

  // MARK: Ending episodes

  mutating func settle(before input: LifeCycleInput) {
    if !requests.isEmpty { requests.expire(before: input) }
    if input.callback == .request, input.state == .background || isOnlyOnScreenBySpringBoard {
      finishStrays()
      enterBackgroundUnannounced()
    }
    if state == .starting, current?.stayedInBackground(until: input) == true {
      current?.outcome = .background
      closeCurrent()
      state = .background
    }
    if state == .starting, current?.endsSilence(input) == true { current?.resumedAt = input.index }
    if let first = approach.first, let last = approach.last,
      input.isBeyond(Window.lead, after: last.time) || input.role == .background || isOverlong(first.index, at: input)
    {
      approach = []
    }
    while let stray = strays.first, !mayWait(stray, for: input) { release(strays.removeFirst()) }
    if isCurrentOver(at: input) {
      if input.role == .background { current?.ending = .left }
      closeCurrent()
      if state == .returning, input.role == .willEnterForeground { state = .background }
      if state.isLaunching { state = .inactive }
    }
  }

  /// Without the app's own lines, a launch ends with its scene, and nothing tells of the leaving before the next request.
  private var isOnlyOnScreenBySpringBoard: Bool {
    state.isLaunching && current?.outcome == .foreground
  }

  private mutating func finishStrays() {
    while !strays.isEmpty { release(strays.removeFirst()) }
  }

  mutating func finish() {
    finishStrays()
    requests.removeAll()
    approach = []
    closeCurrent()
  }

  /// Ends every episode as it stands.
  mutating func giveUp() {
    finish()
    if state.isLaunching { state = .inactive }
  }

  private func isOverlong(_ firstIndex: Int, at input: LifeCycleInput) -> Bool {
    input.index - firstIndex >= Window.events
  }

  /// Rule 5: whether stray evidence can still join a launch, or be repeated.
  private func mayWait(_ stray: StrayEvidence, for input: LifeCycleInput) -> Bool {
    if input.leavesForeground || input.isBeyond(Window.lead, after: stray.episode.lastTime) { return false }
    if isOverlong(stray.episode.members[0], at: input) { return false }
    if input.comesForward {
      return beginsReturn(input) || input.role == .willEnterForeground
    }
    if input.role == .inactive, state == .active { return false }
    guard input.time == nil || stray.episode.lastTime == nil, let found = input.evidence else { return true }
    return stray.evidence?.agrees(with: found) ?? true
  }

  /// Rules 6 and 8: evidence that no foregrounding came for.
  private mutating func release(_ stray: StrayEvidence) {
    if stray.followsLaunch, current != nil {
      current?.absorb(stray.episode)
    } else if stray.isLaunchByItself {
      finished.append(stray.episode)
    }
  }

  private func isCurrentOver(at input: LifeCycleInput) -> Bool {
    guard let firstIndex = current?.members[0] else { return false }
    if isOverlong(firstIndex, at: input) || beginsReturn(input) { return true }
    switch state {
    case .starting: return input.role == .background && current?.cameForward == true
    case .returning:
      return input.role == .background
        || (input.role == .willEnterForeground && input.isBeyond(Window.patience, after: current?.lastTime))
    case .active:
      return input.leavesForeground || input.role == .inactive
        || input.isBeyond(current?.isLaunch == true ? Window.patience : Window.trail, after: current?.activeTime)
    case .inactive: return false
    case .fresh, .unknown, .background, .terminated:
      return input.isRouteCallback || input.isBeyond(Window.lead, after: current?.lastTime)
        || (input.role == .resign && input.time == nil)
    }
  }

  private mutating func closeCurrent() {
    if let current, current.kind != .pause { finished.append(current) }
    current = nil
  }

  // MARK: Taking in an input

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
    if beginsReturn(input) { return comeBack(with: input) }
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
    } else if current?.kind == .comeback, current?.startState == .unknown {
      current?.kind = .start
      current?.startState = .notLoaded
    }
    if current?.kind == .start { current?.outcome = .foreground }
  }

  private mutating func comeBack(with input: LifeCycleInput) {
    // If it is the system's first line about the process, this may be the middle of a start.
    let saysSo = input.role == .willEnterForeground && (!input.isFromSystem || input.state == .background)
    let isKnownAlive = input.callback == .sceneReady ? state == .unknown : state == .terminated
    let wasAway = saysSo || state == .background || isKnownAlive
    var launch = OpenEpisode(.comeback, from: wasAway ? .backgrounded : .unknown)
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
    if !requests.isEmpty, input.comesForward || input.showsScene { takeRequests(for: input) }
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

  private func mayJoinUnfinishedLaunch(_ found: Evidence) -> Bool {
    guard let current else { return false }
    guard found.route.isBackground else { return current.admits(found) }
    let route = current.evidence?.route ?? .direct
    return !current.cameForward && (route.isBackground || [.push, .direct, .unknown].contains(route))
  }

  /// Rules 5, 6 and 8, for evidence that comes while no launch is under way. Returns false if it shows no launch.
  private mutating func take(evidenceOf input: LifeCycleInput) -> Bool {
    guard let found = input.evidence else { return false }
    let isInFront = input.state.map { $0 == .active } ?? (state == .active)
    if found.route.isBackground, isInFront { return false }
    if input.isPushArrival, input.state == .active { return false }

    let launch = activeLaunch(admitting: input)
    let isUntimed = input.time == nil || launch?.activeTime == nil
    if let launch, !isUntimed, !input.isBeyond(Window.trail, after: launch.activeTime) {
      current?.add(input)
      return true
    }
    if !strays.isEmpty, strays[strays.count - 1].take(repeat: input) { return true }
    var stray = StrayEvidence(input, in: state)
    if let launch, isUntimed, isLatest(launch) {
      stray.followsLaunch =
        launch.evidence.map { $0.route == .direct || ($0.url != nil && $0.url == found.url) } ?? true
    }
    stray.isOnlyEvidence = !found.route.isBackground && opensNothingByItself(input)
    strays.append(stray)
    if found.route.isBackground, state != .terminated { enterBackgroundUnannounced() }
    if state == .fresh { state = .unknown }
    return true
  }

  /// Rule 5: the launch that has become active, if the evidence is of a kind that can still join it.
  private func activeLaunch(admitting input: LifeCycleInput) -> OpenEpisode? {
    guard state == .active, let launch = current, launch.isLaunch, input.evidence.map(launch.admits) == true else {
      return nil
    }
    let isLate = launch.hasMovedOn || input.isBeyond(Window.atOnce, after: launch.activeTime)
    return input.isPushArrival && input.state != .inactive && isLate ? nil : launch
  }

  private func isLatest(_ launch: OpenEpisode) -> Bool {
    strays.isEmpty && finished.last.map { $0.members[0] < launch.members[0] } ?? true
  }

  /// A push that merely arrives is no launch, though it may be the evidence of a return whose leaving wasn't logged.
  /// Nor is an action that the system hands to an app which stays in the background.
  private func opensNothingByItself(_ input: LifeCycleInput) -> Bool {
    if input.isFromSystem { return !state.isInFront && input.state != .active }
    return input.isPushArrival && input.state == nil && state.isInFront
  }

  /// Background work shows where the app is, even if it doesn't log `didEnterBackground`.
  private mutating func enterBackgroundUnannounced() {
    closeCurrent()
    state = .background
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
