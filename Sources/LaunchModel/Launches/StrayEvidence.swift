/// A link, push or other sign of a route that arrived while no launch was under way. It may yet join the next launch, or
/// else it is a launch of its own. See rules 5 and 6 of `docs/launches.md`.
struct StrayEvidence {
  /// The launch that it is if it joins no other.
  private(set) var episode: OpenEpisode
  /// Whether it has no time, and comes directly after a launch that it may join.
  var followsLaunch = false
  /// Whether it can only join a launch, and is none by itself.
  var isOnlyEvidence = false

  init(_ input: LifeCycleInput, in state: LifeCycleState) {
    let route = input.evidence?.route ?? .unknown
    let isInBackground = input.state == .background || state == .background
    if route.isBackground || (isInBackground && route.isNotification) {
      episode = OpenEpisode(.stray, from: .backgrounded)
      episode.outcome = .background
    } else if input.state == .active || state.isInFront {
      episode = OpenEpisode(.stray, from: .active)
      episode.outcome = .foreground
    } else {
      episode = OpenEpisode(.stray, from: .unknown)
    }
    episode.add(input)
  }

  var evidence: Evidence? { episode.evidence }
  var isLaunchByItself: Bool { !isOnlyEvidence && evidence?.route != .direct }

  /// Repeats count once. Returns false if the input is no repeat.
  mutating func take(repeat input: LifeCycleInput) -> Bool {
    guard let found = input.evidence, !input.isBeyond(Window.trail, after: episode.lastTime) else { return false }
    if episode.isOwnAccountOfSystemsWork(input) {
      episode.evidence = nil
    } else if evidence?.agrees(with: found) != true {
      return false
    }
    episode.add(input)
    if input.isRouteCallback, !input.isFromSystem { isOnlyEvidence = isOnlyEvidence && episode.hasOnlyPushArrivals }
    return true
  }
}
