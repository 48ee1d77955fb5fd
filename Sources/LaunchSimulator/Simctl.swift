import Foundation
import LaunchModel
import LaunchSystem

/// Runs `xcrun simctl`, and puts its failures into a user's terms.
package final class Simctl {
  struct Reply {
    let code: Int32
    let output: String
    let errors: String

    /// Exit codes aren't documented, so errors are told apart by their text.
    func says(_ texts: String...) -> Bool { texts.contains { errors.contains($0) || output.contains($0) } }
  }

  /// If set, it is given each command that would change something, in place of running it.
  package var dryRun: ((String) -> Void)?
  /// Is called again and again while a command runs.
  var whileWaiting: (() throws -> Void)?
  let stop: StopRequest
  /// How long a command, or a launch, may take.
  let seconds: Double
  private let group: ProcessGroup

  package init(timeout seconds: Double, stop: StopRequest) throws {
    self.seconds = seconds
    self.stop = stop
    group = try ProcessGroup()
  }

  /// For a command that changes nothing.
  func ask(_ arguments: [String], seconds: Double? = nil) throws -> Reply {
    let (child, limit) = (try start(arguments), seconds ?? self.seconds)
    defer { child.stop() }
    var (output, errors) = ([UInt8](), [UInt8]())
    let deadline = steadySeconds() + limit
    while true {
      // What it leaves running may hold its pipes open, so their end can't be waited for.
      let code = child.exitCode
      output += try child.output.readToEnd()
      errors += try child.errors.readToEnd()
      if let code {
        return Reply(code: code, output: output.withBytes(\.trimmed.string), errors: errors.withBytes(\.trimmed.string))
      }
      guard steadySeconds() < deadline else {
        throw Failure(
          .unavailable,
          "\(Self.shown(arguments)) didn't end within \(limit.json) s, and was stopped. Restart the simulator, or raise --timeout."
        )
      }
      if try Poll.wait(for: [stop.interest], seconds: 0.005)[0] { throw CancellationError() }
      try whileWaiting?()
    }
  }

  /// For a command that changes something. It fails unless it exits 0 or says one of `harmless`.
  func run(
    _ arguments: [String], seconds: Double? = nil, harmless: [String] = [], advice: (Reply) -> String? = { _ in nil }
  ) throws {
    if let dryRun { return dryRun(Self.commandLine(arguments)) }
    let reply = try ask(arguments, seconds: seconds)
    guard reply.code == 0 || harmless.contains(where: { reply.says($0) }) else {
      throw failure(of: arguments, reply, advice: advice(reply))
    }
  }

  func start(_ arguments: [String]) throws -> ChildProcess {
    var environment = ProcessInfo.processInfo.environment
    // LaunchDBKit then writes to the system log, where its events join the system's lines about the same process.
    environment["SIMCTL_CHILD_LAUNCHDB_SOCKET"] = nil
    do {
      return try group.run(["xcrun", "simctl"] + arguments, environment: environment)
    } catch let error as SystemError {
      throw Failure(
        .unavailable,
        "\(error). This command needs a Mac with Xcode. Logs that you have can be read with launchdb ingest.")
    }
  }

  func failure(of arguments: [String], _ reply: Reply, advice: String? = nil) -> Failure {
    let noXcode = "Install Xcode, and choose it with sudo xcode-select --switch /Applications/Xcode.app."
    let advice = reply.says("unable to find utility", "xcode-select", "active developer path") ? noXcode : advice
    let said = (reply.errors.isEmpty ? reply.output : reply.errors).prefix(600).split(whereSeparator: \.isNewline)
    let message = Secrets().redact(text: said.joined(separator: " "))
    return Failure(
      .unavailable, "\(advice.map { $0 + " " } ?? "")\(Self.shown(arguments)) exited \(reply.code): \(message)")
  }

  /// As it could be pasted into a shell.
  static func commandLine(_ arguments: [String]) -> String { (["xcrun", "simctl"] + arguments).commandLine }

  private static func shown(_ arguments: [String]) -> String { commandLine(arguments.map(Secrets().redact(url:))) }
}
