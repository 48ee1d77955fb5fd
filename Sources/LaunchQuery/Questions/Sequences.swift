import LaunchModel
import LaunchStore

/// The distinct orders of callbacks, with how often each was seen.
package struct Sequences: Sendable {
  /// The kind of episode that a sequence of callbacks belongs to. Only a launch has a route and a starting state.
  package struct Subject: Hashable, Sendable {
    package let kind: EventSegment.Episode.Kind
    package let route: String?
    package let startState: String?

    var sortKey: [String?] { [kind == .launch ? "" : kind.rawValue, route, startState] }
  }

  package struct Row: Hashable, Sendable {
    package let subject: Subject
    package let osVersion: String?
    package let callbacks: [String]
    package fileprivate(set) var count = 0
  }

  /// By subject and OS version, and then the most common first.
  package let rows: [Row]
  package let suggestion: String

  package init(filter: Filter, in snapshot: Snapshot) throws {
    var counts: [Row: Int] = [:]
    var reader = snapshot.reader(for: filter)
    try snapshot.forEachSegment(in: filter.timeRange) { segment, lifeLabels in
      for episode in segment.episodes {
        let callbacks = segment.callbacks(of: episode)
        let first = segment.events[episode.members[0]]
        var labels = episode.launch?.labels ?? first.labels
        labels.complete(from: lifeLabels)
        let time = episode.launch?.key.time ?? first.time
        let isWanted = filter.accepts(time: time) { dimension in
          guard var launch = episode.launch else { return reader.value(of: dimension, labels: labels, time: time) }
          launch.labels = labels
          return reader.value(of: dimension, in: launch)
        }
        guard isWanted, !callbacks.isEmpty else { continue }
        let kind = episode.launch?.kind
        let subject = Subject(kind: episode.kind, route: kind?.route.name, startState: kind?.startState.rawValue)
        counts[Row(subject: subject, osVersion: labels.osVersion, callbacks: callbacks), default: 0] += 1
      }
    }
    suggestion = counts.isEmpty ? try snapshot.suggestion(for: filter) : ""
    rows = counts.map { Row(subject: $0.subject, osVersion: $0.osVersion, callbacks: $0.callbacks, count: $1) }
      .sorted { left, right in
        let first = left.subject.sortKey + [left.osVersion]
        let second = right.subject.sortKey + [right.osVersion]
        if first != second { return precedes(first, second) }
        return left.count != right.count ? left.count > right.count : precedes(left.callbacks, right.callbacks)
      }
  }
}

extension EventSegment {
  /// The short names of an episode's callbacks, repeats included. Lines that only label or time a launch are no callbacks.
  /// Where the app logged its own, the system's account of the same steps is left out.
  func callbacks(of episode: Episode) -> [String] {
    let isLoggedByApp = episode.members.contains { events[$0].attributes.reporter == .app }
    return episode.members.compactMap { index in
      let attributes = events[index].attributes
      guard attributes.type == .lifecycle, !(isLoggedByApp && attributes.reporter == .system) else { return nil }
      return [.osVersion, .sceneOfRecord, .launchMeasured, .uikitStarting].contains(attributes.callback)
        ? nil : attributes.name
    }
  }
}

extension Array where Element == String {
  package var withoutRepeats: [String] {
    var seen: Set<String> = []
    return filter { seen.insert($0).inserted }
  }
}
