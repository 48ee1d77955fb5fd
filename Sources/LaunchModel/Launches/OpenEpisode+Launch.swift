/// Rules 7 to 10: the launch that an episode amounts to.
extension OpenEpisode {
  func launch(among events: [Event]) -> Launch {
    let outcome = finalOutcome
    let timing =
      outcome == .background || wasInterrupted ? nil : ownTiming(among: events) ?? systemTiming(among: events)
    var labels = events[members[0]].labels
    for index in members.dropFirst() where events[index].internedLabels != events[members[0]].internedLabels {
      labels.learn(from: events[index].labels)
      labels.addDefaults(from: events[index].labels)
    }
    // The app's own events come first, so that a launch keeps its id when the system's lines are added to it.
    func isOwn(_ index: Int) -> Bool { events[index].attributes.reporter != .system }
    func isOfLaunchItself(_ index: Int) -> Bool {
      let callback = events[index].attributes.callback
      return callback?.role != .request && callback != .sceneReady
    }
    let firstMarker: Int? = own.markers.first?.index ?? system.markers.first?.index
    let first: Int =
      firstMarker ?? members.first(where: isOwn) ?? members.first(where: isOfLaunchItself)
      ?? members[members.count - 1]
    var launch = Launch(
      key: events[first].key,
      kind: Launch.Kind(
        route: route(with: outcome), startState: startState, outcome: outcome, measure: timing?.measure,
        link: evidence?.url?.link, handled: evidence?.handled),
      labels: labels, durationMilliseconds: timing?.milliseconds, url: evidence?.url, detail: evidence?.detail,
      properties: Properties.merging(members.compactMap { events[$0].properties }))
    if outcome == .incomplete { launch.kind.ending = ending }
    if let timing, let ends = timing.ends {
      launch.timedFrom = timing.start - launch.key.time
      launch.phases = spans(between: ends, among: events)
    }
    if let timing, let ready = ready.map({ events[$0] }), ready.attributes.precision == .exact,
      ready.time >= timing.start
    {
      let milliseconds = Double(ready.time - timing.start) / 1000
      launch.add(Phase(kind: .milestone, name: Phase.ready, startMilliseconds: 0, milliseconds: milliseconds))
    }
    launch.addStepsOfProperties()
    return launch
  }

  /// Only the markers of whoever timed the launch count, each where it first comes.
  private func spans(between ends: ClosedRange<Int>, among events: [Event]) -> [Phase] {
    guard ends.count > 2 else { return [] }
    let reporter = events[ends.lowerBound].attributes.reporter
    var markers: [(callback: Callback, time: Timestamp)] = []
    markers.reserveCapacity(8)
    for index in members where ends.contains(index) {
      let attributes = events[index].attributes
      guard let callback = attributes.callback else { continue }
      let isMarker =
        callback.dividesSpans && attributes.reporter == reporter && attributes.precision == .exact
        && !markers.contains { $0.callback == callback }
      if isMarker || index == ends.lowerBound || index == ends.upperBound {
        markers.append((callback, events[index].time))
      }
    }
    guard markers.count > 2 else { return [] }
    var spans: [Phase] = []
    // With room for `ready` and a few steps.
    spans.reserveCapacity(markers.count + 4)
    for (from, to) in zip(markers, markers.dropFirst()) {
      spans.append(
        Phase(
          kind: .span, name: from.callback.nameOfSpan(to: to.callback),
          startMilliseconds: Double(from.time - markers[0].time) / 1000,
          milliseconds: Double(to.time - from.time) / 1000))
    }
    return spans
  }

  private func route(with outcome: Outcome) -> Route {
    // No evidence means `direct` only where the app would have logged some.
    let isLoggedByApp = own.cameForward || !own.markers.isEmpty
    let hidesRoute = !isLoggedByApp || (kind == .start ? usesScenes : connectsScene)
    let route = evidence?.route ?? (hidesRoute ? .unknown : .direct)
    guard outcome == .background else { return route }
    if route == .push, hasOnlyPushArrivals || !hasRouteCallback { return .backgroundPush }
    return route == .direct ? .unknown : route
  }

  private var finalOutcome: Outcome {
    guard outcome == .incomplete, kind == .start, !cameForward else { return outcome }
    let wasInBackground = isBackgroundWork || system.startedInBackground || (own.startedInBackground && !usesScenes)
    return wasInBackground ? .background : .incomplete
  }

  private func ownTiming(among events: [Event]) -> Timing? {
    // A prewarmed process may wait for hours before anybody opens it.
    let marker = own.markers.first { startState != .prewarmed || $0.callback != .processStart }
    let from = resumedAt ?? (own.markers.isEmpty ? own.foreground : marker?.index)
    return Timing(from: from, to: own.drawn ?? own.active, among: events)
  }

  /// For a signpost whose two ends came in different inputs.
  private func signpost(among events: [Event]) -> Timing? {
    let ends = [Callback.firstFrameBegan, .firstFramePresented].compactMap { callback in
      members.first { events[$0].attributes.callback == callback }.map { events[$0].time }
    }
    guard ends.count == 2, ends[0] <= ends[1] else { return nil }
    return Timing(milliseconds: Double(ends[1] - ends[0]) / 1000, measure: "apple_first_frame", start: ends[0])
  }

  /// `uikitInit..didBecomeActive` is never used: it is mostly the opening animation, and ranks starts backwards.
  private func systemTiming(among events: [Event]) -> Timing? {
    guard kind == .start else {
      // From `willEnterForeground` to `didBecomeActive` is the same animation, whatever the app does.
      return Timing(from: request ?? preparing, to: system.drawn, among: events)
        ?? Timing(from: system.foreground, to: system.active, among: events)
    }
    guard resumedAt == nil else { return nil }
    func reported(by callback: Callback, as measure: String) -> Timing? {
      members.filter { events[$0].attributes.callback == callback }.compactMap {
        Timing(reportedBy: events[$0], as: measure)
      }.first
    }
    let bootstrap = wasStartedForUser ? system.markers.first { $0.callback == .bootstrap } : nil
    return Timing(from: bootstrap?.index, to: system.drawn, among: events)
      ?? reported(by: .firstFramePresented, as: "apple_first_frame")
      ?? signpost(among: events) ?? reported(by: .launchMeasured, as: "apple_reported")
  }
}

private struct Timing {
  let milliseconds: Double
  let measure: String
  let start: Timestamp
  /// The indices of the two events that it runs between.
  var ends: ClosedRange<Int>?
}

extension Timing {
  init?(from: Int?, to: Int?, among events: [Event]) {
    guard let from, let to, from < to, events[from].attributes.precision == .exact,
      events[to].attributes.precision == .exact, let first = events[from].attributes.callback,
      let last = events[to].attributes.callback
    else { return nil }
    self.init(
      milliseconds: Double(events[to].time - events[from].time) / 1000, measure: first.nameOfSpan(to: last),
      start: events[from].time, ends: from...to)
  }

  /// A duration that the system logs when it has run out.
  init?(reportedBy event: Event, as measure: String) {
    guard let milliseconds = event.durationMilliseconds else { return nil }
    self.init(milliseconds: milliseconds, measure: measure, start: event.time + -Int64(min(milliseconds, 1e12) * 1000))
  }
}

extension Callback {
  /// Those that nearly every span runs between. Their spans' names are made once.
  private static let usualMarkers = allCases.filter { $0.dividesSpans || $0 == .firstFrame }
  private static let usualSpans = usualMarkers.flatMap { start in usualMarkers.map(start.spellSpan) }

  fileprivate func nameOfSpan(to end: Callback) -> String {
    guard let row = Self.usualMarkers.firstIndex(of: self), let column = Self.usualMarkers.firstIndex(of: end) else {
      return spellSpan(to: end)
    }
    return Self.usualSpans[row * Self.usualMarkers.count + column]
  }

  private func spellSpan(to end: Callback) -> String { rawValue + ".." + end.rawValue }
}
