import Testing

@testable import LaunchTestSupport

@Suite struct SegmentTests {
  private static let start = #"Application Opened|"from_background":false"#
  private static let back = #"Application Opened|"from_background":true"#
  private static let link = #"Deep Link Opened|"url":"shop://cart""#
  private static let push = #"Push Notification Tapped|"campaign":{"name":"Sale"}"#

  private static let cases: [([String], [String])] = [
    (["0 \(start)", "5000 \(back)"], ["unknown not_loaded"]),
    (["0 \(start)", "5001 \(back)"], ["unknown not_loaded", "unknown backgrounded"]),
    (["0 \(start)", "1000 Application Backgrounded", "2000 \(back)"], ["unknown not_loaded", "unknown backgrounded"]),
    (["0 \(link)", "2000 \(back)"], ["url_scheme backgrounded"]),
    (["0 \(link)", "2001 \(back)"], ["url_scheme unknown", "unknown backgrounded"]),
    (["0 \(start)", "100 \(link)", "200 \(push)"], ["push not_loaded"]),
    (["0 \(start)", "60000 \(push)", "60100 \(link)"], ["unknown not_loaded", "push active"]),
    (["0 \(back)", "4000 \(link)", "5500 \(back)"], ["unknown backgrounded", "url_scheme backgrounded"]),
    (["0 \(start)", "900 Application Backgrounded", "1000 \(link)"], ["unknown not_loaded", "url_scheme unknown"]),
    (["0 Application Opened", "10 Cart Viewed"], ["unknown unknown"]),
  ]

  @Test(arguments: cases)
  func opensAndEvidenceMakeLaunches(steps: [String], expected: [String]) {
    #expect(Reading(steps.map { segmentEvent($0) }.joined(separator: "\n")).launches.map(\.gist) == expected)
  }

  @Test func theOrderOfArrivalDoesNotMatter() throws {
    var random = Seeded(7)
    let names = [Self.start, Self.back, Self.back, Self.link, Self.push, "Application Backgrounded", "Cart Viewed"]
    var now = 0
    let lines = (0..<300).map { _ in
      now += [300, 1500, 4000, 9000].randomElement(using: &random) ?? 0
      return segmentEvent("\(now) \(names.randomElement(using: &random) ?? "")") + "\n"
    }
    let ordered = try Workspace()
    let shuffled = try Workspace()
    try ordered.run("ingest", input: lines.joined())
    let mixed = lines.shuffled(using: &random)
    for start in stride(from: 0, to: 300, by: 30) {
      try shuffled.run("ingest", input: mixed[start..<start + 30].joined())
    }
    let sql = "select id, route, start_state, url, detail from launches order by id"
    #expect(try ordered.rows(sql).count > 100)
    #expect(try shuffled.rows(sql) == ordered.rows(sql))
    #expect(try shuffled.run("status", "--verify").code == 0)
  }

  @Test(arguments: [",", ",\n", "\n,"], [0, 3000]) func oneBadRecordDoesNotLoseABatch(separator: String, padding: Int) {
    var events = (0..<500).map { segmentEvent("\($0 * 10_000) \(Self.back)", padding: padding) }
    events[3] = segmentEvent("never \(Self.back)")
    events[100] = segmentEvent("1 \(Self.back)", os: "Android")
    events[400] = segmentEvent(#"2 Cart|"total":NaN"#)
    let gap = separator == "," ? "" : "\n"
    for opening in [#"{"writeKey":"k","batch":["#, "{\n\"batch\": ["] {
      let text =
        opening + gap + events.joined(separator: separator) + gap + #"],"sentAt":"now"}"# + "\n" + launchLine(1)
      for chunkSize in [.max, 4096] {
        let reading = Reading(text, chunkSize: chunkSize)
        #expect([reading.events.count, reading.tally.rejected, reading.tally.ignored] == [498, 2, 1])
        #expect(reading.batch.rejects.allSatisfy { $0.text == nil })
      }
    }
  }

  @Test func aBatchThatIsCutOffOrHasAHugeRecordKeepsTheRest() {
    let events = [0, 1 << 21, 0, 0].enumerated().map { segmentEvent("\($0 * 10_000) \(Self.back)", padding: $1) }
    let reading = Reading(String((#"{"batch":["# + events.joined(separator: ",")).dropLast(40)), chunkSize: 65536)
    #expect([reading.events.count, reading.tally.rejected] == [2, 2])
    #expect(reading.batch.rejects.allSatisfy { $0.text == nil })
  }

  @Test func ourOwnEventStaysOne() {
    let reading = Reading(#"{"type":"track","name":"Sync","userId":"7","batch":[{"type":"track","messageId":"m"}]}"#)
    #expect(reading.names == ["Sync"])
  }
}
