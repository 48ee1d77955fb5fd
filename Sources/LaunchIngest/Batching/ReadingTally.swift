import LaunchModel

/// What reading made of an input, before the store has had its say.
package struct ReadingTally: Sendable {
  static let mostOtherKeys = 12

  package struct Place: Sendable {
    package let source: String
    package let line: Int
  }

  /// A record over several lines counts once, so these three add up to all the lines.
  package var eventLines = 0
  package var rejected = 0
  package var ignored = 0
  package var lifecycleEvents = 0
  /// The first few rejects.
  package var firstRejects: [(place: Place, reason: String)] = []
  package var sightings: [Sighting: (count: Int, first: Place)] = [:]
  /// The first few keys that went into `properties` for not being event fields.
  package var otherKeys: [String] = []

  package init() {}

  package var lines: Int { eventLines + rejected + ignored }

  mutating func noteOtherKeys(_ keys: [String]) {
    for key in keys where otherKeys.count < Self.mostOtherKeys && !otherKeys.contains(key) { otherKeys.append(key) }
  }

  package static func += (total: inout ReadingTally, more: ReadingTally) {
    total.eventLines += more.eventLines
    total.rejected += more.rejected
    total.ignored += more.ignored
    total.lifecycleEvents += more.lifecycleEvents
    total.firstRejects = Array((total.firstRejects + more.firstRejects).prefix(5))
    total.sightings.merge(more.sightings) { ($0.count + $1.count, $0.first) }
    total.noteOtherKeys(more.otherKeys)
  }
}
