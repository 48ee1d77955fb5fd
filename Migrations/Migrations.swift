/// The schema, as the SQL files of this folder. A released file is never edited: add the next one, here and in
/// `Package.swift`.
package enum Migrations {
  /// A database whose `user_version` is N has had the first N applied.
  package static let scripts: [String] = [
    PackageResources._001_events_and_launches_sql,
    PackageResources._002_system_lines_phases_and_histograms_sql,
    PackageResources._003_stored_phases_and_joined_processes_sql,
    PackageResources._004_append_only_events_sql,
  ].map { String(decoding: $0, as: UTF8.self) }
}
