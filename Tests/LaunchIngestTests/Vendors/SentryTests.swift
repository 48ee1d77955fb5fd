import Foundation
import Testing

@testable import LaunchTestSupport

@Suite struct SentryTests {
  @Test(arguments: ["\n", "\r\n", "\r"], [.max, 7]) func attachmentsAreSkippedByTheirLength(
    lineEnd: String, chunkSize: Int
  ) {
    let log = "applicationDidFinishLaunching\n" + launchLine(1) + "applicationDidBecomeActive"
    let text =
      sentryHeader + #"{"type":"attachment","length":\#(log.utf8.count)}"# + "\n" + log + "\n"
      + #"{"type":"attachment"}"# + "\n" + launchLine(2) + #"{"type":"transaction"}"# + "\n" + sentryTransaction(1)
      + "\n"
    let reading = Reading(text.replacingOccurrences(of: "\n", with: lineEnd), chunkSize: chunkSize)
    #expect(reading.launches.map(\.gist) == ["unknown not_loaded 400"])
    if lineEnd != "\r" { #expect(reading.events.map(\.line) == [9]) }
    #expect(reading.launches.map(\.kind.measure) == ["sentry_first_frame"])
  }

  @Test func aStandaloneStartHasAMeasureOfItsOwn() {
    let data = #""app.vitals.start.value":250,"app.vitals.start.type":"cold","app.vitals.start.prewarmed":true"#
    let span =
      #"{"op":"app.start","description":"Extended App Start","start_timestamp":1772442002.75,"timestamp":1772442003}"#
    let starts = [
      sentryTransaction(1, data: data, measurement: nil),
      sentryTransaction(2, data: data, measurement: nil, spans: span),
    ]
    let launches = Reading(sentryHeader + starts.joined(separator: "\n")).launches
    #expect(launches.map(\.kind.measure) == ["sentry_did_finish_launching", "sentry_extended"])
    #expect(launches.allSatisfy { $0.gist == "unknown prewarmed 250" })
    #expect(launches.allSatisfy { $0.detail == "cold" })
    #expect(launches.last?.allPhases.map { [$0.startMilliseconds, $0.milliseconds] } == [[250, 250]])
  }

  @Test func whatCannotBeReadIsRejectedWithoutItsText() {
    let lines = [
      sentryTransaction(1, measurement: #""value":1,"unit":"second""#), String(sentryTransaction(2).dropLast(60)),
      sentryHeader + #"{"type":"attachment","length":900}"#, "short",
    ]
    let rejects = Reading(lines.joined(separator: "\n")).batch.rejects
    #expect(rejects.map(\.line) == [1, 2, 4])
    #expect(rejects.allSatisfy { $0.text == nil })
  }
}
