import LaunchModel
import LaunchStore
import LaunchText

/// One launch, with the events that it was derived from and those that the app tracked during it.
package struct Timeline: Sendable {
  package let launch: Launch
  package let process: String?
  package let events: [Event]
  /// The event whose evidence decided the route, if any did.
  package let decidedBy: EventKey?
  package let isRouteFromRule: Bool

  /// `id` may be cut short anywhere after its dash, as long as only one launch has it.
  package init(id: String, in snapshot: Snapshot) throws {
    let id = id.lowercased()
    var matches: [Launch] = []
    if let time = Int64(id.prefix { $0 != "-" }, radix: 16), Timestamp.validRange.contains(time) {
      matches = try snapshot.launches(in: time..<time + 1).filter { $0.key.description.hasPrefix(id) }
    }
    guard let launch = matches.first else {
      throw Failure(.missing, "no launch has the id \(id.quoted). Take one from launchdb list.")
    }
    guard matches.count == 1 else {
      throw Failure(.usage, "several launches begin with \(id). Take the whole id from launchdb list --format csv.")
    }
    self.launch = launch
    (events, decidedBy, process) = try snapshot.events(of: launch.key)
    isRouteFromRule = events.contains { [decidedBy] event in
      event.key == decidedBy
        && snapshot.totals.rules.apply(to: nil, url: event.url, activityType: event.attributes.activityType)
          == launch.kind.route
    }
  }
}
