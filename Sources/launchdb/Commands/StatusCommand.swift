import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchText

extension Flag {
  fileprivate static let verify = Flag(
    name: "verify", help: "Check the file, the counts, and every launch against its events.")
}

extension Command {
  static let status = Command(
    name: "status", summary: "Show the database's counts, dates, size and schema version.",
    discussion: "With --verify it reads everything, and exits 74 if anything is wrong.",
    flags: [.db, .verify, .format], examples: ["launchdb status --verify"]
  ) { arguments in
    let status = try arguments.present { try Status(of: $0, verifying: arguments.has(.verify)) }
    guard status.faults?.isEmpty == false else { return .success }
    throw Failure(.storage, "\(status.path) is corrupt. Restore a backup, or ingest the logs into a new database.")
  }
}
