import LaunchModel

/// Assembles the launches of one process from consecutive segments of its events.
///
/// Later segments can still change a launch in two ways: it takes the labels of any event in the same life of the
/// process, and it takes the steps that follow it, however late. If that affects a launch that was already handed out,
/// `staleSince` gives the time from which to derive again.
package struct Derivation {
  /// From this event of the process until the next membership, events belong to this launch.
  package struct Membership {
    package let position: Position
    package let launch: EventKey?
    /// On a segment's first event, unless that is the first of the process.
    package var checkpoint: EventSegment.Checkpoint?
  }

  /// The caller takes these away.
  package var memberships: [Membership] = []
  /// The lives that ended with other labels than were expected.
  package var lives: [(key: EventKey?, labels: Labels)] = []
  package private(set) var staleSince: Timestamp?

  private var launches: [Launch] = []
  private var isAtBeginning: Bool
  /// For the current life of the process: the labels that it was expected to end with, and those that its launches were
  /// given.
  private var life: (expected: Labels, given: Labels?, isMixed: Bool)?

  package init(fromBeginning: Bool) {
    isAtBeginning = fromBeginning
  }

  /// Whether the launches so far are complete without the segment, but for the steps that it begins with.
  package func mayEnd(before segment: EventSegment) -> Bool {
    launches.isEmpty || segment.end.latestLaunch != launches.last?.key || segment.endsLife
  }

  /// Gives the latest launch the steps that this later segment has of it.
  package mutating func takeLateSteps(of segment: EventSegment) {
    guard !segment.lateSteps.isEmpty, let owner = segment.start.latestLaunch else { return }
    guard let last = launches.indices.last, launches[last].key == owner else { return noteStale(since: owner.time) }
    let start = launches[last].timingStart
    for step in segment.lateSteps.compactMap({ Phase(step: segment.events[$0], since: start) }) {
      launches[last].add(step)
    }
  }

  /// `expectedLabels` gives what a life's labels were when it was last derived.
  package mutating func take(_ segment: EventSegment, expectedLabels: (_ life: EventKey?) throws -> Labels) rethrows {
    takeLateSteps(of: segment)
    addMemberships(of: segment)
    var life =
      try life.take()
      ?? {
        let expected = try expectedLabels(segment.start.life)
        return (expected, segment.start.latestLaunch == nil ? nil : expected, false)
      }()
    var labels = segment.end.labels
    if !segment.endsLife { labels.learn(from: life.expected) }
    for episode in segment.episodes {
      guard var launch = episode.launch else { continue }
      launch.labels.complete(from: labels)
      launches.append(launch)
      life.isMixed = life.isMixed || life.given ?? labels != labels
      life.given = labels
    }
    guard segment.endsLife else { return self.life = life }
    if labels != life.expected { lives.append((segment.start.life, labels)) }
    if life.isMixed || life.given ?? labels != labels {
      noteStale(since: segment.start.life?.time ?? Position.first.time)
    }
  }

  /// Unless the stretch `hasEnded`, the latest launch stays, for the steps that may follow.
  package mutating func takeLaunches(hasEnded: Bool) -> [Launch] {
    var done: [Launch] = hasEnded ? [] : launches.popLast().map { [$0] } ?? []
    swap(&done, &launches)
    return done
  }

  private mutating func noteStale(since time: Timestamp) {
    staleSince = min(staleSince ?? time, time)
  }

  /// The event that a launch has its key from always gets one, which is how the launch is found again.
  private mutating func addMemberships(of segment: EventSegment) {
    for (index, owner) in segment.owners.enumerated()
    where index == 0 || owner != segment.owners[index - 1] || owner == segment.events[index].key {
      let checkpoint = index == 0 && !isAtBeginning ? segment.start : nil
      memberships.append(Membership(position: segment.events[index].position, launch: owner, checkpoint: checkpoint))
    }
    isAtBeginning = false
  }
}
