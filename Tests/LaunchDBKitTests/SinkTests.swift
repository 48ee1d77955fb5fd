import Foundation
import Testing

@testable import LaunchDBKit
@testable import LaunchTestSupport

@Suite struct SinkTests {
  @Test func aReleaseBuildOnAPhoneLogsNothingByDefault() {
    #expect(LaunchRecorder.defaultSinks(environment: [:], isInUsersHands: true).isEmpty)
    #expect(LaunchRecorder.defaultSinks(environment: [:], isInUsersHands: false).count == 1)
  }

  @Test func aLongEventIsShortenedToFitTheUnifiedLog() {
    let sink = MemorySink(longestLine: 999)
    let recorder = LaunchRecorder(sinks: [sink])
    recorder.track("Cart", ["note": String(repeating: "é\"", count: 900)])
    LaunchTracker(recorder: recorder).opened(by: .openedURL(url("shop://cart/" + String(repeating: "x", count: 3000))))
    recorder.track("Small", ["n": 1, "ratio": Double.nan, "tags": ["a"]])
    recorder.waitForDelivery()
    #expect(sink.lines.value.allSatisfy { $0.utf8.count <= 999 })
    #expect(sink.reading.launches.map(\.kind.link) == ["shop://cart"])
    #expect(
      sink.reading.events.map(\.properties) == [
        #"{"truncated":true}"#, #"{"truncated":true}"#, #"{"n":1,"ratio":null,"tags":["a"]}"#,
      ])
  }

  @Test func recordingNeverWaitsForAStalledSink() {
    struct StalledSink: LaunchSink {
      let gate = DispatchSemaphore(value: 0)
      func write(_ line: String) {
        gate.wait()
        gate.signal()
      }
    }
    let sink = StalledSink()
    let recorder = LaunchRecorder(sinks: [sink])
    for _ in 0..<10_005 { recorder.track("Tap") }
    #expect(recorder.droppedEvents == 5)
    sink.gate.signal()
  }

  @Test func aFileCanBeIngestedAgainAsItGrows() throws {
    let workspace = try Workspace()
    let recorder = LaunchRecorder(sinks: [try FileSink(url: URL(fileURLWithPath: workspace.path("log")))])
    for count in 1...2 {
      recorder.track("Tap")
      recorder.waitForDelivery()
      try workspace.run("ingest", "log")
      #expect(try workspace.count("events") == count)
    }
  }

  @Test func theSpoolOutlivesTheAppAndCountsWhatItDropped() throws {
    let workspace = try Workspace()
    func makeSink() -> SocketSink {
      SocketSink(path: workspace.path("s"), spool: URL(fileURLWithPath: workspace.path("spool")), capacity: 1000)
    }
    do {
      let sink = makeSink()
      for number in 10..<30 { sink.write(String(launchLine(number).dropLast())) }
      #expect(sink.droppedEvents == 8)
      #expect(!sink.flush(until: Date()))
    }
    #expect(try workspace.data("spool").count <= 1000)
    let server = try workspace.serve()
    #expect(makeSink().deliversEverything())
    #expect(try workspace.count("launches") == 12)
    #expect(try workspace.rows("select json_extract(properties, '$.count') from events where type = 'track'") == ["8"])
    try server.stop(SIGTERM)
  }
}
