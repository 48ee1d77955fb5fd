import LaunchIngest
import LaunchModel
import LaunchText

extension Command {
  /// Says what became of the input, and returns the exit code for that.
  static func conclude(
    _ summary: Summary, notes: [String]? = nil, failures: [Failure], _ arguments: Arguments
  ) throws -> ExitCode {
    let hasFailed = failures.contains { $0.kind == .storage }
    Terminal.say([summary.headline] + (notes ?? (hasFailed ? [] : summary.notes)))
    let code = max(Terminal.report(failures), summary.reading.rejected > 0 ? .badInput : .success)
    if arguments.has(.json) { try Terminal.writeUnlessUnread(summary.json + "\n") }
    return code
  }
}
