import Foundation
import Testing

@testable import LaunchTestSupport

/// Memory stays bounded on inputs that are larger than the bound.
@Suite struct LoadTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  @Test func largeEventsInOneLaunchAreNotAllHeld() throws {
    // A debug build would take minutes to look for secrets in so much text.
    let ingest = try workspace.start("ingest", "--keep-secrets")
    try ingest.send(lifecycle("0 didFinishLaunching"))
    let text = String(repeating: "x", count: 500_000)
    for number in 0..<300 {
      try ingest.send(
        #"{"type":"track","ts":"\#(time(number))","process":"p","name":"\#(number)","detail":"\#(text)"}"# + "\n")
    }
    try eventually { try workspace.rows("select events from ledger") == ["301"] }
    try ingest.expectPeak(underMegabytes: 128)
  }

  @Test func pruningALongProcessDoesNotHoldItInMemory() throws {
    let names = ["willEnterForeground", "didBecomeActive", "willResignActive", "didEnterBackground"]
    let detail = String(repeating: "x", count: 400_000)
    let lines = (0..<400).map {
      #"{"type":"lifecycle","ts":"\#(time($0 * 5000))","process":"p","name":"\#(names[$0 % 4])","detail":"\#(detail)"}"#
    }
    try workspace.run("ingest", "--keep-secrets", input: lines.joined(separator: "\n"))
    let sizes = try workspace.shell(
      "launchdb prune --before \(time(100_000)) & while ps -o rss= -p $!; do sleep 0.02; done")
    let kilobytes = try #require(sizes.lines.compactMap { Int($0.filter(\.isNumber)) }.max())
    if !isUnderAddressSanitizer { #expect(kilobytes / 1024 < 128) }
    #expect(try workspace.count("launches") == 95)
  }
}
