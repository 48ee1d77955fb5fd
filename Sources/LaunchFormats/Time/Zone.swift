import Foundation
import LaunchModel

/// A time zone. It remembers its last answer, because a log asks about the same quarter of an hour many times over.
package struct Zone: Sendable {
  package static let utc = Zone(name: "UTC", rules: nil, offset: 0)
  package static var machine: Zone { Zone(name: TimeZone.current.identifier, rules: .current, offset: 0) }

  package let name: String
  private let rules: TimeZone?
  private var offset: Int64
  private var quarterOfOffset = Int64.min
  private var lastOffsets: (day: Day, before: Int64, after: Int64)?

  private init(name: String, rules: TimeZone?, offset: Int64) {
    self.name = name
    self.rules = rules
    self.offset = offset
  }

  /// Reads `Asia/Tokyo`, `UTC`, `+09:00` or `local`.
  package init?(named name: String) {
    let fixed = name.uppercased().withBytes { bytes -> Int64? in
      var cursor = Cursor(bytes)
      return WrittenTime.offset(reading: &cursor).flatMap { cursor.isAtEnd ? $0 : nil }
    }
    if let fixed {
      self.init(name: name, rules: nil, offset: fixed)
    } else if name == "local" {
      self = .machine
    } else if let rules = TimeZone(identifier: name) {
      self.init(name: name, rules: rules, offset: 0)
    } else {
      return nil
    }
  }

  /// How far the zone is ahead of UTC at `time`, in microseconds.
  package mutating func offset(at time: Timestamp) -> Int64 {
    let quarter = time.microseconds / (15 * Microseconds.minute)
    if let rules, quarter != quarterOfOffset {
      offset =
        Int64(rules.secondsFromGMT(for: Date(timeIntervalSince1970: Double(quarter * 900)))) * Microseconds.second
      quarterOfOffset = quarter
    }
    return offset
  }

  /// The instant at which the zone's clocks show `clock`. In an hour that comes twice, it is the first of the two,
  /// unless that would go back from `previous` where the second goes on from it.
  package mutating func instant(showing clock: Int64, after previous: Timestamp? = nil) -> Timestamp {
    let (before, after) = offsets(around: clock)
    let first = Timestamp(microseconds: clock - before)
    let second = Timestamp(microseconds: clock - after)
    guard before != after, offset(at: second) == after else { return first }
    guard offset(at: first) == before else { return second }
    // Threads' lines can be a moment out of order.
    guard let previous, previous - first > Microseconds.minute, previous - second <= Microseconds.minute else {
      return first
    }
    return second
  }

  package mutating func day(of time: Timestamp) -> Day {
    Day(containing: time.microseconds + offset(at: time))
  }

  package mutating func text(of time: Timestamp) -> String {
    time.text(offset: offset(at: time))
  }

  /// The offsets a day before and a day after a wall clock, which differ only near a change of the clocks.
  private mutating func offsets(around clock: Int64) -> (before: Int64, after: Int64) {
    let day = Day(containing: clock)
    if let lastOffsets, lastOffsets.day == day { return (lastOffsets.before, lastOffsets.after) }
    let before = offset(at: Timestamp(microseconds: day.start - Microseconds.day))
    let after = offset(at: Timestamp(microseconds: day.start + 2 * Microseconds.day))
    lastOffsets = (day, before, after)
    return (before, after)
  }
}
