import LaunchModel

/// All that one process's events amount to: the pure function from events to launches.
package struct History {
  package struct Episode {
    package let kind: EventSegment.Episode.Kind
    package let launch: Launch?
    /// Its callbacks, or its `launch` event, in order.
    package let events: [Event]
    package var tracks: [Event] = []
    /// What the events of the process's life said.
    package let lifeLabels: Labels
  }

  package private(set) var episodes: [Episode] = []

  package var launches: [Launch] { episodes.compactMap(\.launch) }

  /// `events` may be in any order.
  package init(of events: [Event], rules: RouteRules = RouteRules()) {
    var deriver = Deriver(rules: rules)
    var life: [EventSegment] = []
    for event in events.sorted(by: { $0.position < $1.position }) {
      guard let segment = deriver.take(event) else { continue }
      life.append(segment)
      if segment.endsLife {
        add(life)
        life = []
      }
    }
    add(life + [deriver.finish()])
  }

  private mutating func add(_ life: [EventSegment]) {
    let labels = life.last?.end.labels ?? Labels()
    var places: [EventKey: Int] = [:]
    for segment in life {
      for episode in segment.episodes {
        var launch = episode.launch
        launch?.labels.complete(from: labels)
        if let launch { places[launch.key] = episodes.count }
        episodes.append(
          Episode(
            kind: episode.kind, launch: launch, events: episode.members.map { segment.events[$0] },
            lifeLabels: labels))
      }
      for (event, owner) in zip(segment.events, segment.owners) where event.attributes.type == .track {
        if let place = owner.flatMap({ places[$0] }) { episodes[place].tracks.append(event) }
      }
    }
  }
}
