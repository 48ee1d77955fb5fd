import Foundation
import LaunchModel
import LaunchSystem

/// The app, OS and device that every event is labelled with.
public struct LaunchLabels: Sendable {
  public var app: String?
  public var appVersion: String?
  /// Becomes the property `build` of each launch.
  public var build: String?
  public var os: String?
  public var osVersion: String?
  public var device: String?
  /// A label for a set of launches, such as a branch, a nightly build or a test plan.
  public var run: String?

  /// Reads the labels of the running app and device. `run` comes from `LAUNCHDB_RUN`.
  public init(environment: [String: String] = ProcessInfo.processInfo.environment) {
    let version = ProcessInfo.processInfo.operatingSystemVersion
    app = Bundle.main.bundleIdentifier ?? ProcessInfo.processInfo.processName
    appVersion = Bundle.main.infoDictionary?["CFBundleShortVersionString"] as? String
    build = Bundle.main.infoDictionary?["CFBundleVersion"] as? String
    os = systemName
    osVersion = "\(version.majorVersion).\(version.minorVersion).\(version.patchVersion)"
    // In the simulator, the machine is the Mac.
    device = environment["SIMULATOR_MODEL_IDENTIFIER"] ?? machineName()
    run = environment["LAUNCHDB_RUN"]
  }

  var labels: Labels {
    var labels = Labels()
    for (label, text) in zip(Label.allCases, [app, appVersion, os, osVersion, device, run]) {
      text?.withBytes { labels.set(label, to: $0) }
    }
    return labels
  }
}
