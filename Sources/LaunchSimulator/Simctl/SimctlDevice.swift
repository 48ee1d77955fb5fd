import LaunchModel
import LaunchText

/// A device that is controlled by `simctl` commands. A conforming type either runs them or prints them.
package protocol SimctlDevice: Device {
  var simulator: Simulator { get }
  /// Returns the text of the error, if it was an expected one.
  @discardableResult func run(_ command: SimctlCommand) throws -> String
  /// What a command that changes nothing prints, or nil if it fails.
  func answer(to arguments: [String]) throws -> String?
  /// Returns once a simulator that has just booted is no longer busy with that.
  func waitUntilSettled() throws
  /// The commands that put the simulator's settings back.
  var undoing: [SimctlCommand] { get set }
}

extension SimctlDevice {
  private var udid: String { simulator.udid }
  package var labels: Labels { simulator.labels }

  /// With `untilRestored`, one that was shut down is shut down again.
  package func bootIfNeeded(untilRestored: Bool) throws {
    guard !simulator.isBooted else { return }
    // A first boot migrates data, which has taken 14 minutes on hosted Macs.
    try run(
      SimctlCommand(["boot", udid], expecting: ["current state: Booted", "current state: Booting"], patience: 30))
    if untilRestored { undoing.append(SimctlCommand(["shutdown", udid])) }
    try run(SimctlCommand(["bootstatus", udid, "-b"], patience: 30))
    try waitUntilSettled()
  }

  package func install(_ app: AppBundle) throws { try run(SimctlCommand(["install", udid, app.path], patience: 10)) }
  package func uninstall(_ bundleID: String) throws {
    try run(SimctlCommand(["uninstall", udid, bundleID], patience: 4))
  }

  package func uninstallAtRestore(_ bundleID: String) { undoing.append(SimctlCommand(["uninstall", udid, bundleID])) }

  package func prepareForLinks(to bundleID: String, schemes: [String], environment: [String: String]) throws {
    for scheme in schemes {
      func defaults(_ verb: String) -> [String] {
        [
          "spawn", udid, "defaults", verb, "com.apple.launchservices.schemeapproval",
          "com.apple.CoreSimulator.CoreSimulatorBridge-->\(scheme)",
        ]
      }
      let earlier = try answer(to: defaults("read"))
      undoing.append(SimctlCommand(earlier.map { defaults("write") + ["-string", $0] } ?? defaults("delete")))
      try run(SimctlCommand(defaults("write") + ["-string", bundleID]))
    }
    for (name, value) in environment.sorted(by: <) {
      let launchctl = ["spawn", udid, "launchctl"]
      let earlier = try answer(to: launchctl + ["getenv", name])
      undoing.append(SimctlCommand(launchctl + (earlier.map { ["setenv", name, $0] } ?? ["unsetenv", name])))
      try run(SimctlCommand(launchctl + ["setenv", name, value]))
    }
  }

  package func launch(_ bundleID: String, arguments: [String], environment: [String: String]) throws {
    var command = SimctlCommand(["launch", udid, bundleID] + arguments)
    for (name, value) in environment { command.environment["SIMCTL_CHILD_" + name] = value }
    try run(command)
  }

  package func terminate(_ bundleID: String) throws {
    try run(
      SimctlCommand(["terminate", udid, bundleID], expecting: ["found nothing to terminate", "not currently running"]))
  }

  package func open(_ url: String) throws -> Bool {
    let noHandler = ["NSOSStatusErrorDomain, code=-10814)", "LSApplicationWorkspaceErrorDomain, code=115)"]
    // After a timeout the link can still arrive, so the log is left to tell.
    let error = try run(SimctlCommand(["openurl", udid, url], expecting: noHandler + ["NSPOSIXErrorDomain, code=60)"]))
    return !noHandler.contains { error.contains($0) }
  }

  package func cover(while waiting: () throws -> Void) throws {
    let hasSettings = Version.major(of: simulator.osVersion) ?? 16 >= 16
    try launch(hasSettings ? "com.apple.Preferences" : "com.apple.springboard", arguments: [], environment: [:])
    try waiting()
    if hasSettings { try terminate("com.apple.Preferences") }
  }
}
