import LaunchModel
import Testing

@testable import LaunchTestSupport

/// No single ordinary line changes how the rest of an input is read.
@Suite struct StrayLineTests {
  private static let strays = [
    "route,start_state", "SELECT id, type, name FROM items", "name,launch_ms", "type\tname", #"{"type":"ping"}"#,
    #"{"type":"video","length":7340032}"#, #"{"sent_at":"2026-03-02T09:00:00Z"}"#, "{}", "{", "[", #"{ "items": ["#,
    #"{"note": "unclosed"#, "sep=;", "\"", "Response: {", "userInfo = {", "(",
  ]
  private static let logs: [[String]] = [
    ["didFinishLaunching", "applicationDidBecomeActive", "applicationDidEnterBackground", "willEnterForeground"],
    ["didFinishLaunching", "didBecomeActive", "didEnterBackground", "willEnterForeground"].enumerated().map {
      "2026-03-02 09:00:0\($0).000 Shop[1:2] \($1)"
    },
    (0..<4).map { String(launchLine($0).dropLast()) },
  ]

  @Test(arguments: 0..<40)
  func aLogGivesTheSameEventsWithSuchLinesAnywhere(seed: Int) {
    var random = Seeded(seed)
    for stray in Self.strays {
      var lines = random.pick(Self.logs)
      func events() -> [String] {
        Reading(lines.joined(separator: "\n"), chunkSize: 1 + random.below(200)).events.map {
          $0.attributes.name ?? $0.id ?? ""
        }
      }
      let expected = events()
      #expect(expected.count == 4)
      lines.insert(stray, at: random.below(lines.count + 1))
      #expect(events() == expected, "\(lines)")
    }
  }

  @Test func launchdbsOwnResultsAreNoLaunches() throws {
    let workspace = try Workspace()
    let lines = (0..<40).map {
      launchLine($0 * 9000, #""route":"push","start_state":"cold","run":"r\#($0 % 2)","duration_ms":\#(400 + $0)"#)
    }
    try workspace.run("ingest", input: lines.joined())
    let commands = [
      "report", "list", "trend", "compare --base run=r0 --head run=r1", "phases", "sequences", "tracking", "status",
    ]
    let outputs = commands.flatMap { command in
      ["csv", "json", "table", "markdown"].map { "\(command) --format \($0)" }
    }
    for command in outputs + ["export --launches"] {
      try workspace.shell("launchdb \(command) > own.txt; launchdb ingest own.txt")
      #expect(try workspace.count("events") == 40, "\(command)")
    }
  }
}
