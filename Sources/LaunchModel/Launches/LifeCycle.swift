/// Where a process is in its life cycle, as far as its events have shown.
package enum LifeCycleState: Int64, Sendable {
  /// Nothing has happened yet, so even `sceneWillConnect` is a start.
  case fresh
  case unknown, starting, returning, active, inactive, background, terminated
}

/// The rules that turn one process's callbacks into episodes. `docs/launches.md` numbers them.
///
/// Each input is taken in two moves: `settle` ends whatever the input can't be part of, and `apply` takes it in.
struct LifeCycle {
  private(set) var state: LifeCycleState
  private(set) var lastActiveTime: Timestamp?
  /// The episodes that have ended, which the caller takes away.
  var finished: [OpenEpisode] = []

  private var current: OpenEpisode?
  /// Evidence that waits to see whether a foregrounding follows.
  private var strays: [OpenEpisode] = []
  /// Other callbacks that a return may begin with: a scene connecting, or SwiftUI's `inactive`.
  private var approach: [LifeCycleInput] = []

  init(state: LifeCycleState = .fresh, lastActiveTime: Timestamp? = nil) {
    self.state = state
    self.lastActiveTime = lastActiveTime
  }

  /// Whether `state` and `lastActiveTime` are all that later inputs depend on.
  var isIdle: Bool { current == nil && strays.isEmpty && approach.isEmpty }

  /// Rule 1.
  func isStartMarker(_ input: LifeCycleInput) -> Bool {
    input.role == .startMarker || (input.role == .sceneConnect && (state == .fresh || state == .terminated))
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
      return input.role == .willEnterForeground || input.role == .didBecomeActive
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
    if state == .starting, current?.stayedInBackground(until: input) == true {
      current?.outcome = .background
      closeCurrent()
      state = .background
    }
    if let first = approach.first, let last = approach.last,
      input.isBeyond(Window.lead, after: last.time) || input.role == .background || isOverlong(first.index, at: input)
    {
      approach = []
    }
    while let stray = strays.first, !mayWait(stray, for: input) { release(strays.removeFirst()) }
    if isCurrentOver(at: input) {
      closeCurrent()
      if state == .returning, input.role == .willEnterForeground { state = .background }
      if state == .starting || state == .returning { state = .inactive }
    }
  }

  mutating func finish() {
    while !strays.isEmpty { release(strays.removeFirst()) }
    approach = []
    closeCurrent()
  }

  private func isOverlong(_ firstIndex: Int, at input: LifeCycleInput) -> Bool {
    input.index - firstIndex >= Window.events
  }

  /// Rule 5: whether stray evidence can still join a launch, or be repeated.
  private func mayWait(_ stray: OpenEpisode, for input: LifeCycleInput) -> Bool {
    if input.leavesForeground || input.isBeyond(Window.lead, after: stray.lastTime) { return false }
    if isOverlong(stray.members[0], at: input) { return false }
    if input.role == .willEnterForeground || input.role == .didBecomeActive {
      return beginsReturn(input) || input.role == .willEnterForeground
    }
    if input.role == .inactive, state == .active { return false }
    guard input.time == nil || stray.lastTime == nil, let found = input.evidence else { return true }
    return stray.evidence?.agrees(with: found) ?? true
  }

  /// Rules 6 and 8: evidence that no foregrounding came for.
  private mutating func release(_ stray: OpenEpisode) {
    if stray.followsLaunch, current != nil {
      current?.absorb(stray)
    } else if !stray.isOnlyEvidence, stray.evidence?.route != .direct {
      finished.append(stray)
    }
  }

  private func isCurrentOver(at input: LifeCycleInput) -> Bool {
    guard let current else { return false }
    if isOverlong(current.members[0], at: input) || beginsReturn(input) { return true }
    switch state {
    case .starting: return current.cameForward && input.role == .background
    case .returning:
      return input.role == .background
        || (input.role == .willEnterForeground && input.isBeyond(Window.patience, after: current.lastTime))
    case .active:
      return input.leavesForeground || input.role == .inactive
        || input.isBeyond(current.isLaunch ? Window.patience : Window.trail, after: current.activeTime)
    case .inactive: return false
    case .fresh, .unknown, .background, .terminated:
      return input.isRouteCallback || input.isBeyond(Window.lead, after: current.lastTime)
        || (input.role == .resign && input.time == nil)
    }
  }

  private mutating func closeCurrent() {
    if let current, current.kind != .pause { finished.append(current) }
    current = nil
  }

  // MARK: Taking in a input

  /// `prelude` holds the callbacks just before `input`, which join the launch if the input begins a start.
  mutating func apply(_ input: LifeCycleInput, prelude: [LifeCycleInput]) {
    guard let role = input.role else { return }
    if isStartMarker(input) { return start(with: input, after: prelude) }
    if beginsReturn(input) { return comeBack(with: input) }
    if state == .starting || state == .returning { return continueLaunch(with: input) }

    var plain = input
    plain.evidence = nil
    if input.evidence != nil, take(evidenceOf: input), input.isRouteCallback { return }
    switch role {
    case .didBecomeActive: becomeActiveAgain(with: plain)
    case .inactive where state == .background, .sceneConnect: approach.append(plain)
    case .resign, .inactive: resign(with: plain)
    case .background: enterBackground(with: plain)
    case .terminate:
      if current?.kind == .backgrounding { current?.add(plain) }
      closeCurrent()
      state = .terminated
    case .prelude, .startMarker, .willEnterForeground, .route, .firstFrame, .other: keep(plain)
    }
  }

  private mutating func start(with marker: LifeCycleInput, after prelude: [LifeCycleInput]) {
    if state != .starting {
      current = OpenEpisode(.start, from: .notLoaded)
      for input in prelude { current?.add(input) }
      state = .starting
    }
    current?.addMarker(marker)
  }

  private mutating func comeBack(with input: LifeCycleInput) {
    let wasAway = input.role == .willEnterForeground || state == .background || state == .terminated
    var launch = OpenEpisode(.comeback, from: wasAway ? .backgrounded : .unknown)
    for earlier in approach { launch.add(earlier) }
    for stray in strays {
      if stray.evidence.map(launch.admits) == true { launch.absorb(stray) } else { release(stray) }
    }
    (current, strays, approach, state) = (launch, [], [], .returning)
    continueLaunch(with: input)
  }

  /// Rule 4: until it is active, every report of a transition is part of the one launch.
  private mutating func continueLaunch(with input: LifeCycleInput) {
    var input = input
    if let found = input.evidence, !mayJoinUnfinishedLaunch(found) {
      if state == .returning || !found.route.isBackground { finished.append(stray(for: input)) }
      if input.isRouteCallback { return }
      input.evidence = nil
    }
    current?.add(input)
    switch input.role {
    case .willEnterForeground:
      current?.cameForward = true
      if current?.foregroundIndex == nil { current?.foregroundIndex = input.index }
    case .didBecomeActive:
      current?.cameForward = true
      current?.outcome = .foreground
      current?.activeIndex = input.index
      current?.activeTime = input.time
      (state, lastActiveTime) = (.active, input.time)
    case .background:
      // Rule 8. A launch that had come forward was ended by `settle`.
      current?.outcome = .background
      closeCurrent()
      state = .background
    case .terminate:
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

    let launch = state == .active && current?.isLaunch == true && current?.admits(found) == true ? current : nil
    let isUntimed = input.time == nil || launch?.activeTime == nil
    if let launch, !isUntimed, !input.isBeyond(Window.trail, after: launch.activeTime) {
      current?.add(input)
      return true
    }
    if let last = strays.last, last.evidence?.agrees(with: found) == true,
      !input.isBeyond(Window.trail, after: last.lastTime)
    {
      strays[strays.count - 1].add(input)
      return true
    }
    var stray = stray(for: input)
    if let launch, isUntimed, strays.isEmpty, finished.last.map({ $0.members[0] < launch.members[0] }) ?? true {
      stray.followsLaunch =
        launch.evidence.map { $0.route == .direct || ($0.url != nil && $0.url == found.url) } ?? true
    }
    // A push that merely arrives is no launch, though it may be the evidence of a return whose leaving wasn't logged.
    stray.isOnlyEvidence =
      input.isPushArrival && !found.route.isBackground && input.state == nil && (state == .active || state == .inactive)
    strays.append(stray)
    if found.route.isBackground, state != .terminated { enterBackgroundUnannounced() }
    if state == .fresh { state = .unknown }
    return true
  }

  /// The launch that the evidence is if it joins no other.
  private func stray(for input: LifeCycleInput) -> OpenEpisode {
    let route = input.evidence?.route ?? .unknown
    let isInBackground = input.state == .background || state == .background
    var stray: OpenEpisode
    if route.isBackground || (isInBackground && route.isNotification) {
      stray = OpenEpisode(.stray, from: .backgrounded)
      stray.outcome = .background
    } else if input.state == .active || state == .active || state == .inactive {
      stray = OpenEpisode(.stray, from: .active)
      stray.outcome = .foreground
    } else {
      stray = OpenEpisode(.stray, from: .unknown)
    }
    stray.add(input)
    return stray
  }

  /// Background work shows where the app is, even if it doesn't log `didEnterBackground`.
  private mutating func enterBackgroundUnannounced() {
    closeCurrent()
    state = .background
  }

  /// Rule 3.
  private mutating func resign(with input: LifeCycleInput) {
    // While a backgrounding is open, this is one more report of the resigning that began it.
    if current == nil { (current, state) = (OpenEpisode(.pause), .inactive) }
    current?.add(input)
  }

  /// Rule 3.
  private mutating func becomeActiveAgain(with input: LifeCycleInput) {
    if state == .inactive, current != nil {
      current?.kind = .interruption
      current?.activeTime = input.time
    }
    (state, lastActiveTime, approach) = (.active, input.time, [])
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
    guard let (isLaunch, hasAppeared, activeTime) = current.map({ ($0.isLaunch, $0.hasAppeared, $0.activeTime) }) else {
      return
    }
    let isOnTime = !input.isBeyond(Window.trail, after: activeTime)
    let isWanted = input.role == .didBecomeActive || (isLaunch && !hasAppeared)
    if state != .active || (isOnTime && isWanted) || (isLaunch && input.role == .firstFrame) { current?.add(input) }
  }
}
