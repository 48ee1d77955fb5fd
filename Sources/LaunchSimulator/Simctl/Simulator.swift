import LaunchModel
import LaunchText

/// One simulated device, as `simctl` lists it.
package struct Simulator {
  package let name: String
  let udid: String
  let os: String
  let osVersion: String
  package let isBooted: Bool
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

  var labels: Labels {
    var labels = Labels()
    labels.os = os
    labels.osVersion = osVersion
    labels.device = name
    return labels
  }

  func installedApp(_ bundleID: String) throws -> AppBundle? {
    let arguments = ["get_app_container", udid, bundleID]
    let reply = try simctl.ask(arguments)
    if reply.code == 0, reply.output.hasPrefix("/") { return try AppBundle(at: reply.output, bundleID: bundleID) }
    if reply.says(anyOf: ["code=405)"]) { throw simctl.failure(of: arguments, reply) }
    return nil
  }

  /// The arguments of `simctl` that stream the app's own lines, and those of SpringBoard and the simulator about it.
  func logArguments(for builds: [AppBundle], marked mark: String? = nil) -> [String] {
    func literal(_ text: String) -> String {
      "\"" + text.unicodeScalars.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0) }.joined() + "\""
    }
    let isAboutApp = "eventMessage CONTAINS " + literal(builds[0].bundleID)
    let parts =
      Set(builds.map(\.executable)).sorted().map { "process == " + literal($0) } + [
        #"(process == "SpringBoard" AND (\#(isAboutApp) OR signpostName == "ApplicationFirstFramePresentation"))"#,
        // A link that another app takes doesn't name this one.
        #"(process == "CoreSimulatorBridge" AND (\#(isAboutApp) OR eventMessage CONTAINS "Opening URL"))"#,
      ] + (mark.map { ["process == " + literal($0)] } ?? [])
    return [
      "spawn", udid, "log", "stream", "--style", "ndjson", "--predicate", parts.joined(separator: " OR "), "--signpost",
    ]
  }
}
