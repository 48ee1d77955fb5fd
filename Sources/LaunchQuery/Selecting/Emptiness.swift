import LaunchModel
import LaunchStore

/// Why a question about launches has no answer.
package enum Emptiness: Sendable {
  case noEvents(rejects: Int)
  case noLaunches(events: Int)
  case filteredOut(launches: Int, times: ClosedRange<Timestamp>)

  package init(of snapshot: Snapshot) throws {
    if let times = try snapshot.launchTimes() {
      self = .filteredOut(launches: snapshot.totals.launches, times: times)
    } else {
      let totals = snapshot.totals
      self = totals.events == 0 ? .noEvents(rejects: totals.rejects) : .noLaunches(events: totals.events)
    }
  }
}
