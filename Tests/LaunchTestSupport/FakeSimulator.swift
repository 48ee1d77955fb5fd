import Foundation
import Testing

/// A workspace in which `xcrun` is `Tests/FakeTools/xcrun`, with the app installed.
struct FakeSimulator {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    try setDevices(["Booted", "Shutdown"])
    try build("App.app")
  }

  func setDevices(_ states: [String]) throws {
    let devices = states.enumerated().map {
      #"{"udid":"U\#($0)","name":"iPhone 1\#($0)","state":"\#($1)","isAvailable":true}"#
    }
    try workspace.write(
      "devices.json",
      #"{"devices":{"com.apple.CoreSimulator.SimRuntime.iOS-18-4":[\#(devices.joined(separator: ","))]}}"#)
  }

  func build(
    _ path: String, id: String = "com.example.shop", executable: String = "Shop", files: [String: String] = [:]
  ) throws {
    try workspace.shell("mkdir -p \(path)")
    let encoder = PropertyListEncoder()
    encoder.outputFormat = .binary
    let info = try encoder.encode([
      "CFBundleIdentifier": id, "CFBundleExecutable": executable, "CFBundleShortVersionString": "5.2.0",
    ])
    try info.write(to: URL(fileURLWithPath: workspace.path(path + "/Info.plist")))
    for (name, text) in files { try workspace.write("\(path)/\(name)", text) }
  }

  /// `faults` are the files that steer the fake `xcrun`.
  func start(_ script: String, with faults: String = "calls") throws -> Child {
    try Child(
      "/bin/bash", ["-c", "touch \(faults); PATH='\(repository)/Tests/FakeTools':$PATH exec \(script)"], in: workspace,
      input: "")
  }

  func run(_ script: String, with faults: String = "calls") throws -> RunResult {
    try start(script, with: faults).wait()
  }

  func calls() throws -> [String] { try workspace.read("calls").split(separator: "\n").map { String($0.dropFirst(7)) } }

  func launchdb(_ words: String, with faults: String = "calls") throws -> Child {
    try start("launchdb " + words, with: faults)
  }

  func drive(_ flags: String, with faults: String = "calls") throws -> RunResult {
    try launchdb("drive com.example.shop \(flags)", with: faults).wait()
  }

  func waitForEnd(ofProcessIn file: String) throws {
    try eventually { try workspace.shell("ps -o stat= -p $(cat \(file)) | grep -v Z").output.isEmpty }
  }
}
