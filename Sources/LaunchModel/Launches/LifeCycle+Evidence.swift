/// Rules 5, 6 and 8: which launch the evidence of a route belongs to.
extension LifeCycle {
  func mayJoinUnfinishedLaunch(_ found: Evidence) -> Bool {
    guard let current else { return false }
    guard found.route.isBackground else { return current.admits(found) }
    let route = current.evidence?.route ?? .direct
    return !current.cameForward && (route.isBackground || [.push, .direct, .unknown].contains(route))
  }

  /// Rules 5, 6 and 8, for evidence that comes while no launch is under way. Returns false if it shows no launch.
  mutating func take(evidenceOf input: LifeCycleInput) -> Bool {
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

  /// Rule 5: whether stray evidence can still join a launch, or be repeated.
  func mayWait(_ stray: StrayEvidence, for input: LifeCycleInput) -> Bool {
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
  mutating func release(_ stray: StrayEvidence) {
    if stray.followsLaunch, current != nil {
      current?.absorb(stray.episode)
    } else if stray.isLaunchByItself {
      finished.append(stray.episode)
    }
  }
}
