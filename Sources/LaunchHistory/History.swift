import LaunchModel

/// The pure function from events to launches. The store comes to the same result a stretch at a time.
package struct History {
  /// In order of time.
  package private(set) var launches: [Launch] = []
  /// The launch that each event belongs to, if any.
  package private(set) var launchOfEvent: [EventKey: EventKey] = [:]

  /// The events may be of any processes, in any order.
  package init(of events: [Event], rules: RouteRules = RouteRules()) {
    for (scope, events) in Dictionary(grouping: events, by: \.process?.scope) {
      guard scope != nil else {
        launches += events.map { Launch(reportedBy: $0, rules: rules) }
        continue
      }
      let join = ProcessJoin(of: events)
      for case (_?, let events) in Dictionary(grouping: events, by: join.owner) { add(process: events, rules: rules) }
    }
    launches.sort { ($0.key.time, $0.key.hash) < ($1.key.time, $1.key.hash) }
  }

  /// For events that are known to be one process's, whoever logged them.
  package init(ofOneProcess events: [Event]) {
    add(process: events, rules: RouteRules())
  }

  private mutating func add(process events: [Event], rules: RouteRules) {
    var deriver = Deriver(rules: rules)
    let segments = events.sorted { $0.position < $1.position }.compactMap { deriver.take($0) } + [deriver.finish()]
    let labels = Dictionary(segments.map { ($0.start.life, $0.end.labels) }) { $1 }
    var derivation = Derivation(fromBeginning: true)
    for segment in segments {
      derivation.take(segment) { labels[$0] ?? Labels() }
      for (event, owner) in zip(segment.events, segment.owners) { launchOfEvent[event.key] = owner }
    }
    launches += derivation.takeLaunches(hasEnded: true)
  }
}
