import Foundation
import LaunchHost
import LaunchModel
import LaunchOutput
import LaunchSystem
import LaunchText

/// Results go to stdout, and everything else to stderr.
enum Terminal {
  static func write(_ text: String) throws {
    try Descriptor.standardOutput.write(text)
  }

  /// Returns false if the reader has gone. A failed check must fail through `head` too, so that isn't an error.
  @discardableResult
  static func writeUnlessUnread(_ text: String) throws -> Bool {
    do {
      try write(text)
      return true
    } catch let error as SystemError where error.isBrokenPipe {
      return false
    }
  }

  /// There is nowhere to report a failure to write to stderr.
  static func say(_ lines: [String]) {
    try? Descriptor.standardError.write(lines.map { $0.forTerminal + "\n" }.joined())
  }

  /// Returns the highest exit code among the failures.
  static func report(_ failures: [Failure]) -> ExitCode {
    say(failures.map { "launchdb: \($0)" })
    return failures.map(ExitCode.init).max() ?? .success
  }

  static func present(_ result: some Presentable, as format: Format) throws {
    let text = result.text(as: format, bold: isStyled(.standardOutput))
    guard try writeUnlessUnread(text), format != .markdown || !type(of: result).hasNotesInMarkdown else { return }
    let needsGap = format == .table && !text.isEmpty && !result.notes.isEmpty
    let headline = format == .json || format == .csv ? result.headline : nil
    say((needsGap ? [""] : []) + [headline].compactMap { $0 } + result.notes)
  }

  /// With no format, as JUnit XML.
  static func present(gate: some Gate, as format: Format?) throws {
    if let format { return try present(gate, as: format) }
    if try writeUnlessUnread(gate.junit) { say([gate.headline].compactMap { $0 } + gate.notes) }
  }

  static func isStyled(_ descriptor: Descriptor) -> Bool {
    let environment = ProcessInfo.processInfo.environment
    return descriptor.isTerminal && environment["TERM"] != "dumb" && environment["NO_COLOR", default: ""].isEmpty
  }
}
