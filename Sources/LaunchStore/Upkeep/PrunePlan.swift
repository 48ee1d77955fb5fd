import LaunchModel

/// Decides which events of one process `prune` may remove. It reads them a segment at a time, so a long process needs
/// little memory.
///
/// A launch can depend on what came before it: one from `active` needs the callback that made the app active. So the
/// last few episodes that set the app's state may stay as *anchors*. How many is found by deriving what would be left.
struct PrunePlan {
  enum Fate {
    case goes
    /// With the labels that its launch had from events that go, if it needs any.
    case stays(Labels?)
  }

  private struct Anchor {
    let events: [Event]
    let launch: Launch?
    /// The start of a life keeps that life's labels apart from those of the life before.
    let beginsLife: Bool
  }

  private let process: Int64
  private let criteria: PruneCriteria
  private let tables: RowReader
  private let rules: RouteRules
  private(set) var matching = 0
  private var total = 0
  /// By age, a launch goes with its track events or not at all. Undoing an import may take either without the other.
  private var launchesWithLaterTracks: Set<EventKey> = []

  /// Returns nil if no event matches.
  init?(process: Int64, criteria: PruneCriteria, tables: RowReader, rules: RouteRules) throws {
    self.process = process
    self.criteria = criteria
    self.tables = tables
    self.rules = rules
    try tables.replay(process: process, rules: rules) { segment in
      let matches = try self.matches(in: segment)
      matching += matches.count { $0 }
      total += matches.count
      guard let before = criteria.before else { return true }
      for (index, owner) in segment.owners.enumerated() where !matches[index] {
        if let owner, owner.time < before { launchesWithLaterTracks.insert(owner) }
      }
      return true
    }
    if matching == 0 { return nil }
  }

  /// The fewest anchors with which every launch that stays is as it was, or nil if no number will do.
  func anchorsNeeded() throws -> Int? {
    if matching == total { return 0 }
    return try [0, 1, 2, 4, 16].first { anchors in
      var deriver = Deriver(rules: rules)
      var found: Int64 = 0
      func count(_ segment: EventSegment?) {
        for launch in segment?.episodes.compactMap(\.launch) ?? [] { found &+= Self.digest(of: launch) }
      }
      let expected = try walk(anchors: anchors) { event, fate in
        if case .stays = fate { count(deriver.take(event)) }
      }
      count(deriver.finish())
      return found == expected
    }
  }

  /// Tells the fate of every event, those that stay in their order. Returns a digest of the launches that stay.
  @discardableResult
  func walk(anchors: Int, tell: (Event, Fate) throws -> Void) throws -> Int64 {
    var digest: Int64 = 0
    var reserve: [Anchor] = []
    var latestKept: EventKey?
    var lastKeptLabels: Labels?
    var isNewLife = true
    var hasLabelledLife = false

    func drop(_ anchor: Anchor) throws { for event in anchor.events { try tell(event, .goes) } }
    try tables.replay(process: process, rules: rules) { segment in
      let life = try tables.lifeLabels(process: process, life: segment.start.life)
      var goes = try matches(in: segment)
      var staying: [Event] = []
      func keep(_ launch: Launch?) {
        guard let launch else { return }
        digest &+= Self.digest(of: launch)
        latestKept = launch.key
      }
      func keepReserve() throws {
        let mixesLives = lastKeptLabels.map { $0 != life } ?? false
        for (index, anchor) in reserve.enumerated() {
          guard index >= reserve.count - anchors || (anchor.beginsLife && mixesLives) else {
            try drop(anchor)
            continue
          }
          staying += anchor.events
          keep(anchor.launch)
        }
        reserve = []
        lastKeptLabels = life
      }

      var keptLaunches = Set([latestKept].compactMap { $0 })
      var isSettled = [Bool](repeating: false, count: goes.count)
      for episode in Self.parts(of: segment, going: goes) {
        let events = episode.members.map { segment.events[$0] }
        let beginsLife = isNewLife && episode.launch?.kind.startState.isStart == true
        if episode.members.contains(where: { !goes[$0] })
          || episode.launch.map({ launchesWithLaterTracks.contains($0.key) }) == true
        {
          if beginsLife { lastKeptLabels = nil }
          try keepReserve()
          for index in episode.members { goes[index] = false }
          keep(episode.launch)
          if let key = episode.launch?.key { keptLaunches.insert(key) }
        } else if episode.launch?.kind.outcome == .background || events.contains(where: Self.setsState) {
          for index in episode.members { isSettled[index] = true }
          reserve.append(Anchor(events: events, launch: episode.launch, beginsLife: beginsLife))
          if reserve.count > anchors + 1 { try drop(reserve.remove(at: reserve[0].beginsLife ? 1 : 0)) }
        }
        if beginsLife { isNewLife = false }
      }
      for (index, owner) in segment.owners.enumerated() where !isSettled[index] {
        let staysWithLaunch = criteria.before != nil && owner.map(keptLaunches.contains) == true
        if goes[index], !staysWithLaunch {
          try tell(segment.events[index], .goes)
        } else {
          staying.append(segment.events[index])
        }
      }
      for event in staying.sorted(by: { $0.position < $1.position }) {
        var labels = event.labels
        if !hasLabelledLife { labels.learn(from: life) }
        hasLabelledLife = true
        try tell(event, .stays(labels == event.labels ? nil : labels))
      }
      if segment.endsLife {
        for anchor in reserve { try drop(anchor) }
        reserve = []
        isNewLife = true
        hasLabelledLife = false
      }
      return true
    }
    return digest
  }

  /// `run` is often said once, by the first event of a process.
  private func matches(in segment: EventSegment) throws -> [Bool] {
    let life = criteria.run == nil ? nil : try tables.lifeLabels(process: process, life: segment.start.life)
    return segment.events.map { criteria.matches($0, runOfLife: life?.says(.run) == true ? life?.run : nil) }
  }

  /// The episodes, and among them the callbacks that are in none and yet may be needed, such as `willTerminate`.
  private static func parts(of segment: EventSegment, going: [Bool]) -> [(members: [Int], launch: Launch?)] {
    let members = Set(segment.episodes.flatMap(\.members))
    let others = going.indices.filter { going[$0] && !members.contains($0) && setsState(segment.events[$0]) }
    return (segment.episodes.map { ($0.members, $0.launch) } + others.map { ([$0], nil) }).sorted { $0.0[0] < $1.0[0] }
  }

  /// An opened link or a `launch` event leaves the app's state as it was.
  private static func setsState(_ event: Event) -> Bool {
    (event.attributes.reporter == .analytics && event.attributes.type != .track)
      || ![nil, .route, .other].contains(event.attributes.callback?.role)
  }

  /// Of all but its labels, which are carried over separately.
  private static func digest(of launch: Launch) -> Int64 {
    Fingerprint {
      $0.add(launch.key.hash &+ launch.key.time.microseconds)
      $0.add(launch.kind.fingerprint)
      $0.add(launch.durationMilliseconds.map { Int64(bitPattern: $0.bitPattern) } ?? -1)
      for text in [launch.url, launch.detail, launch.properties] { $0.add(text) }
    }.value
  }
}
