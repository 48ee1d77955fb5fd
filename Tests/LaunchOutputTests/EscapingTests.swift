import LaunchQuery
import Testing

@testable import LaunchOutput

@Suite struct EscapingTests {
  private let table = Table(
    columns: ["name", "ms"], rows: [[.text("=a|<b>,\"\u{1b}"), .real(-1.5)], [.null, .null]])

  @Test(arguments: [
    (Format.csv, "name,ms\n\"'=a|<b>,\"\"\\u{1b}\",-1.5\n,\n"),
    (.json, "[\n  {\"name\":\"=a|<b>,\\\"\\u001b\",\"ms\":-1.5},\n  {\"name\":null,\"ms\":null}\n]\n"),
    (.markdown, "| name | ms |\n| --- | ---: |\n| =a\\|&lt;b>,\"\\\\u{1b} | -1.5 |\n|  |  |\n"),
    (.table, "name              ms\n=a|<b>,\"\\u{1b}  -1.5\n-                  -\n"),
  ])
  func usersTextStaysText(format: Format, expected: String) {
    #expect(table.text(as: format) == expected)
  }

  @Test func htmlLosesItsMarkupAndItsSecrets() {
    #expect("<a href='a://b?token=x'>".forHTML == "&lt;a href=&#39;a://b?token=REDACTED&gt;")
  }

  @Test func wideCharactersTakeTwoColumns() {
    #expect("a起動🚀".displayWidth == 7)
  }

  @Test(arguments: [(0.0, "0%"), (0.001, "<1%"), (0.5, "50%"), (0.999, ">99%"), (1, "100%")])
  func aShareNeverRoundsToNoneOrToAll(fraction: Double, expected: String) {
    #expect(fraction.share == expected)
  }
}
