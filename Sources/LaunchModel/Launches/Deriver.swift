/// Turns one process's events, taken in order, into segments.
///
/// Deriving can start again from any segment's checkpoint and gives the same segments from there on, which is how a
/// late event repairs its launch without the whole process being read again.
///
/// One process key can have several *lives*, each from a new start, when the input can't tell the runs of an app apart.
package struct Deriver {
  /// Changes whenever the same events would give other launches, so that a database knows to derive them again.
  package static let version: Int64 = 4

  private let rules: RouteRules
  private var lifeCycle: LifeCycle
  private var openings = AnalyticsOpenings()
  private var start: EventSegment.Checkpoint
  private var events: [Event] = []
  private var reported: [Int] = []
  /// The text of the events since no episode was open.
  private var openBytes = 0
  /// The latest callbacks, if they are of the kind that UIKit sends just before a start.
  private var prelude: [LifeCycleInput] = []

  package init(rules: RouteRules, from checkpoint: EventSegment.Checkpoint = .init()) {
    self.rules = rules
    lifeCycle = LifeCycle(state: checkpoint.state, lastActiveTime: checkpoint.lastActiveTime)
    start = checkpoint
  }

  /// Takes the next event, and returns the segment that ended before it, if one did.
  package mutating func take(_ event: consuming Event) -> EventSegment? {
    var input = LifeCycleInput(event, index: events.count, rules: rules)
    if !prelude.isEmpty {
      prelude.removeFirst(prelude.prefix { input.isBeyond(Window.lead, after: $0.time) }.count)
      if prelude.count >= Window.events { prelude = [] }
    }
    lifeCycle.settle(before: input)
    openings.settle(before: event, index: events.count)
    if openBytes > Window.bytes {
      lifeCycle.giveUp()
      openings.finish()
      prelude = []
    }
    let isIdle = lifeCycle.isIdle && openings.isIdle && prelude.isEmpty
    let weight = event.weight
    openBytes = (isIdle ? 0 : openBytes) + weight

    if lifeCycle.isStartMarker(input), let state = input.state {
      // A callback in another state than the marker's is the tail of the life before.
      prelude = prelude.reversed().prefix { ($0.state ?? state) == state }.reversed()
    }
    var ended: EventSegment?
    if lifeCycle.beginsNewProcess(input) {
      let first = prelude.first?.index ?? events.count
      let requests = lifeCycle.requests.carried(before: first)
      ended = endLife(before: first - requests.inputs.count)
      start.life = event.key
      lifeCycle.requests = requests
      for index in prelude.indices { prelude[index].index = requests.inputs.count + index }
      openBytes = weight
    } else if isIdle, !events.isEmpty, !awaitsStart, weight > 4096 || Self.isPlaceToCut(event.key) {
      ended = cut(before: events.count, endsLife: false)
    }

    input.index = events.count
    if input.role == nil, event.attributes.reporter == .analytics {
      let shown = openings.take(event, index: input.index, state: lifeCycle.state, rules: rules)
      if let shown { lifeCycle.assume(shown) }
    } else if input.role == nil, event.attributes.type == .launch {
      reported.append(input.index)
    }
    if events.isEmpty { events.reserveCapacity(16) }
    events.append(consume event)
    if input.isAppleTiming, start.latestLaunch == nil { lifeCycle.inferStart(from: input) }
    lifeCycle.apply(input, prelude: prelude)
    if input.role == .prelude { prelude.append(input) } else if !prelude.isEmpty { prelude = [] }
    return ended
  }

  /// The steps before a process's first callback stay in the segment of the start that they belong to.
  private var awaitsStart: Bool {
    lifeCycle.state == .fresh && events.count < 64 && events[events.count - 1].weight <= 4096
      && events.contains { $0.stepMilliseconds != nil }
  }

  /// Which chances to cut are taken depends on the event alone, so every order of arrival cuts at the same places.
  /// The time must be mixed in: events with no id repeat a handful of hashes.
  private static func isPlaceToCut(_ key: EventKey) -> Bool {
    var chance = Fingerprint()
    chance.add(key.hash &+ key.time.microseconds)
    return chance.value & 3 == 0
  }

  /// The last segment, as it stands if no more events come.
  package consuming func finish() -> EventSegment {
    endLife(before: events.count)
  }

  private mutating func endLife(before index: Int) -> EventSegment {
    lifeCycle.finish()
    openings.finish()
    let segment = cut(before: index, endsLife: true)
    lifeCycle = LifeCycle()
    start = EventSegment.Checkpoint()
    return segment
  }

  /// A process that logs callbacks of its own keeps the `app` that those give, whatever the system calls it.
  private func keepNameOfOwnCallbacks(in life: inout Labels) {
    if life.app == nil,
      let own = events.first(where: { $0.attributes.type == .lifecycle && $0.attributes.reporter == .app })
    {
      life.setDefault(.app, to: own.labels.app)
    }
    // `--app com.example.shop` names one app, and the log may hold others.
    if life.bundleID != nil, life.app?.isBundleID != true { life.confirm(.app) }
  }

  private mutating func cut(before index: Int, endsLife: Bool) -> EventSegment {
    let carried = Array(events[index...])
    events.removeLast(carried.count)
    var episodes = reported.map {
      EventSegment.Episode(
        kind: .launch, members: [$0], launch: Launch(reportedBy: events[$0], rules: rules), decidedBy: $0)
    }
    episodes += openings.finished
    openings.finished = []
    for var episode in lifeCycle.finished {
      episode.members.removeAll { $0 >= index }
      episode.members.sort()
      guard !episode.members.isEmpty else { continue }
      episodes.append(
        EventSegment.Episode(
          kind: episode.isLaunch ? .launch : episode.kind == .interruption ? .interruption : .backgrounding,
          members: episode.members, launch: episode.isLaunch ? episode.launch(among: events) : nil,
          decidedBy: episode.decidedBy.flatMap { $0 < index ? $0 : nil }))
    }
    episodes.sort { $0.members[0] < $1.members[0] }

    var end = start
    end.state = lifeCycle.state
    end.lastActiveTime = lifeCycle.lastActiveTime
    end.latestLaunch = episodes.last { $0.kind == .launch }?.launch?.key ?? start.latestLaunch
    for index in events.indices where index == 0 || events[index].internedLabels != events[index - 1].internedLabels {
      end.labels.learn(from: events[index].labels)
    }
    keepNameOfOwnCallbacks(in: &end.labels)
    defer {
      start = end
      events = carried
      reported = []
      lifeCycle.finished = []
    }
    return EventSegment(start: start, end: end, endsLife: endsLife, events: events, episodes: episodes)
  }
}
