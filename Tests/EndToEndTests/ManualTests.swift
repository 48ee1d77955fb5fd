import Foundation
import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct ManualTests {
  private static func text(of page: String) throws -> String {
    try String(contentsOfFile: repository + "/" + page, encoding: .utf8)
  }

  private static func matches(of pattern: String, in text: String) throws -> [[String]] {
    try NSRegularExpression(pattern: pattern, options: .anchorsMatchLines)
      .matches(in: text, range: NSRange(text.startIndex..., in: text))
      .map { match in
        (1..<match.numberOfRanges).map { Range(match.range(at: $0), in: text).map { String(text[$0]) } ?? "" }
      }
  }

  @Test func eachExampleOfARuleGivesItsLaunches() throws {
    func describe(_ launch: Launch) -> String {
      var words = "`\(launch.kind.route.name)` from `\(launch.kind.startState.rawValue)`"
      if launch.kind.outcome != .foreground { words += ", `\(launch.kind.outcome.rawValue)`" }
      return words + (launch.durationMilliseconds.map { ", \(Int($0)) ms" } ?? "")
    }
    let tables = try Self.matches(
      of: #"^\| Callbacks \| Launches \|\n.*\n((?:\|.*\n)+)"#, in: Self.text(of: "docs/launches.md"))
    let examples = try Self.matches(of: #"^\| `(.+?)` \| (.+) \|$"#, in: tables.joined().joined())
    #expect(examples.count >= 20)
    for example in examples {
      let launches = Reading(lifecycle(example[0].components(separatedBy: ", "))).launches.map(describe)
      #expect((launches.isEmpty ? "None" : launches.joined(separator: "; then ")) == example[1], "\(example[0])")
    }
  }

  @Test func everyLinkLeadsToAFileAndAHeading() throws {
    let docs = try FileManager.default.contentsOfDirectory(atPath: repository + "/docs").filter { $0.hasSuffix(".md") }
    for page in ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"] + docs.map({ "docs/" + $0 }) {
      for link in try Self.matches(of: #"\]\(([^):#]*)#?([^):]*)\)"#, in: Self.text(of: page)) {
        let target = link[0].isEmpty ? page : (page.hasPrefix("docs/") ? "docs/" : "") + link[0]
        #expect(FileManager.default.fileExists(atPath: repository + "/" + target), "\(page)")
        guard !link[1].isEmpty else { continue }
        let anchors = try Self.matches(of: "^#+ (.*)", in: Self.text(of: target)).map { heading in
          heading[0].lowercased().replacingOccurrences(of: " ", with: "-").filter {
            $0.isLetter || $0.isNumber || "-_".contains($0)
          }
        }
        #expect(anchors.contains(link[1]), "\(page) links to \(target)#\(link[1])")
      }
    }
  }

  /// Those that need a simulator, or a file that isn't in the repository, are run by the tests of their commands.
  @Test(arguments: ["README.md", "docs/releases.md", "docs/health.md"]) func theQuestionsOfAGuideRunOnTheSample(
    page: String
  ) throws {
    let workspace = try Workspace()
    try workspace.shell(
      "ln -s '\(repository)/examples' . && launchdb ingest examples/launches.jsonl examples/simulator.log")
    let pattern = #"(?:^|^\$ |`)(launchdb (?:health|report|compare|trend|phases|check|list|sequences|sql)\b[^`\n]*)"#
    let commands = Set(try Self.matches(of: pattern, in: Self.text(of: page)).joined())
    #expect(!commands.isEmpty)
    for command in commands {
      let outcome = try workspace.shell(command)
      #expect(outcome.code <= 1, "\(command): \(outcome.errors)")
      #expect(outcome.lines.count < 60, "\(command)")
    }
  }

  @Test func theReadmeShowsWhatHealthSaysOfTheSample() throws {
    let workspace = try Workspace()
    try workspace.run("ingest", repository + "/examples/launches.jsonl")
    for line in try workspace.run("health").lines { #expect(try Self.text(of: "README.md").contains(line)) }
  }
}
