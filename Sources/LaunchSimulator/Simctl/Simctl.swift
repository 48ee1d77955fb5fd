import Foundation
import LaunchHost
import LaunchModel
import LaunchSystem
import LaunchText

/// Runs `xcrun simctl`, and puts its failures into a user's terms.
package final class Simctl {
  struct Reply {
    let code: Int32
    let output: String
    let errors: String

    /// Exit codes aren't documented, so errors are told apart by their text. A code is matched with its bracket, as in
    /// `code=4)`.
    func says(anyOf texts: [String]) -> Bool { texts.contains { errors.contains($0) || output.contains($0) } }
  }

  /// `simctl` fails now and then for no lasting reason.
  private static let attempts = 4
  private static let attemptsInTime = 3
  private static let lacksXcode = ["unable to find utility", "xcode-select", "active developer path"]
  private static let isShutDown = "code=405)"

  /// Whether commands run on after Ctrl-C, to put things back.
  var isTidying = false
  /// Is called again and again while a command runs.
  var whileWaiting: (() throws -> Void)?
  let stop: StopRequest
  /// How long a command, or a launch, may take.
  let seconds: Double
  let group: ProcessGroup

  package init(timeout seconds: Double, stop: StopRequest) throws {
    self.seconds = seconds
    self.stop = stop
    group = try ProcessGroup()
  }

  /// One that doesn't end in time is tried again, with twice as long, since a busy machine can hold up any one call.
  func ask(_ arguments: [String], seconds: Double? = nil, environment: [String: String] = [:]) throws -> Reply {
    var limit = seconds ?? self.seconds
    for _ in 1..<(isTidying ? 1 : Self.attemptsInTime) {
      if let reply = try replyInTime(of: start(arguments, environment: environment), within: limit) { return reply }
      limit *= 2
    }
    return try reply(of: start(arguments, environment: environment), named: Self.shown(arguments), within: limit)
  }

  /// Daemons starve the CPU for a minute or so after a boot. This waits until a trivial command has been quick three
  /// times in a row, or for three timeouts, since some simulators never settle.
  func waitUntilSettled(_ udid: String) throws {
    let deadline = steadySeconds() + 3 * seconds
    var quickReplies = 0
    while quickReplies < 3, steadySeconds() < deadline {
      let probe = try start(["spawn", udid, "launchctl", "getenv", "HOME"])
      quickReplies = try replyInTime(of: probe, within: 1) == nil ? 0 : quickReplies + 1
      try rest(0.5)
    }
  }

  func reply(of child: ChildProcess, named name: String, within limit: Double) throws -> Reply {
    guard let reply = try replyInTime(of: child, within: limit) else {
      throw Failure(
        .unavailable,
        "\(name) didn't end within \(limit.json) s, and was stopped. Restart the simulator, or raise --timeout.")
    }
    return reply
  }

  private func replyInTime(of child: ChildProcess, within limit: Double) throws -> Reply? {
    defer { child.stop() }
    var output = [UInt8]()
    var errors = [UInt8]()
    let deadline = steadySeconds() + limit
    while true {
      // What it leaves running may hold its pipes open, so their end can't be waited for.
      let code = child.exitCode
      output += try child.output.readToEnd()
      errors += try child.errors.readToEnd()
      if let code {
        return Reply(code: code, output: output.withBytes(\.trimmed.string), errors: errors.withBytes(\.trimmed.string))
      }
      guard steadySeconds() < deadline else { return nil }
      try pause()
    }
  }

  private func rest(_ seconds: Double) throws {
    let deadline = steadySeconds() + seconds
    while steadySeconds() < deadline { try pause() }
  }

  private func pause() throws {
    if try Poll.wait(for: isTidying ? [] : [stop.interest], seconds: 0.005).contains(true) { throw CancellationError() }
    if !isTidying { try whileWaiting?() }
  }

  /// For a command that changes something. It is tried again, and then fails, unless it exits 0 or says something that
  /// is `expected`.
  func run(_ command: SimctlCommand) throws -> Reply {
    var attempt = 1
    while true {
      let reply = try ask(command.arguments, seconds: seconds * command.patience, environment: command.environment)
      if reply.code == 0 || reply.says(anyOf: command.expected) { return reply }
      guard attempt < Self.attempts, !reply.says(anyOf: Self.lacksXcode + [Self.isShutDown]) else {
        throw failure(of: command.arguments, reply)
      }
      attempt += 1
      try rest(1)
    }
  }

  func start(_ arguments: [String], environment more: [String: String] = [:]) throws -> ChildProcess {
    var environment = ProcessInfo.processInfo.environment.merging(more) { $1 }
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
    let advice =
      if reply.says(anyOf: Self.lacksXcode) {
        "Install Xcode, and choose it with sudo xcode-select --switch /Applications/Xcode.app."
      } else if reply.says(anyOf: [Self.isShutDown]) {
        "The simulator was shut down. Boot it, and run this again."
      } else if reply.says(anyOf: ["FBSOpenApplicationServiceErrorDomain, code=4)"]) {
        "The app can't be started. Is it installed?"
      } else { advice }
    let said = (reply.errors.isEmpty ? reply.output : reply.errors).prefix(600).split(whereSeparator: \.isNewline)
    let message = Secrets().redact(text: said.joined(separator: " "))
    return Failure(
      .unavailable, "\(advice.map { $0 + " " } ?? "")\(Self.shown(arguments)) exited \(reply.code): \(message)")
  }

  /// As it could be pasted into a shell.
  static func commandLine(_ arguments: [String]) -> String { (["xcrun", "simctl"] + arguments).commandLine }

  private static func shown(_ arguments: [String]) -> String { commandLine(arguments.map(Secrets().redact(url:))) }
}

/// A call of `simctl` that changes something.
package struct SimctlCommand {
  let arguments: [String]
  var environment: [String: String] = [:]
  /// Errors that are an answer, and no failure.
  var expected: [String] = []
  /// How many times longer than usual it may take.
  var patience = 1.0

  init(_ arguments: [String], expecting expected: [String] = [], patience: Double = 1) {
    self.arguments = arguments
    self.expected = expected
    self.patience = patience
  }
}
