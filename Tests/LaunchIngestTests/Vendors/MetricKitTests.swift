import Testing

@testable import LaunchTestSupport

@Suite struct MetricKitTests {
  @Test(arguments: ["1000 ms", "1.000 ms", "1'000 ms", "1\u{a0}000\u{202f}ms", "1 000 мс", "1,000毫秒"])
  func aBoundIsReadInAnyLanguageThatWasSeen(bound: String) {
    let buckets = Reading(metricKitPayload(bound: bound)).batch.payloads.first?.buckets
    #expect(buckets?.map(\.milliseconds.lowerBound) == [100, 1000, 90_000])
  }

  @Test(arguments: ["1 sec", "1.00 ms", "1000,000 ms", "-1 ms", "ms", "99999999999999999999 ms"])
  func anyOtherBoundRejectsThePayload(bound: String) {
    let batch = Reading(metricKitPayload(bound: bound)).batch
    #expect(batch.payloads.isEmpty)
    #expect(batch.rejects.map { $0.reason.contains(bound) } == [true])
    #expect(batch.rejects.map(\.text) == [nil])
  }

  @Test func aPayloadThatIsCutOffIsNoWrapperOfItsOwnLists() {
    let reading = Reading(#"{"signpostMetrics":[{"a":1}],"# + metricKitPayload().dropFirst().dropLast(9))
    #expect([reading.tally.rejected, reading.tally.ignored] == [1, 0])
  }

  @Test(arguments: [0, 400_000]) func aPayloadIsFoundInAnyWrapper(padding: Int) {
    let payloads = (1...5).map { metricKitPayload(day: $0, padding: padding) }
    let hits = payloads.map { #"{"_id":"secret","_source":{"payload":\#($0)}}"# }.joined(separator: ",")
    let plain = Reading(payloads.joined(separator: "\n")).batch.payloads.map(\.start)
    let wrapped = Reading(#"{"took":1,"hits":{"total":5,"hits":[\#(hits)]}}"#, chunkSize: 65536)
    #expect(Set(plain).count == 5)
    #expect(wrapped.batch.payloads.map(\.start) == plain)
    #expect(wrapped.tally.lines == 5)
  }

  @Test func phonesThatSendTheSameNumbersEachCountOnce() throws {
    let workspace = try Workspace()
    let lines = (0..<3).map { #"{"install":\#($0),"payload":\#(metricKitPayload())}"# + "\n" }
    for _ in 0..<2 { try workspace.run("ingest", input: lines.joined()) }
    #expect(try workspace.rows("select sum(count) from histograms") == ["33"])
  }

  @Test func histogramsAreReportedCopiedAndPruned() throws {
    let workspace = try Workspace()
    let input = [metricKitPayload(), metricKitPayload(day: 2), metricKitPayload(day: 3, version: "2.0")].joined(
      separator: "\n")
    try workspace.run("ingest", "--timezone", "Asia/Tokyo", input: input + "\n" + metricKitPayload())
    let expected = [
      "kind,app_version,launches,outliers,p50_ms,p90_ms,p99_ms", "first_draw,1.0,22,4,105.625,1001.0,1009.1",
      "first_draw,2.0,11,2,105.625,1001.0,1009.1",
    ]
    #expect(try workspace.run("metrickit", "--format", "csv").lines == expected)
    #expect(try workspace.run("metrickit", "--by", "route").code == 64)
    #expect(try workspace.count("launches") == 0)
    #expect(try workspace.run("report", "--format", "html").output.contains("<h2>MetricKit</h2>"))

    try workspace.shell(
      "launchdb export | launchdb ingest --db copy.db; launchdb merge copy.db launches.db --db all.db")
    #expect(try workspace.run("metrickit", "--format", "csv", "--db", "all.db").lines == expected)
    try workspace.run("prune", "--before", "2026-03-02")
    #expect(
      try workspace.rows("select distinct day, os_version, source from histograms order by 1") == [
        "2026-03-02,17.4,stdin", "2026-03-03,17.4,stdin",
      ])
    #expect(try workspace.run("status", "--verify").output.contains("2 MetricKit payloads"))
  }
}
