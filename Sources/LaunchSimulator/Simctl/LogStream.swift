import LaunchHost
import LaunchModel
import LaunchSystem

/// The bytes of a simulator's `log stream`.
final class LogStream {
  private static let usageError: Int32 = 64

  private let simctl: Simctl
  private var arguments: [String]
  private var child: ChildProcess
  private let copy: Descriptor?
  private var complaints: [UInt8] = []
  private var buffer = [UInt8](repeating: 0, count: 1 << 16)
  /// `log stream` begins by repeating its predicate.
  private(set) var hasSpoken = false

  init(of builds: [AppBundle], on simulator: Simulator, savingTo copy: Descriptor?) throws {
    simctl = simulator.simctl
    self.copy = copy
    // The simulator starts `log`, so it is no child of ours. The mark is how it is found and ended.
    arguments = simulator.logArguments(for: builds, marked: simctl.group.mark)
    child = try simctl.start(arguments)
  }

  deinit {
    child.stop()
  }

  /// What has arrived after at most `seconds`, which may be nothing.
  func read(waiting seconds: Double) throws -> ArraySlice<UInt8> {
    let code = child.exitCode
    try Poll.wait(for: [.init(child.output, read: true), simctl.stop.interest], seconds: seconds)
    let count = try child.output.read(into: &buffer)
    complaints = Array((complaints + (try child.errors.readToEnd())).suffix(2000))
    hasSpoken = hasSpoken || count ?? 0 > 0 || complaints.withBytes { $0.contains("Filtering the log") }
    if let count, count > 0 { return try saved(buffer.prefix(count)) }
    // At the end of its output it is about to exit, and until then there is nothing to wait on.
    if count == 0, code == nil { try Poll.wait(for: [], seconds: seconds) }
    guard let code, !simctl.stop.hasArrived else { return [] }
    if arguments.last == "--signpost", code == Self.usageError || complaints.withBytes({ $0.contains("--signpost") }) {
      // An older runtime's `log` may not know the flag. It has other lines to time a start by.
      arguments.removeLast()
      complaints = []
      hasSpoken = false
      child.stop()
      child = try simctl.start(arguments)
      return []
    }
    throw simctl.failure(
      of: Array(arguments.prefix(4)),
      Simctl.Reply(code: code, output: "", errors: complaints.withBytes(\.trimmed.string)),
      advice: "The log stream ended. Was the simulator shut down? What was measured is stored.")
  }

  /// Ends the stream, and returns what it had still written.
  func stop() throws -> ArraySlice<UInt8> {
    child.stop()
    return try saved(buffer.prefix(child.output.read(into: &buffer) ?? 0))
  }

  private func saved(_ bytes: ArraySlice<UInt8>) throws -> ArraySlice<UInt8> {
    try copy?.write(bytes)
    return bytes
  }
}
