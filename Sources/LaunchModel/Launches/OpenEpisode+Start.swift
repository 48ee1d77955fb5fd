/// Where a start ends, short of becoming active.
extension OpenEpisode {
  /// Rule 1: a marker belongs to a new process once this start has moved on, or when it repeats.
  func isOutlived(by marker: LifeCycleInput) -> Bool {
    guard !marker.isFromSystem else { return isOutlived(bySystemMarker: marker) }
    return own.cameForward || own.hasRouteCallback
      || own.markers.contains { earlier in
        guard earlier.callback == marker.callback else { return false }
        guard earlier.time != nil, marker.time != nil else { return earlier.textFingerprint == marker.textFingerprint }
        return marker.isBeyond(Window.patience, after: earlier.time)
      }
  }

  /// The system's markers come in a fixed order. Console.app can repeat each, but never a second later.
  private func isOutlived(bySystemMarker marker: LifeCycleInput) -> Bool {
    let rank = marker.callback?.rank ?? 0
    return (system.markers + (marker.opensSystemStart ? own.markers : [])).contains { earlier in
      let earlierRank = earlier.callback?.rank ?? 0
      guard earlier.time != nil, marker.time != nil else { return marker.opensSystemStart && earlierRank > rank }
      // It answers `Bootstrapping` at once, so one this late answers a line that the log has dropped.
      if marker.callback == .bootstrapSuccess, marker.isBeyond(Window.silence, after: earlier.time) { return true }
      let isRepeat = earlierRank == rank && marker.callback != .uikitStarting
      return (earlierRank > rank || isRepeat) && marker.isBeyond(Window.trail, after: earlier.time)
    }
  }

  /// Rule 8: whether `input` brings forward a start that has been silent for too long to have been starting.
  func endsSilence(_ input: LifeCycleInput) -> Bool {
    guard kind == .start, !cameForward, !wasStartedForUser else { return false }
    if input.isFromAppDelegate { return input.isBeyond(Window.trail, after: lastTime) }
    return input.isOfOpening && input.isBeyond(Window.silence, after: lastTime)
  }

  /// Rule 8: whether `input` shows that this start was background work, and that the input is no part of it.
  func stayedInBackground(until input: LifeCycleInput) -> Bool {
    guard kind == .start, !cameForward else { return false }
    if startState != .prewarmed, endsSilence(input) { return true }
    let hasIdled = input.isBeyond(Window.lead, after: lastTime)
    let hasWaited = input.isBeyond(Window.patience, after: lastTime)
    let isFurtherWork = hasRouteCallback ? input.isBeyond(Window.trail, after: lastTime) : hasWaited
    if isBackgroundWork {
      guard input.isRouteCallback, let found = input.evidence else {
        return hasWaited || [.willEnterForeground, .didBecomeActive, .sceneConnect, .inactive].contains(input.role)
      }
      // A launch key is followed by its callback, and a callback may be logged twice.
      let isSameWork =
        found.route == evidence?.route || isOwnAccountOfSystemsWork(input)
        || (input.isPushArrival && evidence?.route == .backgroundPush)
      return !isSameWork || isFurtherWork
    }
    // Under scenes an ordinary start reads as background too, so there the printed state proves nothing.
    let saidSo = system.startedInBackground || (own.startedInBackground && !usesScenes && !input.isScene)
    switch input.role {
    case .willEnterForeground: return saidSo ? hasIdled || input.time == nil : hasOnlyPushArrivals && hasIdled
    case .sceneConnect: return (hasOnlyPushArrivals || system.startedInBackground) && hasIdled
    case .didBecomeActive: return saidSo && hasWaited
    default: return input.isRouteCallback && (saidSo || hasOnlyPushArrivals) && isFurtherWork
    }
  }

  /// The system and the app may name one piece of background work differently: a silent push can arrive as a fetch.
  func isOwnAccountOfSystemsWork(_ input: LifeCycleInput) -> Bool {
    isBackgroundWork && system.hasRouteCallback && !own.hasRouteCallback && !input.isFromSystem
      && (input.isPushArrival || input.evidence?.route.isBackground == true)
  }
}
