import Foundation
import LaunchIngest
import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct FramingTests {
  private static let objects = (0..<3).map { String(launchLine($0).dropLast()) }
  private static let pretty = objects.map {
    $0.replacing("{", with: "{\n  ").replacing(",", with: ",\n  ").replacing("}", with: "\n}")
  }

  private static func joined(_ parts: [String], _ separator: String, _ start: String = "", _ end: String = "") -> String
  {
    start + parts.joined(separator: separator) + end
  }

  @Test(arguments: [
    joined(objects, "\r\n"), joined(objects, "\r"), joined(objects, "\r\r\n"),
    joined(objects, "\n\u{feff}", "\u{feff}"),
    joined(objects, ", ", "[", "]"), joined(objects, ",\n", "[\n", "\n]\n"), joined(objects, ",\n", "[", "]"),
    joined(pretty, "\n"), joined(pretty, ",", "[", "]"), joined(objects, ""), joined(objects, "\t\n  "),
  ])
  func everyWayOfSavingReadsTheSame(text: String) {
    let clean = Reading(launchLines(0..<3)).events.map(\.key)
    for size in [1, 7, .max] {
      let reading = Reading(text, chunkSize: size)
      #expect(reading.events.map(\.key) == clean)
      #expect(reading.tally.lines == 3)
    }
  }

  @Test func aStrayBraceSwallowsNothing() {
    let reading = Reading("{\n" + launchLine(1) + "[\nhello\n{\n  a = 1;\n}\n" + launchLine(2))
    #expect(reading.events.map(\.line) == [2, 8])
    #expect(reading.tally.lines == 8)
    #expect(reading.tally.ignored == 6)
  }

  @Test func aBrokenObjectInAnArrayCostsOnlyItself() {
    let reading = Reading(
      "[\n\(Self.objects[0]),\n{\"type\":\"launch\",\"rou\n\(Self.objects[1]),\n\(Self.objects[2])\n]\n")
    #expect(reading.events.map(\.line) == [2, 4, 5])
    #expect(reading.batch.rejects.map(\.line) == [3])
  }

  @Test func aPrettyObjectThatIsCutOffIsRejected() {
    #expect(Reading("{\n  \"type\": \"launch\",\n  \"ts\": 17").batch.rejects.map(\.line) == [2])
  }

  @Test func anArrayOnOneLineMayBeLongerThanARecord() {
    let padding = String(repeating: "x", count: 300_000)
    let text = "[" + (0..<8).map { launchLine($0, #""detail":"\#(padding)""#).dropLast() }.joined(separator: ",") + "]"
    #expect(Reading(text, chunkSize: 1 << 16) { $0.secrets.keepsAll = true }.events.count == 8)
  }

  @Test(arguments: PrintedLayout.allCases)
  func passingOverNoiseChangesNothing(layout: PrintedLayout) {
    var random = Seeded(6)
    let telling = [
      "didFinishLaunching {", "iOS 18.1", "active", "{\"route\":\"push\"}", "{\"route\":",
      "flutter: AppLifecycleState.paused",
    ]
    let lines = (0..<1500).map { number in
      guard number > 0, random.chance(0.05) else {
        return layout.line("Loaded \(number)", at: number, process: random.pick(["A", "B"]), pid: random.below(2))
      }
      return random.pick([layout.line(random.pick(telling), at: number), "willResignActive\n", "{\n", "}\r\n"])
    }
    // Small chunks are read line by line.
    let both = [1000, 20_000].map { Reading(layout.file(lines), chunkSize: $0, modified: nineOClock) }
    let events = both.map { $0.events.map { "\($0.line) \($0.time) \($0.process?.name ?? "") \($0.attributes)" } }
    #expect(events[0].count > 10)
    #expect(events[0] == events[1])
    #expect(both[0].tally.lines == both[1].tally.lines)
    #expect(both[0].tally.rejected == both[1].tally.rejected)
  }

  @Test func arraysThatRunTogetherAreReadWithoutRecursion() {
    #expect(Reading(String(repeating: "[{}] ", count: 60_000) + "[\(Self.objects[0])]").events.count == 1)
  }

  @Test func aLiveJSONStreamGivesUpItsLastObjectAfterSilence() {
    let reader = InputReader(options: InputOptions())
    String(PrintedLayout.logJSON.file([PrintedLayout.logJSON.line("didFinishLaunching", at: 0)]).dropLast(2)).withBytes(
      reader.feed)
    reader.noteSilence()
    #expect(reader.drain().events.count == 1)
    String(PrintedLayout.logJSON.line("didBecomeActive", at: 9).dropFirst() + "}]\n").withBytes(reader.feed)
    reader.finish()
    #expect(reader.drain().events.map(\.attributes.name) == ["didBecomeActive"])
  }

  @Test(arguments: [
    #"{"aps":{"alert":"Hi"},"route":"widget"}"#, #"{"aps":{"alert":"Hi"},"route":"/ca"#,
    "Reply: {\n  \"route\" : \"/cart\"\n}",
  ])
  func anAppsOwnJSONIsNeitherStoredNorRejected(text: String) {
    #expect(Reading(text).batch.isEmpty)
  }

  @Test func strictRejectsWhatWouldBeIgnoredWithoutKeepingIt() {
    let reading = Reading("token 0badc0de\n\n{\"cart\":1}\n") { $0.isStrict = true }
    #expect(reading.batch.rejects.map(\.line) == [1, 3])
    #expect(reading.batch.rejects.map(\.text) == [nil, nil])
  }

  @Test func anEventThatIsNotUTF8IsRejected() {
    let reading = Reading(Array(#"{"route":"push","app":"Caf"#.utf8) + [0xe9] + Array(#""}"#.utf8))
    #expect(reading.batch.rejects.map { $0.reason.contains("isn't UTF-8") } == [true])
  }

  @Test func damagedInputNeverTrapsAndSparesTheLinesAfterIt() {
    let samples =
      PrintedLayout.allCases.map { $0.file([$0.line("didFinishLaunching {\"a\":[1]} x://y?key=1", at: 0)]) }
      + Self.pretty
    var random = Seeded(3)
    for _ in 0..<600 {
      var bytes = Array(random.pick(samples).utf8)
      for _ in 0..<1 + random.below(4) {
        bytes[random.below(bytes.count)] =
          random.chance(0.5) ? random.pick(Array("{}[]\"\\\n:9".utf8)) : UInt8(random.below(256))
      }
      let reading = Reading(bytes + Array(("\n" + launchLine(77)).utf8), chunkSize: 1 + random.below(99))
      #expect(reading.events.last?.id == "n77", "\(String(decoding: bytes, as: UTF8.self))")
    }
  }
}
