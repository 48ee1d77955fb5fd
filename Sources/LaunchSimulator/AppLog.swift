import LaunchIngest
import LaunchModel
import LaunchSystem

/// The simulator's log of one app, on its way into an ingest.
package final class AppLog {
  let ingest: LiveIngest
  /// Is called about twenty times a second while anything is waited for.
  package var onTick: (() -> Void)?
  /// Those since `forgetEvents`, for a driver to see how far a launch has come.
  private(set) var events: [Event]?
  private(set) var lastEventSeconds = 0.0

  private let simctl: Simctl
  private let arguments: [String]
  private let stream: ChildProcess
  private var complaints: [UInt8] = []
  private var hasSpoken = false
  private var buffer = [UInt8](repeating: 0, count: 1 << 16)

  package init(of app: InstalledApp, into ingest: LiveIngest) throws {
    self.ingest = ingest
    simctl = app.simulator.simctl
    arguments = app.logCommand
    stream = try simctl.start(arguments)
    simctl.whileWaiting = { [weak self] in try self?.read(waiting: 0) }
  }

  /// `log stream` begins by repeating its predicate. Returns false if it has said nothing in time.
  package func waitUntilFlowing() throws -> Bool {
    try wait(upTo: simctl.seconds) { hasSpoken }
  }

  /// Reads until `isDone`. Returns false if the time ran out, and throws `CancellationError` at Ctrl-C.
  @discardableResult
  package func wait(upTo seconds: Double, until isDone: () -> Bool) throws -> Bool {
    let deadline = steadySeconds() + seconds
    while !isDone() {
      if simctl.stop.hasArrived { throw CancellationError() }
      guard steadySeconds() < deadline else { return false }
      try read(waiting: 0.025)
    }
    return true
  }

  func forgetEvents() {
    events = []
  }

  /// Stops the stream, and stores what it had written.
  package func finish() throws {
    stream.stop()
    _ = try ingest.take(stream.output.readToEnd()[...])
    try ingest.finish()
  }

  private func read(waiting seconds: Double) throws {
    let code = stream.exitCode
    try Poll.wait(for: [.init(stream.output, read: true), simctl.stop.interest], seconds: seconds)
    let count = try stream.output.read(into: &buffer)
    complaints = Array((complaints + (try stream.errors.readToEnd())).suffix(2000))
    hasSpoken = hasSpoken || count ?? 0 > 0 || complaints.withBytes { $0.contains("Filtering the log") }
    let found = try ingest.take(buffer.prefix(count ?? 0))
    events? += found
    if !found.isEmpty { lastEventSeconds = steadySeconds() }
    onTick?()
    guard count ?? 0 == 0 else { return }
    // At the end of its output it is about to exit, and until then there is nothing to wait on.
    if count == 0, code == nil { try Poll.wait(for: [], seconds: seconds) }
    guard let code, !simctl.stop.hasArrived else { return }
    throw simctl.failure(
      of: Array(arguments.prefix(4)),
      Simctl.Reply(code: code, output: "", errors: complaints.withBytes(\.trimmed.string)),
      advice: "The log stream ended. Was the simulator shut down? What was measured is stored.")
  }
}
