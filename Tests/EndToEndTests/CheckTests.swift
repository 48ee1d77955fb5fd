import Testing

@testable import LaunchTestSupport

@Suite struct CheckTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    func start(_ route: String, _ rest: String...) -> String {
      lifecycle(["0 didFinishLaunching os_version=13.5 route=\(route)", "500 didBecomeActive"] + rest, process: route)
    }
    try workspace.run(
      "ingest",
      input: start("push", "510 viewDidAppear", "600 Opened type=track route=push", "700 Other type=track")
        + start("siri")
        + start("widget", "600 Opened type=track route=normal", "601 Opened type=track route=widget")
        + start("file", "600 Opened type=track route=normal") + launchLine(1, #""route":"handoff","start_state":"hot""#)
    )
  }

  private func check(_ expectations: String, format: String = "table") throws -> RunResult {
    try workspace.run("check", "-", "--format", format, input: #"{"expect": [\#(expectations)]}"#)
  }

  @Test func passesWhenEverythingHolds() throws {
    let outcome = try check(
      #"{"route": "push", "os_major": 13, "tracked": true, "p90_ms": 500, "order": ["applicationDidBecomeActive", "viewDidAppear"]}"#
    )
    #expect((outcome.code, outcome.output) == (0, "route  not_loaded\npush   ok\n"))
  }

  @Test func theGridNamesEachFault() throws {
    let outcome = try check(
      """
      {"start_state": "cold", "tracked": true}, {"route": "push", "p50_ms": 499, "order": ["viewDidAppear", "didBecomeActive"]},
      {"route": ["spotlight"], "start_state": "backgrounded"}, {"route": "handoff", "p99_ms": 1}
      """)
    #expect(outcome.code == 1)
    #expect(
      outcome.output.hasPrefix(
        """
        route      not_loaded                backgrounded
        file       tracked as another route  -
        handoff    -                         not timed
        push       over budget, wrong order  -
        siri       never tracked             -
        spotlight  -                         not exercised
        widget     tracked twice             -

        """))
    let finding = try #require(outcome.lines.first { $0.hasPrefix("- ") && $0.contains("siri") })
    let id = finding.split(separator: " ").suffix(1).joined()
    #expect(try workspace.run("show", String(id)).output.contains("siri"))
  }

  @Test(arguments: [
    (#"{"route": "push", "traked": true}"#, "Did you mean tracked?"), (#"{"tracked": "yes"}"#, "expect[0].tracked"),
    ("", "is empty"),
    (#"{"start_state": "warm"}"#, "opposite things"), (#"{"os_version": 17.10}"#, "in quotes"),
    (#"{"p90_ms": null}"#, "null"), ("{", "line 1 isn't JSON from \"]}\""),
  ])
  func aMistakeInTheFileIsNeverAPass(expectations: String, message: String) throws {
    let outcome = try check(expectations)
    #expect(outcome.code == 65)
    #expect(outcome.errors.contains(message))
  }
}
