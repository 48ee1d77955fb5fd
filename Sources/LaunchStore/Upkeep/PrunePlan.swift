import LaunchModel

/// Which of one process's events can go. The plan is checked by deriving what would be left.
struct PrunePlan {
  private(set) var doomed: [Event] = []
  /// Events that stay, with the labels that their launches had from events that go.
  private(set) var relabelled: [Event] = []
  private(set) var spared = 0
  private(set) var keepsAnything = true

  init(events: [Event], criteria: PruneCriteria, rules: RouteRules) {
    // `run` is often said once, by the first event of a process.
    let runs = Set(events.filter { $0.labels.says(.run) }.map(\.labels.run))
    let matching = Set(
      events.filter { criteria.matches($0, runOfLife: runs.count == 1 ? runs.first ?? nil : nil) }.map(\.key))
    if matching.count == events.count { (doomed, keepsAnything) = (events, false) }
    guard keepsAnything, !matching.isEmpty else { return }

    // By age, a launch goes with its track events or not at all. Undoing an import may take either without the other.
    func parts(_ episode: History.Episode) -> [EventKey] {
      (episode.events + (criteria.before == nil ? [] : episode.tracks)).map(\.key)
    }
    let episodes = History(of: events, rules: rules).episodes
    var going = matching
    for episode in episodes where !parts(episode).allSatisfy(matching.contains) { going.subtract(parts(episode)) }

    // A launch can depend on what came before it: one from `active` needs the callback that made the app active.
    for _ in 0..<16 {
      let kept = episodes.filter { $0.launch != nil && !going.contains($0.events[0].key) }
      let (remaining, relabelled) = Self.carryLabels(to: kept, among: events.filter { !going.contains($0.key) })
      let after = History(of: remaining, rules: rules).launches
      let agreeing = zip(kept, after).prefix { Self.areAlike($0.launch, $1) }.count
      if agreeing == kept.count, agreeing == after.count {
        (doomed, spared) = (events.filter { going.contains($0.key) }, matching.count - going.count)
        self.relabelled = relabelled
        return
      }
      let limit = kept.dropFirst(agreeing).first?.events[0].position
      let earlier = episodes.last { episode in
        going.contains(episode.events[0].key) && limit.map { episode.events[0].position < $0 } ?? true
      }
      guard let earlier else { break }
      going.subtract(parts(earlier))
    }
    spared = matching.count
  }

  /// Gives the first kept launch of each life the labels that the life's events said.
  private static func carryLabels(to kept: [History.Episode], among events: [Event]) -> (all: [Event], changed: [Event])
  {
    var carried: [EventKey: Labels] = [:]
    for (index, episode) in kept.enumerated() {
      let isStart = [.notLoaded, .prewarmed].contains(episode.launch?.kind.startState)
      if index == 0 || isStart || kept[index - 1].lifeLabels != episode.lifeLabels {
        carried[episode.events[0].key] = episode.lifeLabels
      }
    }
    var (all, changed) = (events, [Event]())
    for index in all.indices {
      guard let labels = carried[all[index].key] else { continue }
      all[index].labels.learn(from: labels)
      if all[index].labels != events[index].labels { changed.append(all[index]) }
    }
    return (all, changed)
  }

  private static func areAlike(_ before: Launch?, _ after: Launch) -> Bool {
    var before = before
    before?.labels.defaulted = after.labels.defaulted
    return before == after
  }
}
