import Foundation
import LaunchFormats
import LaunchModel
import LaunchSQLite
import LaunchText

/// The database's running counts, and the settings that its launches were derived with.
package struct DatabaseTotals: Sendable {
  package let events: Int
  package let launches: Int
  package let rejects: Int
  /// MetricKit's.
  package let payloads: Int
  /// Two snapshots with the same count hold the same data.
  package let commits: Int64
  package let deriverVersion: Int64
  package let rules: RouteRules
  /// Whether it may hold events that formats 1 and 2 stored. See `Legacy`.
  let hasLegacyEvents: Bool

  init(reading connection: Connection, of file: DatabaseFile) throws {
    let sql = "SELECT events, launches, rejects, commits, deriver_version, rules FROM ledger"
    guard
      let row = try connection.first(
        sql, read: { ($0.integer(), $0.integer(), $0.integer(), $0.integer(), $0.integer(), $0.text() ?? "") })
    else { throw file.corrupt("its counts are missing") }
    events = Int(row.0)
    launches = Int(row.1)
    rejects = Int(row.2)
    commits = row.3
    deriverVersion = row.4
    payloads = Int(try connection.integer("SELECT histograms FROM ledger") ?? 0)
    hasLegacyEvents = try connection.integer("SELECT has_legacy_events FROM ledger") == 1
    guard deriverVersion <= Deriver.version else { throw file.tooNew("launch rules \(deriverVersion)") }
    rules = try Configuration.decode(RouteRules.self, from: Data(row.5.utf8), file: file.name)
  }
}
