import Foundation
import Testing

@testable import LaunchDBKit
@testable import LaunchTestSupport

@Suite struct ContextTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  private func install(_ file: String = "kit/install", build: String = "1", system: String = "26.1") -> Install? {
    var labels = LaunchLabels()
    labels.build = build
    labels.osVersion = system
    return Install(at: URL(fileURLWithPath: workspace.path(file)), labels: labels)
  }

  @Test func aNewBuildOrSystemHasOneFirstLaunchAndKeepsItsNumber() {
    let processes = [
      install(), install(), install(build: "2"), install(build: "2"), install(build: "2", system: "26.2"),
    ]
    #expect(processes.map { $0?.isFirstLaunch } == [true, false, true, false, true])
    #expect(Set(processes.map { $0?.number }).count == 1)
  }

  @Test func aFileThatCannotBeReadOrSavedTellsNothing() throws {
    try workspace.shell("mkdir locked; touch file")
    #expect(install("locked") == nil)
    #expect(install("file/install") == nil)
  }

  @Test func distributionIsToldFromTheBundle() {
    let cases: [(Bool, String?)] = [
      (false, "receipt"), (false, "sandboxReceipt"), (true, "sandboxReceipt"), (false, nil),
    ]
    #expect(cases.map(LaunchContext.distribution) == ["app_store", "testflight", "development", "development"])
  }

  @MainActor @Test func eachLaunchHasTheContextOfItsMomentUnlessTheAppGivesItsOwn() throws {
    let sink = MemorySink()
    let install = try #require(self.install())
    let context = Locked(
      LaunchContext(install: install, distribution: "app_store", isLowPower: false, thermal: "fair", hasDebugger: false)
    )
    let app = PlayedApp(sinks: [sink], context: context)
    app.kit.launches.didFinishLaunching()
    app.kit.sceneWillConnect([])
    app.kit.opened(by: .shortcutItem(type: "scan"), properties: ["distribution": "enterprise"])
    app.post(.willEnterForeground, .becameActive)
    app.leave()
    app.kit.recorder.waitForDelivery()
    context.update { $0.isLowPower = true }
    app.comeBack(by: .normal, scenes: true)
    app.kit.recorder.waitForDelivery()
    let rest = #""first_launch":true,"install":\#(install.number),"low_power":"#
    #expect(
      sink.reading.launches.map(\.properties) == [
        #"{"debugger":false,"distribution":"enterprise",\#(rest)false,"thermal":"fair"}"#,
        #"{"debugger":false,"distribution":"app_store",\#(rest)true,"thermal":"fair"}"#,
      ])
  }

  @Test func anInstallIsSampledInEveryProcessOrInNone() throws {
    for (number, isSampled) in [(6553, true), (6554, false)] {
      try workspace.write("install", "\(number)\nold")
      let install = self.install("install")
      let sinks = (0..<20).map { _ in
        UploadSink(
          spool: URL(fileURLWithPath: workspace.path("spool")), capacity: 100, sampleRate: 0.1, delay: 1000,
          install: { install }, send: { _ in })
      }
      #expect(Set(sinks.map(\.isSampled)) == [isSampled])
    }
  }

  /// A link to a folder stands in for a locked file: it can't be read, but it can be replaced.
  @Test func aLockedSpoolKeepsItsUnsentEvents() throws {
    try workspace.shell("mkdir target; ln -s target spool")
    var spool = Spool(at: URL(fileURLWithPath: workspace.path("spool")), capacity: 100)
    spool.append("while locked")
    try workspace.shell("rmdir target; echo unsent > target")
    spool.append("after")
    #expect(try workspace.read("spool") == "while locked\nunsent\nafter\n")
  }
}
