import LaunchModel

/// The counts of an input's lines as the reader saw them. Duplicates aren't known until the store has had the events.
package struct ReadingTally: Codable, Sendable {
  package struct Place: Codable, Sendable {
    package let source: String
    package let line: Int
  }

  package struct Rejection: Codable, Sendable {
    package let place: Place
    package let reason: String
  }

  package struct Occurrences: Codable, Sendable {
    package var count: Int
    package let first: Place
  }

  /// A record over several lines counts once, so these three add up to all the lines.
  package var eventLines = 0
  package var rejected = 0
  package var ignored = 0
  package var lifecycleEvents = 0
  /// The events that are known only by their place.
  var placedEvents = 0
  /// The time of the earliest thing to be stored, in microseconds.
  var earliest = Int64.max
  /// The first few rejects.
  package var firstRejects: [Rejection] = []
  package var inputNotes: [InputNote: Occurrences] = [:]
  /// The keys that went into `properties` for not being event fields.
  package var otherKeys = FirstNames()
  /// The names of lifecycle events that show neither a callback nor a route.
  package var unknownCallbacks = FirstNames()

  package init() {}

  package var lines: Int { eventLines + rejected + ignored }

  package static func += (total: inout ReadingTally, more: ReadingTally) {
    total.eventLines += more.eventLines
    total.rejected += more.rejected
    total.ignored += more.ignored
    total.lifecycleEvents += more.lifecycleEvents
    total.firstRejects = Array((total.firstRejects + more.firstRejects).prefix(5))
    total.inputNotes.merge(more.inputNotes) { Occurrences(count: $0.count + $1.count, first: $0.first) }
    total.placedEvents += more.placedEvents
    total.earliest = min(total.earliest, more.earliest)
    total.otherKeys.add(more.otherKeys.all)
    total.unknownCallbacks.add(more.unknownCallbacks.all)
  }
}
