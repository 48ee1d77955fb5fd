import LaunchFormats
import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct TimePrefixTests {
  @Test(arguments: [
    "2026/03/02 09:00:00:120 ", "2026.03.02 09:00:00,120 INFO ", "[09:00:00.120] ", "💙 09:00:00.120 ",
    "[INFO] [2026-03-02 09:00:00.120] ", "2026-3-2, 9:00:00.120 AM ", "41 2026-03-02 09:00:00.120 Shop[7:9] ",
    "2026/03/02 18:00:00.120 +0900 ", "default\t04:00:00.120000 -0500\tShop\t",
    "09:00:00.120000+0000\tdefault\tShop\t4101\t", "default\t09:00:00.120000+0000\tShop\tUIKitCore\t",
    "[debug] [IOS_SYSLOG_ROW] Mar  2 09:00:00.120 Shop(UIKit)[7] <Notice>: ",
  ])
  func isReadNearTheStartOfALine(prefix: String) {
    #expect(Reading(prefix + "didBecomeActive", modified: evening).events.map(\.time) == [nineOClock + 120_000])
  }

  @Test func theHourThatComesTwiceIsReadInOrder() throws {
    let zone = try #require(Zone(named: "America/New_York"))
    func times(_ clocks: String...) -> [String] {
      Reading(clocks.map { "2026-\($0) didBecomeActive\n" }.joined()) { $0.zone = zone }.events.map {
        String($0.time.text().dropFirst(11).prefix(5))
      }
    }
    #expect(times("11-01 01:59", "11-01 01:00", "11-01 01:20") == ["05:59", "06:00", "06:20"])
    #expect(times("12-01 10:00", "11-01 01:30") == ["15:00", "05:30"])
  }
}
