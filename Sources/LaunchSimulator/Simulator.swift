import LaunchModel

/// One simulated device, and what `simctl` can do with it.
package struct Simulator {
  package let name: String
  let udid: String
  let os: String
  let osVersion: String
  let isBooted: Bool
  let simctl: Simctl

  private var summary: String { "\(name) (\(os) \(osVersion), \(udid))" }

  /// Finds the simulator with that name or UDID, or with none the one that is booted.
  package init(named wanted: String?, using simctl: Simctl) throws {
    let all = try Self.all(using: simctl)
    let named = all.filter {
      $0.name.lowercased() == wanted?.lowercased() || $0.udid.lowercased() == wanted?.lowercased()
    }
    let isAnyBooted = wanted == nil || wanted == "booted"
    let booted = (isAnyBooted ? all : named).filter(\.isBooted)
    // One name is often on several runtimes, and then the one that is up is meant.
    let candidates = booted.isEmpty ? named : booted
    guard candidates.count == 1 else {
      guard !all.isEmpty else {
        throw Failure(.unavailable, "there is no simulator. Add one in Xcode, under Devices and Simulators.")
      }
      let problem =
        isAnyBooted
        ? (booted.isEmpty ? "no simulator is booted" : "several simulators are booted")
        : "\(named.isEmpty ? "no simulator is" : "several simulators are") called \(wanted?.quoted ?? "")"
      let choices = (candidates.isEmpty ? all : candidates).map(\.summary).joined(separator: "; ")
      throw Failure(.usage, "\(problem). Give --simulator the name or UDID of one of these: \(choices).")
    }
    self = candidates[0]
  }

  private init?(_ device: JSONValue, runtime: String, simctl: Simctl) {
    guard let udid = device["udid"]?.text, device["isAvailable"]?.text != "false" else { return nil }
    // `com.apple.CoreSimulator.SimRuntime.iOS-18-4`, or in old Xcodes `iOS 12.1`.
    let parts = runtime.withBytes { ($0.after("SimRuntime.") ?? $0).string }.split { $0 == "-" || $0 == " " }
    guard parts.count > 1, parts[0] == "iOS" || parts[0] == "iPadOS" else { return nil }
    self.udid = udid
    self.simctl = simctl
    name = device["name"]?.text ?? udid
    os = String(parts[0])
    osVersion = parts.dropFirst().joined(separator: ".").withBytes(Version.normalized)
    isBooted = device["state"]?.text == "Booted"
  }

  private static func all(using simctl: Simctl) throws -> [Simulator] {
    let arguments = ["list", "devices", "-j"]
    let reply = try simctl.ask(arguments)
    let found = reply.output.withBytes { text in
      (try? JSONScanner.parse(text))?["devices"]?.members.flatMap { runtime, devices in
        devices.elements.compactMap { Simulator($0, runtime: runtime.text, simctl: simctl) }
      }
    }
    guard reply.code == 0, let found else {
      throw simctl.failure(of: arguments, reply, advice: "Can't list the simulators.")
    }
    return found
  }

  package func bootIfNeeded(saying say: (String) -> Void) throws {
    guard !isBooted else { return }
    if simctl.dryRun == nil { say("Booting \(name).") }
    // A first boot migrates data, which takes minutes.
    let seconds = 10 * simctl.seconds
    try simctl.run(["boot", udid], seconds: seconds, harmless: ["current state: Booted", "current state: Booting"])
    try simctl.run(["bootstatus", udid, "-b"], seconds: seconds)
  }

  func launch(_ bundleID: String) throws {
    try simctl.run(["launch", udid, bundleID]) {
      $0.says("code=4") ? "\(bundleID) can't be started. Is it installed on \(name)?" : nil
    }
  }

  func terminate(_ bundleID: String) throws {
    try simctl.run(["terminate", udid, bundleID], harmless: ["found nothing to terminate", "not currently running"])
  }

  /// After a timeout the link can still arrive, so the log is left to tell.
  func open(_ url: String) throws {
    try simctl.run(["openurl", udid, url], harmless: ["NSPOSIXErrorDomain, code=60"]) {
      $0.says("code=115") ? "No app on \(name) handles \(url.quoted). Check the app's URL types." : nil
    }
  }

  /// Without this, a custom scheme waits behind an "Open in...?" prompt.
  func approve(scheme: String, for bundleID: String) throws {
    try simctl.run([
      "spawn", udid, "defaults", "write", "com.apple.launchservices.schemeapproval",
      "com.apple.CoreSimulator.CoreSimulatorBridge-->\(scheme)", "-string", bundleID,
    ])
  }

  /// Puts another app in front until `waiting` returns, which leaves the home screen there.
  func coverApp(while waiting: () throws -> Void) throws {
    let hasSettings = Version.major(of: osVersion) ?? 16 >= 16
    try launch(hasSettings ? "com.apple.Preferences" : "com.apple.springboard")
    try waiting()
    if hasSettings { try terminate("com.apple.Preferences") }
  }
}
