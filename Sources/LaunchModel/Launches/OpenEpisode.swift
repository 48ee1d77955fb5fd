/// An episode that is still being read: a launch, or a time away from the foreground.
struct OpenEpisode {
  enum Kind {
    /// A launch from `not_loaded` or `prewarmed`.
    case start
    /// A launch by coming to the foreground.
    case comeback
    /// Evidence that came with no launch. It may yet join one, or else it is a launch of its own.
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

  var kind: Kind
  var startState: StartState
  var outcome = Outcome.incomplete
  /// Indices of its events in the segment.
  var members: [Int] = []
  var evidence: Evidence?
  /// The event whose evidence decided the route.
  var decidedBy: Int?
  var markers: [Marker] = []
  var foregroundIndex: Int?
  var activeIndex: Int?
  var firstFrameIndex: Int?
  var activeTime: Timestamp?
  var lastTime: Timestamp?
  var cameForward = false
  var hasAppeared = false
  var hasRouteCallback = false
  /// Whether its only route callbacks were pushes arriving, which may have been silent ones.
  var hasOnlyPushArrivals = false
  var usesScenes = false
  var connectsScene = false
  var printedBackground = false
  /// For an untimed stray: whether it comes directly after a launch that it may join.
  var followsLaunch = false
  /// For a stray: whether it can only join a launch, and is none by itself.
  var isOnlyEvidence = false

  init(_ kind: Kind, from startState: StartState = .unknown) {
    self.kind = kind
    self.startState = startState
  }

  var isLaunch: Bool { kind == .start || kind == .comeback || kind == .stray }
  var isBackgroundWork: Bool { evidence?.route.isBackground == true }

  mutating func add(_ input: LifeCycleInput) {
    if members.isEmpty { members.reserveCapacity(8) }
    members.append(input.index)
    lastTime = input.time
    usesScenes = usesScenes || input.isScene
    connectsScene = connectsScene || input.role == .sceneConnect
    hasAppeared = hasAppeared || input.callback == .viewDidAppear
    if input.role == .firstFrame, firstFrameIndex == nil { firstFrameIndex = input.index }
    if input.isPrewarmed, kind == .start { startState = .prewarmed }
    if input.isRouteCallback {
      hasOnlyPushArrivals =
        input.isPushArrival && input.state != .inactive && (hasOnlyPushArrivals || !hasRouteCallback)
      hasRouteCallback = true
      isOnlyEvidence = isOnlyEvidence && hasOnlyPushArrivals
    }
    if let found = input.evidence { take(found, from: input.index) }
  }

  mutating func addMarker(_ input: LifeCycleInput) {
    add(input)
    markers.append(
      Marker(index: input.index, callback: input.callback, time: input.time, textFingerprint: input.textFingerprint))
    printedBackground = printedBackground || input.state == .background
  }

  mutating func absorb(_ stray: OpenEpisode) {
    members += stray.members
    connectsScene = connectsScene || stray.connectsScene
    if let found = stray.evidence, let index = stray.decidedBy { take(found, from: index) }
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

extension OpenEpisode {
  /// Rule 1: a marker belongs to a new process once this start has moved on, or when it repeats.
  func isOutlived(by marker: LifeCycleInput) -> Bool {
    cameForward || hasRouteCallback
      || markers.contains { earlier in
        guard earlier.callback == marker.callback else { return false }
        guard earlier.time != nil, marker.time != nil else { return earlier.textFingerprint == marker.textFingerprint }
        return marker.isBeyond(Window.patience, after: earlier.time)
      }
  }

  /// Rule 8: whether `input` shows that this start was background work, and that the input is no part of it.
  func stayedInBackground(until input: LifeCycleInput) -> Bool {
    guard kind == .start, !cameForward else { return false }
    let hasIdled = input.isBeyond(Window.lead, after: lastTime)
    let hasWaited = input.isBeyond(Window.patience, after: lastTime)
    if isBackgroundWork {
      guard input.isRouteCallback, let found = input.evidence else {
        return hasWaited || [.willEnterForeground, .didBecomeActive, .sceneConnect, .inactive].contains(input.role)
      }
      // A launch key is followed by its callback, and a callback may be logged twice.
      let isSameWork = found.route == evidence?.route || (input.isPushArrival && evidence?.route == .backgroundPush)
      return !isSameWork || (hasRouteCallback ? input.isBeyond(Window.trail, after: lastTime) : hasWaited)
    }
    // Under scenes an ordinary start reads as background too, so there the printed state proves nothing.
    let saidSo = printedBackground && !usesScenes && !input.isScene
    switch input.role {
    case .willEnterForeground: return saidSo ? hasIdled || input.time == nil : hasOnlyPushArrivals && hasIdled
    case .sceneConnect: return hasOnlyPushArrivals && hasIdled
    case .didBecomeActive: return saidSo && hasWaited
    default:
      guard input.isRouteCallback, saidSo || hasOnlyPushArrivals else { return false }
      return hasRouteCallback ? input.isBeyond(Window.trail, after: lastTime) : hasWaited
    }
  }
}

extension OpenEpisode {
  /// Rules 7 to 10: the launch that this episode amounts to.
  func launch(among events: [Event]) -> Launch {
    let outcome = finalOutcome
    let hidesRoute = kind == .start ? usesScenes || outcome == .background : connectsScene
    var route = evidence?.route ?? (hidesRoute ? .unknown : .direct)
    if outcome == .background {
      if route == .push, hasOnlyPushArrivals || !hasRouteCallback { route = .backgroundPush }
      if route == .direct { route = .unknown }
    }
    let timing = outcome == .background ? nil : timing(among: events)
    var labels = events[members[0]].labels
    for index in members.dropFirst() where events[index].internedLabels != events[members[0]].internedLabels {
      labels.learn(from: events[index].labels)
      labels.addDefaults(from: events[index].labels)
    }
    return Launch(
      key: events[markers.first?.index ?? members[0]].key,
      kind: Launch.Kind(
        route: route, startState: startState, outcome: outcome, measure: timing?.measure, link: evidence?.url?.link,
        handled: evidence?.handled),
      labels: labels, durationMilliseconds: timing?.milliseconds, url: evidence?.url, detail: evidence?.detail,
      properties: members.lazy.compactMap { events[$0].properties }.first)
  }

  private var finalOutcome: Outcome {
    guard outcome == .incomplete, kind == .start, !cameForward else { return outcome }
    return isBackgroundWork || (printedBackground && !usesScenes) ? .background : .incomplete
  }

  private func timing(among events: [Event]) -> (milliseconds: Double, measure: String)? {
    // A prewarmed process may wait for hours before anybody opens it.
    let marker = markers.first { startState != .prewarmed || $0.callback != .processStart }
    guard let from = kind == .start ? marker?.index : foregroundIndex, let to = firstFrameIndex ?? activeIndex,
      from < to, events[from].attributes.precision == .exact, events[to].attributes.precision == .exact,
      let first = events[from].attributes.callback, let last = events[to].attributes.callback
    else { return nil }
    return (Double(events[to].time - events[from].time) / 1000, first.rawValue + ".." + last.rawValue)
  }
}
