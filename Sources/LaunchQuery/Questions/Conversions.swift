import LaunchModel
import LaunchStore
import LaunchText

/// Finds the launches that converted: those followed soon enough by a track event, such as a purchase.
package struct Conversions: Sendable {
  package struct Goal: Sendable {
    package let name: String
    package let minutes: Double

    package init(_ name: String, withinMinutes minutes: Double) {
      self.name = name
      self.minutes = minutes
    }
  }

  package struct Count: Sendable {
    package let converted: Int
    /// The launches that came to the screen.
    package let seen: Int

    package var rate: Double? { seen > 0 ? Double(converted) / Double(seen) : nil }
  }

  package let goal: Goal
  /// A sentence, if no event has the goal's name.
  package let complaint: String?
  private var credited: Set<EventKey> = []

  init(of goal: Goal, since start: Int64, in snapshot: Snapshot) throws {
    let names = try snapshot.trackNames()
    self.goal = goal
    complaint =
      names.contains(goal.name)
      ? nil
      : "No track event is called \(goal.name.quoted).\(goal.name.suggestion(among: names)) See launchdb tracking."
    let window = Int64(min(goal.minutes, 1e7) * Double(Microseconds.minute))
    try snapshot.forEachTrack(named: goal.name, since: start, lookingBack: window) { launches in
      let seen = launches.filter { $0.kind.outcome == .foreground }
      if let first = seen.first(where: { !Self.continuesVisit($0.kind) }) ?? seen.last { credited.insert(first.key) }
    }
  }

  func credits(_ launch: EventKey) -> Bool { credited.contains(launch) }

  /// A trip to the bank's app and back is part of the visit that it interrupted.
  private static func continuesVisit(_ kind: Launch.Kind) -> Bool {
    kind.route == .inAppLink || (kind.startState == .backgrounded && (kind.route == .direct || kind.route == .unknown))
  }
}
