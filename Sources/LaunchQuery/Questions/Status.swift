import LaunchModel
import LaunchStore

/// What a database holds.
package struct Status: Sendable {
  package let path: String
  package let bytes: Int64
  package let schemaVersion: Int
  package let launchTimes: ClosedRange<Timestamp>?
  package let events: Int
  package let launches: Int
  package let rejects: Int
  package let payloads: Int
  package let rules: Int
  /// Nil unless it was verified.
  package let faults: [String]?

  package init(of snapshot: Snapshot, verifying: Bool) throws {
    let totals = snapshot.totals
    path = snapshot.file.name
    bytes = try snapshot.size()
    schemaVersion = snapshot.schemaVersion
    launchTimes = try snapshot.launchTimes()
    events = totals.events
    launches = totals.launches
    rejects = totals.rejects
    rules = totals.rules.count
    payloads = totals.payloads
    faults = verifying ? try snapshot.verify() : nil
  }
}
