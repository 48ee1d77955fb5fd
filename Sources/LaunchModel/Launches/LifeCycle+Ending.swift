/// Where episodes end.
extension LifeCycle {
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
    if approachCameToNothing(before: input) { approach = [] }
    while let stray = strays.first, !mayWait(stray, for: input) { release(strays.removeFirst()) }
    if isCurrentOver(at: input) {
      if input.role == .background { current?.ending = .left }
      closeCurrent()
      if state == .returning, input.role == .willEnterForeground { state = .background }
      if state.isLaunching { state = .inactive }
    }
  }

  private func approachCameToNothing(before input: LifeCycleInput) -> Bool {
    guard let first = approach.first, let last = approach.last else { return false }
    return input.role == .background || input.isBeyond(Window.lead, after: last.time)
      || isOverlong(first.index, at: input)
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

  func isOverlong(_ firstIndex: Int, at input: LifeCycleInput) -> Bool {
    input.index - firstIndex >= Window.events
  }

  private func isCurrentOver(at input: LifeCycleInput) -> Bool {
    guard let firstIndex = current?.members[0] else { return false }
    if isOverlong(firstIndex, at: input) || beginsReturn(input) { return true }
    switch state {
    case .starting: return input.role == .background && current?.cameForward == true
    case .returning:
      let isAnotherReturn =
        input.role == .willEnterForeground && input.isBeyond(Window.patience, after: current?.lastTime)
      return input.role == .background || isAnotherReturn
    case .active:
      let wait = current?.isLaunch == true ? Window.patience : Window.trail
      return input.leavesForeground || input.role == .inactive || input.isBeyond(wait, after: current?.activeTime)
    case .inactive: return false
    case .fresh, .unknown, .background, .terminated:
      let isAnotherLeaving = input.role == .resign && input.time == nil
      return input.isRouteCallback || isAnotherLeaving || input.isBeyond(Window.lead, after: current?.lastTime)
    }
  }

  mutating func closeCurrent() {
    if let current, current.kind != .pause { finished.append(current) }
    current = nil
  }

  /// Background work shows where the app is, even if it doesn't log `didEnterBackground`.
  mutating func enterBackgroundUnannounced() {
    closeCurrent()
    state = .background
  }
}
