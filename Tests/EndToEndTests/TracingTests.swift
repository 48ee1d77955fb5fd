import Testing

@testable import LaunchTestSupport

/// `list`, `show`, `sequences`, `tracking` and `rules`.
@Suite struct TracingTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  @Test func showTracesALaunchToItsLines() throws {
    let steps = lifecycle(
      "0 didFinishLaunching", "12 openURL url=shop://cart", "250 didBecomeActive", "300 Opened type=track",
      "9000 didEnterBackground")
    try workspace.run("ingest", input: "noise\n" + steps + launchLine(-5))
    let ids = try workspace.run("list").lines.dropFirst().map { String($0.prefix { $0 != " " }) }
    let shown = try workspace.run("show", ids[0]).output
    #expect(shown.contains("url_scheme, from openURL at stdin:3"))
    #expect(
      shown.hasSuffix(
        """
        offset_ms  event               took_ms  source   with
            0.000  didFinishLaunching           stdin:2
           12.000  openURL                      stdin:3  <- route shop://cart
          250.000  didBecomeActive              stdin:4
          300.000  track Opened                 stdin:5

        kind  phase                                start_ms  duration_ms
        span  didFinishLaunching..didBecomeActive     0.000      250.000

        """))
    #expect(try workspace.run("show", ids[1]).output.contains("stdin:7"))
    #expect(try workspace.run("show", "abc").code == 66)
    #expect(
      try workspace.run("tracking", "--format", "csv").lines == [
        "name,route,start_state,events", "Opened,url_scheme,not_loaded,1",
      ])
  }

  private func ingestTwoVersions() throws {
    let old =
      "iOS 12.400000\ndidFinishLaunching\nviewDidLoad\nviewDidAppear\ndidBecomeActive\nwillResignActive\ndidBecomeActive\n"
    let new =
      "iOS 13.5\ndidFinishLaunching\nviewIsAppearing\ndidBecomeActive\ndidBecomeActive\nviewDidAppear\nviewDidAppear\nwillResignActive\ndidEnterBackground\n"
    try workspace.run("ingest", input: old + new + old)
  }

  @Test func sequencesCountsEachOrder() throws {
    try ingestTwoVersions()
    #expect(
      try workspace.run("sequences", "--format", "csv").lines.dropFirst() == [
        "launch,direct,not_loaded,12.4,2,didFinishLaunching viewDidLoad viewDidAppear didBecomeActive",
        "launch,direct,not_loaded,13.5,1,didFinishLaunching viewIsAppearing didBecomeActive didBecomeActive viewDidAppear",
        "backgrounding,,,13.5,1,willResignActive didEnterBackground",
        "interruption,,,12.4,2,willResignActive didBecomeActive",
      ])
    let markdown = try workspace.run("sequences", "--format", "markdown").output
    #expect(
      markdown.hasPrefix(
        "## direct from not_loaded\n\nOS 12.4, seen 2 times:\n\n1. didFinishLaunching\n2. viewDidLoad\n"))
  }

  @Test func diffNamesWhatChanged() throws {
    try ingestTwoVersions()
    let changes = try workspace.run("sequences", "--diff", "12.4", "13", "--format", "csv").lines.dropFirst()
    #expect(
      changes.map { $0.dropFirst(25) } == [
        "added,viewIsAppearing", "dropped,viewDidLoad", "swapped,viewDidAppear didBecomeActive",
      ])
    #expect(try workspace.run("sequences", "--diff", "12.4", "18").errors.contains("no callbacks were logged on 18"))
  }

  @Test func rulesReachStoredAndNewLaunches() throws {
    let widget = #""route":"url_scheme","url":"shop-widget://a""#
    try workspace.run(
      "ingest", input: launchLine(1, widget) + lifecycle("5000 continueUserActivity activity_type=com.shop.order"))
    try workspace.write(
      "rules",
      "\u{feff}"
        + #"{"routes": [{"url": "shop-widget://*", "route": "widget"}, {"activityType": "*.order", "route": "Siri"}]}"#)
    #expect(try workspace.run("rules", "rules").code == 0)
    try workspace.run("ingest", input: launchLine(9, widget))
    #expect(try workspace.rows("select route from launches order by ts") == ["widget", "siri", "widget"])
    #expect(try workspace.run("rules").output.contains(#"{"activity_type":"*.order","route":"siri"}"#))

    let mistyped = try workspace.run("rules", "-", input: #"{"routes": [{"ulr": "a://*", "route": "x"}]}"#)
    #expect(mistyped.code == 65)
    #expect(mistyped.errors.contains("routes[0]"))
    #expect(mistyped.errors.contains("Did you mean url?"))
    try workspace.run("rules", "-", input: #"{"routes": []}"#)
    #expect(
      try workspace.rows("select route from launches order by ts") == ["url_scheme", "user_activity", "url_scheme"])
  }
}
