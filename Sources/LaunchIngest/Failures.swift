import LaunchModel
import LaunchSystem
import LaunchText

extension Failure {
  /// Any error, sorted by what the user can do about it.
  package init(_ error: any Error) {
    switch error {
    case let failure as Failure: self = failure
    case let error as SystemError: self.init(error.isMissingFile ? .missing : .storage, "\(error).")
    default: self.init(.storage, "\(error)")
    }
  }

  /// A failure to store, with what was stored before it.
  init(_ error: any Error, afterStoring summary: Summary) {
    self.init(
      .storage,
      "\(Failure(error)) Stored so far: \(summary.stored.events.counting("new event")) from the first "
        + "\(summary.reading.lines.counting("line")). Repeating the command stores the rest.")
  }
}
