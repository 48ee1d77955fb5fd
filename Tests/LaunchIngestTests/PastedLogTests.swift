import Foundation
import LaunchModel
import Testing

@testable import LaunchTestSupport

/// A log that was copied from a web page or an e-mail, where spaces become no-break spaces.
@Suite struct PastedLogTests {
  private static let textLayouts = PrintedLayout.allCases.filter { $0 != .logJSON && $0 != .logNDJSON }

  @Test(arguments: textLayouts, [true, false])
  func itGivesTheLaunchesOfTheOriginal(layout: PrintedLayout, onlyPadding: Bool) {
    var random = Seeded(1)
    let (lines, launches) = SystemLog.history(in: layout, logsCallbacks: false, &random)
    // So much noise that it is passed over in runs.
    let noise = String(repeating: layout.line("Loaded 3 products", at: 0, process: "Other", pid: 7), count: 1000)
    let original = noise + lines.joined() + noise
    let pasted =
      onlyPadding
      ? original.replacingOccurrences(of: "  ", with: "\u{a0} ")
      : original.replacingOccurrences(of: " ", with: "\u{a0}")
    let readings = [original, pasted].map { Reading($0, modified: evening) }
    #expect(readings[0].launches.count == launches.count)
    #expect(readings[1].launches.map(\.gist) == readings[0].launches.map(\.gist))
    #expect(readings[1].events.map(\.key) == readings[0].events.map(\.key))
  }

  @Test func quotedTextKeepsItsNoBreakSpaces() {
    let properties = "{\"size\":\"27\\\"\u{a0}wide\",\"total\":\"1\u{a0}000\u{a0}€\"}"
    let event = #"{"type":"track","name":"Cart","properties":\#(properties)}"#
    #expect(Reading(PrintedLayout.nsLog.line(event, at: 0)).events.map(\.properties) == [properties])
  }
}
