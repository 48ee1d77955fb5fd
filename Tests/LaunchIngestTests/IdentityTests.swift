import Foundation
import LaunchModel
import Testing

@testable import LaunchTestSupport

/// Keys are stored, so a log that an earlier release read must get the same ones. The digests here are release 1's.
@Suite struct IdentityTests {
  private func digest(of text: String) -> String {
    let events = Reading(text, modified: nineOClock + Microseconds.hour).events.filter {
      $0.attributes.precision != .untimed
    }
    var digest = Fingerprint()
    for event in events {
      digest.add(event.key.description)
      digest.add(event.process?.name)
    }
    return "\(events.count) " + String(UInt64(bitPattern: digest.value), radix: 16)
  }

  private static let digests: [PrintedLayout: String] = [
    .consoleApp: "12 a7c0dcffe3e56a7a",
    .iDeviceSyslog: "12 824934c94024c39a",
    .logCompact: "12 824934c94024c39a",
    .logDefault: "12 824934c94024c39a",
    .logJSON: "12 824934c94024c39a",
    .logNDJSON: "12 824934c94024c39a",
    .logSyslog: "12 824934c94024c39a",
    .nsLog: "12 824934c94024c39a",
    .nsLogWithoutZone: "12 824934c94024c39a",
    .pyMobileDevice: "12 824934c94024c39a",
    .xcodeMetadata: "10 e48b9dab111c84fb",
  ]

  @Test(arguments: PrintedLayout.allCases)
  func aLayoutKeepsItsKeys(layout: PrintedLayout) {
    let messages = [
      "iOS 18.4", "application(_:didFinishLaunchingWithOptions:) inactive", "scene(_:willConnectTo:options:)",
      "application(_:open:options:) shop://cart?token=1", "applicationWillEnterForeground", "sceneDidBecomeActive",
      #"didReceiveRemoteNotification { aps = { "content-available" = 1; }; }"#, "scenePhase: background",
      #"{"type":"track","name":"Seen","app":"shop","items":2}"#, #"{"route":"push","phases":{"Load":12}}"#,
      "Test Case '-[UI.Start testCold]' measured [Duration (AppLaunch), s] average: 0.9, values: [0.9, 0.9]",
    ]
    let lines = messages.enumerated().map { layout.line($1, at: 10 * $0) }
    #expect(digest(of: layout.file(lines)) == Self.digests[layout])
  }

  @Test(arguments: [
    ("Tests/Formats/1-sample.jsonl", "595 7ee3902488eece6d"), ("examples/simulator.log", "12 43cf5981f8470a7"),
  ])
  func anExampleKeepsItsKeys(name: String, expected: String) throws {
    let text = try String(contentsOfFile: "\(repository)/\(name)", encoding: .utf8)
    #expect(digest(of: text) == expected)
  }
}
