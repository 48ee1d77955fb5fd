import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct SpreadsheetTests {
  @Test(arguments: ["1,412.5", "1.412,5", "1\u{a0}412,5", "1'412.5", "1412,5", "1412.5 ms", "1.4125s"])
  func aDurationIsReadAsASpreadsheetSavesIt(cell: String) {
    #expect(Reading("launch_ms,device\n\"\(cell)\",a\n").launches.map(\.durationMilliseconds) == [1412.5])
  }

  @Test(arguments: ["1.250", "12 34", "1,23,4", "412 parsecs"])
  func anAmbiguousOrBrokenDurationIsRejected(cell: String) {
    #expect(Reading("launch_ms;device\n400;a\n\(cell);a\n").tally.rejected == 1)
  }

  @Test(arguments: [
    "2 Mar 2026 09:00", "02-Mar-26 9:00", "Monday, March 2nd, 2026 at 9:00 AM", "Mon, 02 Mar 2026 09:00:00 GMT",
  ])
  func aMonthMayBeGivenByName(cell: String) {
    #expect(Reading("ts,launch_ms\n\"\(cell)\",400\n").launches.map(\.key.time) == [nineOClock])
  }

  @Test(arguments: ["Duration (AppLaunch)", "launch_ms", "didBecomeActive"])
  func aRowWithAMeasurementIsARowWhateverItsOtherCellsSay(cell: String) {
    #expect(
      Reading("metric,startup_s\n\(cell),0.5\n\(cell),0.25\n").launches.compactMap(\.durationMilliseconds) == [
        500, 250,
      ])
  }

  @Test(arguments: ["iOS_26.6", "iOS-26-6", "iPadOS_26_6_0"])
  func aSystemsNameMayBeJoinedToItsVersion(version: String) {
    #expect(
      Reading(launchLine(1, #""route":"push","os_version":"\#(version)""#)).launches.map(\.labels.osVersion) == ["26.6"]
    )
  }

  @Test func aRuntimePathInTextGivesTheVersion() {
    let log = """
      objc[5]: Class A is implemented in both /Runtimes/iOS 26.2.simruntime/A and /B.
      Test Case '-[UI.Perf testStart]' measured [Duration (AppLaunch), s] average: 0.8, values: [0.8]
      """
    #expect(Reading(log).launches.map(\.labels.osVersion) == ["26.2"])
  }

  @Test func anotherToolsJSONIsPointedToCSV() throws {
    #expect(try Workspace().run("ingest", input: #"{"event_type":"Opened"}"#).errors.contains("as CSV"))
  }

  @Test func unitsFencesAndMissingValuesAreNoErrors() {
    let reading = Reading("```\nroute,launch_ms\n,ms\npush,n/a\npush,400\n```\n")
    #expect(reading.launches.map(\.durationMilliseconds) == [nil, 400])
    #expect(reading.tally.rejected == 0)
  }
}
