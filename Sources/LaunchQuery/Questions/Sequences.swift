import LaunchModel
import LaunchStore

/// The distinct orders of callbacks, with how often each was seen.
package struct Sequences: Sendable {
  /// What a sequence is the sequence of. Only launches have a route and a starting state.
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

  package init(filter: Filter, in snapshot: Snapshot) throws {
    var counts: [Row: Int] = [:]
    var zone = filter.zone
    try snapshot.forEachSegment { segment, lifeLabels in
      for episode in segment.episodes {
        let callbacks = segment.callbacks(of: episode)
        let first = segment.events[episode.members[0]]
        var labels = episode.launch?.labels ?? first.labels
        labels.complete(from: lifeLabels)
        let time = episode.launch?.key.time ?? first.time
        let isWanted = filter.accepts(time: time) { dimension in
          if dimension == .day { return zone.day(of: time).description }
          return dimension.label == nil
            ? episode.launch.flatMap { dimension.value(in: $0, zone: &zone) } : dimension.value(in: labels)
        }
        guard isWanted, !callbacks.isEmpty else { continue }
        let kind = episode.launch?.kind
        let subject = Subject(kind: episode.kind, route: kind?.route.name, startState: kind?.startState.rawValue)
        counts[Row(subject: subject, osVersion: labels.osVersion, callbacks: callbacks), default: 0] += 1
      }
    }
    rows = counts.map { Row(subject: $0.subject, osVersion: $0.osVersion, callbacks: $0.callbacks, count: $1) }
      .sorted { left, right in
        let (first, second) = (left.subject.sortKey + [left.osVersion], right.subject.sortKey + [right.osVersion])
        if first != second { return precedes(first, second) }
        return left.count != right.count ? left.count > right.count : precedes(left.callbacks, right.callbacks)
      }
  }
}

extension EventSegment {
  /// The short names of an episode's callbacks, repeats included. A printed OS version is no callback.
  func callbacks(of episode: Episode) -> [String] {
    episode.members.compactMap { index in
      let attributes = events[index].attributes
      return attributes.type == .lifecycle && attributes.callback != .osVersion ? attributes.name : nil
    }
  }
}

extension Array where Element == String {
  var withoutRepeats: [String] {
    var seen: Set<String> = []
    return filter { seen.insert($0).inserted }
  }
}
