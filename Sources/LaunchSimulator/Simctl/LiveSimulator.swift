import Foundation
import LaunchIngest
import LaunchModel
import LaunchSystem
import LaunchText

/// The simulator itself.
package final class LiveSimulator: SimctlDevice {
  package let simulator: Simulator
  package var undoing: [SimctlCommand] = []
  package var log = DeviceLog()
  /// Is called about forty times a second while anything is waited for.
  package var onTick: (() -> Void)?

  private let options: InputOptions
  private let savedLog: Descriptor?
  private var stream: LogStream?
  private var take: (ArraySlice<UInt8>) throws -> Void = { _ in }
  private var simctl: Simctl { simulator.simctl }

  package init(_ simulator: Simulator, options: InputOptions, savingLogTo savedLog: Descriptor?) {
    self.simulator = simulator
    self.options = options
    self.savedLog = savedLog
  }

  package var now: Double { steadySeconds() }

  @discardableResult package func run(_ command: SimctlCommand) throws -> String {
    let reply = try simctl.run(command)
    return reply.code == 0 ? "" : reply.errors + reply.output
  }

  package func answer(to arguments: [String]) throws -> String? {
    let reply = try simctl.ask(arguments)
    return reply.code == 0 && !reply.output.isEmpty ? reply.output : nil
  }

  package func waitUntilSettled() throws { try simctl.waitUntilSettled(simulator.udid) }

  package func installedApp(_ bundleID: String) throws -> AppBundle? { try simulator.installedApp(bundleID) }

  package func setUp(_ bundleID: String, with command: String) throws {
    let environment = ProcessInfo.processInfo.environment.merging([
      "LAUNCHDB_UDID": simulator.udid, "LAUNCHDB_APP": bundleID,
    ]) { $1 }
    let child = try simctl.group.run(["/bin/sh", "-c", command], environment: environment)
    let reply = try simctl.reply(of: child, named: "--setup", within: 20 * simctl.seconds)
    guard reply.code == 0 else {
      let said = options.secrets.redact(text: reply.errors.isEmpty ? reply.output : reply.errors).suffix(600)
      throw Failure(
        .unavailable, "--setup exited \(reply.code): \(said.split(whereSeparator: \.isNewline).joined(separator: " "))")
    }
  }

  package func restore() {
    simctl.isTidying = true
    _ = try? stopLog()
    for command in undoing.reversed() { _ = try? simctl.ask(command.arguments) }
    undoing = []
  }

  // MARK: The log

  package func startLog(of builds: [AppBundle]) throws {
    let reader = StreamReader(options: options(for: builds[0], hasVersion: false))
    reader.input.onLink = { [unowned self] _, app in log.linkTaker = app }
    try startLog(of: builds) { [unowned self] bytes in
      let batch = reader.take(bytes)
      log.add(batch)
    }
  }

  /// Hands the bytes to `take` as they come, and nothing now and then.
  package func startLog(of builds: [AppBundle], take: @escaping (ArraySlice<UInt8>) throws -> Void) throws {
    let stream = try LogStream(of: builds, on: simulator, savingTo: savedLog)
    self.stream = stream
    self.take = take
    simctl.whileWaiting = { [weak self] in try self?.waitForLog(seconds: 0) }
    let deadline = now + simctl.seconds
    while !stream.hasSpoken, now < deadline { try waitForLog(seconds: 1) }
  }

  package func waitForLog(seconds: Double) throws {
    if simctl.stop.hasArrived { throw CancellationError() }
    try take(stream?.read(waiting: min(seconds, 0.025)) ?? [])
    onTick?()
  }

  package func stopLog() throws {
    if let rest = try stream.take()?.stop() { try take(rest) }
  }

  /// How to read the app's log, with all that the simulator and the app show.
  package func options(for app: AppBundle, hasVersion: Bool) -> InputOptions {
    var options = options
    options.source = "simulator"
    options.onlyApp = app.bundleID
    options.labels.app = app.bundleID
    options.labels.appVersion = hasVersion ? app.version : nil
    for label in [Label.os, .osVersion, .device] { options.labels[label] = labels[label] }
    return options
  }
}
