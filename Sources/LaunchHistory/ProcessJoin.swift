import LaunchModel

/// Decides which process each event belongs to. Several processes log parts of one launch, and one process can go by
/// several names. This is the only place that brings them together, and it looks at nothing but the events.
package struct ProcessJoin {
  /// The events that belong elsewhere than their lines said. Nil stands for an app that isn't wanted.
  private var owners: [EventKey: ProcessKey?] = [:]
  private let events: [Event]

  /// The events are of one scope, in any order, and each has its process.
  package init(of events: [Event]) {
    self.events = events.sorted { $0.position < $1.position }
    var processes = currentProcesses()
    for step in [Self.leaveOutOtherApps, Self.joinSelfNamed, Self.joinByActivation] as [Step] {
      let moves = step(processes)
      for (events, owner) in moves { for event in events { owners[event.key] = .some(owner) } }
      if !moves.isEmpty { processes = currentProcesses() }
    }
    joinSpringBoardLines(to: processes)
    joinSignposts()
  }

  /// The process whose launches the event is part of, or nil if it is part of none.
  package func owner(of event: Event) -> ProcessKey? { owners[event.key] ?? event.process }

  private typealias Move = (events: ArraySlice<Event>, owner: ProcessKey?)
  private typealias Step = ([LoggedProcess]) -> [Move]

  /// In the order of their first events.
  private func currentProcesses() -> [LoggedProcess] {
    Dictionary(grouping: events.filter { !$0.isLoggedAboutApp }, by: owner)
      .compactMap { key, events in key.map { LoggedProcess($0, events: events) } }
      .sorted { $0.events[0].position < $1.events[0].position }
  }

  private static func leaveOutOtherApps(_ processes: [LoggedProcess]) -> [Move] {
    func isMark(_ event: Event) -> Bool { event.attributes.callback == .otherApp }
    return processes.filter { $0.events.contains(where: isMark) }.flatMap(\.runs).filter { $0.contains(where: isMark) }
      .map { ($0, nil) }
  }

  /// A process that logs JSON events with a `process` of their own goes by that name, in all its lines.
  private static func joinSelfNamed(_ processes: [LoggedProcess]) -> [Move] {
    let namings = Dictionary(grouping: processes.flatMap { $0.events.filter { $0.loggedBy != nil } }, by: \.loggedBy)
    return processes.flatMap { process -> [Move] in
      guard let names = namings[process.key.name]?.sorted(by: { $0.position < $1.position }) else { return [] }
      let runs = process.runs
      return runs.indices.flatMap { number -> [Move] in
        // The app can log before UIKit does, so a name counts from shortly before a run.
        func firstName(ofRun number: Int) -> Int {
          guard number < runs.count else { return names.count }
          let start =
            number == 0 ? Position.first.time : runs[number][runs[number].startIndex].time + -Microseconds.second
          return names.partitioningIndex(where: { $0.time >= start })
        }
        let own = names[firstName(ofRun: number)..<firstName(ofRun: number + 1)]
        guard !own.isEmpty else { return [] }
        return runs[number].indices.map { index in
          let next = own.partitioningIndex(where: { $0.time > process.events[index].time })
          return (process.events[index...index], own[max(next - 1, own.startIndex)].process)
        }
      }
    }
  }

  /// LaunchDBKit names its process itself. Where its events didn't come in the system's log, that process and the
  /// system's are one if they became active together.
  private static func joinByActivation(_ processes: [LoggedProcess]) -> [Move] {
    let slack = Microseconds.second / 4
    let named = Dictionary(grouping: processes.filter { $0.pid == nil }) { $0.label(.app) }
    return processes.compactMap { process in
      guard process.pid != nil, let candidates = process.apps.min().flatMap({ named[$0] }),
        process.activations(by: .app).isEmpty, case let activations = process.activations(by: .system),
        let first = activations.first, let last = activations.last
      else { return nil }
      let version = process.label(.osVersion)
      let matching = candidates.filter { other in
        guard other.firstTime <= last + slack, other.events[other.events.count - 1].time.microseconds >= first - slack,
          version == nil || (other.label(.osVersion) ?? version) == version
        else { return false }
        let own = other.activations(by: .app).filter(((first - slack)...(last + slack)).contains)
        return own.count { time in activations.contains { abs($0 - time) <= slack } } * 2 > own.count
      }
      return matching.count == 1 ? (process.events[...], matching[0].key) : nil
    }
  }

  private mutating func joinSpringBoardLines(to processes: [LoggedProcess]) {
    let runsByApp = Dictionary(grouping: events.compactMap(SpringBoardLine.init), by: \.app).mapValues(AppRun.all)
    guard !runsByApp.isEmpty else { return }
    let signs = LaunchSigns(of: processes)
    let bootstraps = runsByApp.values.joined().compactMap(\.startedAt).sorted()
    for (app, runs) in runsByApp {
      let finder = OwnerFinder(app: app, processes: processes, signs: signs, bootstraps: bootstraps)
      // Before format 4 a line was stored in its owner, where it stays.
      for case (let line, let owner?) in finder.owners(ofLinesIn: runs) where line.event.process?.name == app {
        owners[line.event.key] = owner.key
      }
    }
  }

  /// The two ends of a signpost are stored apart only if they were in different inputs.
  private mutating func joinSignposts() {
    var begins: [Int64?: Event] = [:]
    for event in events where event.attributes.reporter == .system {
      if event.attributes.callback == .firstFrameBegan { begins[event.textFingerprint] = event }
      guard event.attributes.callback == .firstFramePresented, event.durationMilliseconds == nil,
        let begin = begins.removeValue(forKey: event.textFingerprint), event.time - begin.time <= Window.link
      else { continue }
      // A start in the background has no first frame.
      if begin.attributes.state == .background { owners[event.key] = .some(nil) }
      owners[begin.key] = .some(owner(of: event))
    }
  }
}
