import Foundation
import LaunchIngest
import LaunchModel
import LaunchSystem

/// An app on a simulator.
package struct InstalledApp {
  package let bundleID: String
  package let simulator: Simulator
  /// The name of its process.
  let executable: String
  private let version: String?

  private struct Info: Decodable {
    let executable: String
    let version: String?

    enum CodingKeys: String, CodingKey {
      case executable = "CFBundleExecutable"
      case version = "CFBundleShortVersionString"
    }
  }

  package init(_ bundleID: String, on simulator: Simulator) throws {
    self.bundleID = bundleID
    self.simulator = simulator
    // A dry run hasn't booted the simulator, so it can't be asked.
    guard simulator.isBooted || simulator.simctl.dryRun == nil else {
      (executable, version) = ("EXECUTABLE", nil)
      return
    }
    let arguments = ["get_app_container", simulator.udid, bundleID]
    let reply = try simulator.simctl.ask(arguments)
    guard reply.code == 0, reply.output.hasPrefix("/") else {
      let advice =
        "\(bundleID) isn't installed on \(simulator.name). Run it once from Xcode, or use xcrun simctl install."
      throw simulator.simctl.failure(of: arguments, reply, advice: advice)
    }
    let path = reply.output + "/Info.plist"
    guard let bytes = try? Descriptor(path: path, .read).readToEnd(),
      let info = try? PropertyListDecoder().decode(Info.self, from: Data(bytes))
    else { throw Failure(.unavailable, "can't read CFBundleExecutable from \(path). Install the app again.") }
    (executable, version) = (info.executable, info.version)
  }

  /// Fills in what the simulator and the app show.
  package func describe(in options: inout InputOptions) {
    options.source = "simulator"
    options.knownApp = (bundleID, executable)
    options.labels.app = bundleID
    options.labels.appVersion = version
    options.labels.os = simulator.os
    options.labels.osVersion = simulator.osVersion
    options.labels.device = simulator.name
  }

  /// The arguments of `simctl` that stream its own lines, and those of SpringBoard and the simulator about it.
  var logCommand: [String] {
    func literal(_ text: String) -> String {
      "\"" + text.unicodeScalars.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0) }.joined() + "\""
    }
    let others = #"(process == "SpringBoard" OR process == "CoreSimulatorBridge") AND eventMessage CONTAINS "#
    let predicate = "process == \(literal(executable)) OR (\(others)\(literal(bundleID)))"
    return ["spawn", simulator.udid, "log", "stream", "--style", "ndjson", "--predicate", predicate]
  }

  package var logCommandLine: String { Simctl.commandLine(logCommand) }
}
