import Foundation
import LaunchFormats
import LaunchModel
import LaunchText
import Testing

@testable import LaunchTestSupport

/// Events as people really write them.
@Suite struct FieldTests {
  private func read(_ fields: String) -> Reading { Reading(#"{"type":"launch",\#(fields)}"#) }

  @Test(arguments: [
    #""2026-03-02T09:00:00.25Z""#, #""2026-03-02 18:00:00.250+0900""#, #""2026-03-02 09:00:00.25 +0000""#,
    #""2026-03-02T04:00:00,250000999-05:00""#, #""2026-03-02 09:00:00.25""#, #""2026-03-02 09:00:00.25 UTC""#,
    "1772442000.25", "1772442000250", #""1772442000250000""#, "1772442000250000000", "794134800.25", "1.77244200025e9",
  ])
  func readsEveryWayOfWritingATime(text: String) {
    #expect(read(#""ts":\#(text)"#).events.map(\.time) == [nineOClock + 250_000])
  }

  @Test func calendarAgreesWithFoundation() {
    var random = Seeded(2)
    for _ in 0..<500 {
      let seconds = random.below(253_402_000_000)
      let text = Date(timeIntervalSince1970: Double(seconds)).formatted(.iso8601)
      let time = Timestamp(microseconds: Int64(seconds) * Microseconds.second)
      #expect(time.text() == text.dropLast() + ".000000Z")
      #expect(text.withBytes(WrittenTime.init)?.instant == time)
    }
  }

  @Test func aZoneFollowsItsSummerTime() throws {
    let zone = try #require(Zone(named: "America/New_York"))
    let text = ["2026-03-08 01:59:59", "2026-03-08 03:00:00", "2026-11-01 01:30:00", "2026-11-01 02:30:00"]
      .map { #"{"route":"push","ts":"\#($0)"}"# }.joined(separator: "\n")
    let times = Reading(text) { $0.zone = zone }.events.map { $0.time.text().prefix(19) }
    #expect(times == ["2026-03-08T06:59:59", "2026-03-08T07:00:00", "2026-11-01T05:30:00", "2026-11-01T07:30:00"])
  }

  @Test(arguments: [
    (#""17.4.0""#, "17.4"), (#""iOS 17.4""#, "17.4"), (#""Version 17.4 (Build 21E213)""#, "17.4"),
    (#""17.400000""#, "17.4"),
    (#""16.299999""#, "16.3"), ("17", "17.0"), ("17.10", "17.10"), (#""11.0.3""#, "11.0.3"), (#""beta""#, "beta"),
  ])
  func normalizesOSVersions(written: String, stored: String) {
    #expect(read(#""OSVersion":\#(written)"#).events.map(\.labels.osVersion) == [stored])
  }

  @Test func versionsSortByNumber() {
    let sorted = ["9.3", "17.4", "17.4.1", "17.10", "26.0"]
    #expect(sorted.reversed().sorted(by: Version.precedes) == sorted)
  }

  @Test(arguments: [
    ("Remote Notification", "push"), ("icon", "direct"), ("homeScreen", "quick_action"), ("deep_link", "url_scheme"),
    ("CarPlay Dashboard", "car_play_dashboard"), ("NFCTag", "nfc_tag"),
  ])
  func namesRoutes(written: String, stored: String) {
    #expect(read(#""route":"\#(written)""#).launches.map(\.kind.route.name) == [stored])
  }

  @Test(arguments: [
    (#""ts":"2026-02-30T10:00:00Z""#, "isn't a time"), (#""ts":1e400"#, "isn't a time"), (#""ts":-5"#, "isn't a time"),
    (#""duration_ms":-1"#, "zero or more"), (#""duration_ms":1e999"#, "finite"), (#""duration_ms":"NaN""#, "finite"),
    (#""duration_ms":"1,5""#, "like 412.5"), (#""start_state":"warm""#, "opposite things"),
    (#""start_state":"prewarmd""#, "Did you mean prewarmed?"), (#""app":{"id":1}"#, "one value"),
    (#""route":"push"#, "cut off"),
  ])
  func rejectsWithTheReason(fields: String, reason: String) {
    let reading = read(fields)
    #expect(reading.events.isEmpty)
    #expect(reading.batch.rejects.map { $0.reason.contains(reason) } == [true])
  }

  @Test(arguments: [":", #"\u003a"#])
  func eachDeepLinkIsJudgedByItsOwnURL(colon: String) {
    let lines = ["shop", "https"].map { #"{"route":"deep_link","url":"\#($0)\#(colon)//a"}"# + "\n" }
    #expect(Reading(lines.joined()).events.map(\.attributes.route?.name) == ["url_scheme", "universal_link"])
  }

  @Test func keepsOtherKeysInProperties() {
    let reading = read(#""duraton_ms":5,"time":1772442001,"ts":1772442000,"url":null,"properties":{"a":[1, 2]}"#)
    #expect(reading.events.map(\.properties) == [#"{"a":[1,2],"duraton_ms":5,"time":1772442001}"#])
    #expect(reading.events.map(\.time) == [nineOClock])
    #expect(reading.tally.otherKeys.all == ["duraton_ms", "time"])
  }

  @Test(arguments: [
    (
      "https://a.example/?token=s&page=2#access_token=s",
      "https://a.example/?token=REDACTED&page=2#access_token=REDACTED"
    ),
    ("ftp://ann:p@ss@a.example/x", "ftp://ann:REDACTED@a.example/x"),
    ("shop://in?apiKey=s&user%5Bemail%5D=s", "shop://in?apiKey=REDACTED&user%5Bemail%5D=REDACTED"),
    ("a://b?next=c%3A%2F%2Fd%3Fcode%3Ds%26x%3D1", "a://b?next=c%3A%2F%2Fd%3Fcode%3DREDACTED%26x%3D1"),
    ("shop://find?keyword=tea&monkey=1&zipcode=2", "shop://find?keyword=tea&monkey=1&zipcode=2"),
  ])
  func redactsSecretsEverywhere(url: String, redacted: String) {
    let event = read(#""url":"\#(url)","detail":"see \#(url) now","properties":{"from":["\#(url)"]}"#).events.first
    #expect(event?.url == redacted)
    #expect(event?.detail == "see \(redacted) now")
    #expect(event?.properties == #"{"from":["\#(redacted)"]}"#)
    #expect(read(#""url":"\#(url)","ts":"x""#).batch.rejects.first?.text?.contains(redacted) == true)
    #expect(Reading(#"{"route":"push","url":"\#(url)"}"#) { $0.secrets.keepsAll = true }.events.first?.url == url)
  }

  @Test(arguments: [
    ("HTTPS://Ann@Example.com:8443/A?b", "https://example.com"), ("shop://Cart/7", "shop://cart"),
    ("file:///a", "file://"),
  ])
  func aLinkIsTheSchemeAndHost(url: String, link: String) {
    #expect(url.link == link)
  }

  /// Identities are stored, so a change here would make every database take old events for new ones.
  @Test func identitiesNeverChange() {
    let text =
      #"{"route":"push","id":"a1","ts":1772442000}"# + "\n" + lifecycle("0 openURL url=a://b app=x state=active k=v")
    #expect(
      Reading(text).events.map(\.key.description) == [
        "64c06cfcb8400-f1b8bf9f8a1ed69b", "64c06cfcb8400-1e39ec758861e6d3",
      ])
  }
}
