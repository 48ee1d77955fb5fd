/// Consecutive events of one process, and the launches derived from them. It is cut so that no launch or backgrounding
/// spans two.
package struct EventSegment {
  /// All that deriving needs to know of the events before a segment.
  package struct Checkpoint: Equatable, Sendable {
    package var state = LifeCycleState.fresh
    package var lastActiveTime: Timestamp?
    /// The marker that began this life of the process, or nil in its first.
    package var life: EventKey?
    /// What the life's events have said so far.
    package var labels = Labels()
    /// The launch that a track event would belong to.
    package var latestLaunch: EventKey?

    package init() {}
  }

  package struct Episode {
    package enum Kind: String, CaseIterable, Sendable { case launch, backgrounding, interruption }

    package let kind: Kind
    /// Indices into `events`, in order. Track events aren't among them.
    package let members: [Int]
    /// Its labels are those of its own events. See `Labels.learn` for those of its process.
    package fileprivate(set) var launch: Launch?
    /// The index of the event whose evidence decided the route.
    package let decidedBy: Int?
  }

  package let start: Checkpoint
  /// The state after the last event. Its labels are final if `endsLife`.
  package let end: Checkpoint
  /// Whether the process's events end here, or a new life of it begins.
  package let endsLife: Bool
  package let events: [Event]
  /// In the order of their first events.
  package private(set) var episodes: [Episode]
  /// The launch that each event belongs to. A track event belongs to the latest one that began before it.
  package private(set) var owners: [EventKey?] = []
  /// The indices of the steps whose launch is in an earlier segment, and so doesn't have them among its phases.
  package private(set) var lateSteps: [Int] = []

  init(start: Checkpoint, end: Checkpoint, endsLife: Bool, events: [Event], episodes: [Episode]) {
    self.start = start
    self.end = end
    self.endsLife = endsLife
    self.events = events
    self.episodes = episodes
    owners = findOwners()
    giveStepsToLaunches()
  }

  private mutating func giveStepsToLaunches() {
    var place = episodes.startIndex
    for index in events.indices where events[index].attributes.type == .track {
      guard let owner = owners[index] else { continue }
      // Owners come in the order of their episodes, so each search goes on from the last.
      guard owner != start.latestLaunch, let found = episodes[place...].firstIndex(where: { $0.launch?.key == owner }),
        let timingStart = episodes[found].launch?.timingStart
      else {
        if events[index].stepMilliseconds != nil { lateSteps.append(index) }
        continue
      }
      place = found
      if let step = Phase(step: events[index], since: timingStart) { episodes[place].launch?.add(step) }
    }
  }

  private func findOwners() -> [EventKey?] {
    var owners = [EventKey?](repeating: nil, count: events.count)
    for episode in episodes {
      guard let key = episode.launch?.key else { continue }
      for index in episode.members { owners[index] = key }
    }
    var latest = start.latestLaunch
    var next = episodes.startIndex
    for index in events.indices where events[index].attributes.type == .track {
      while next < episodes.endIndex, episodes[next].members[0] < index {
        latest = episodes[next].launch?.key ?? latest
        next += 1
      }
      owners[index] = latest ?? startThatFollows(step: events[index], episodes[next...].first)
    }
    return owners
  }

  /// Work such as SwiftUI's `App.init` is done before the first callback, and is part of the start all the same.
  private func startThatFollows(step: Event, _ episode: Episode?) -> EventKey? {
    guard let launch = episode?.launch, launch.kind.startState.isStart else { return nil }
    return step.stepMilliseconds == nil ? nil : launch.key
  }
}
