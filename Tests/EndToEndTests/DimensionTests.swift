import Testing

@testable import LaunchTestSupport

@Suite struct DimensionTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    let urls = ["/p/1?utm=spring%20sale", "/p/2?a=1&utm=mail", "/p/3?utm=mail&promo_code=X1", "/help/a/b", ""]
    let lines = urls.enumerated().map { number, url in
      launchLine(
        number * 86_400 * 2,
        #""route":"universal_link","url":"https://a.example\#(url)","duration_ms":\#(number + 1),"user":{"tier":\#(number / 3)}"#
      )
    }
    try workspace.run("ingest", "--keep-param", "promo_code", input: lines.joined())
    try workspace.run("rules", "-", input: #"{"paths": ["/p/:id", "/help/*"]}"#)
  }

  private func counts(_ flags: String) throws -> [String] {
    try workspace.shell("launchdb report --format csv \(flags) | cut -d , -f 1,2").lines
  }

  @Test func groupsByEachNewDimension() throws {
    #expect(try counts("--by path") == ["path,launches", "/,1", "/help/*,1", "/p/:id,3"])
    #expect(try counts("--by query.utm") == ["query.utm,launches", "mail,2", "spring sale,1", ",2"])
    #expect(try counts("--by property.user.tier") == ["property.user.tier,launches", "0,3", "1,2"])
    #expect(try counts("--by week") == ["week,launches", "2026-03-02,4", "2026-03-09,1"])
    #expect(try counts("--by query.promo_code").contains("X1,1"))
  }

  @Test func filtersSortsAndLimits() throws {
    #expect(
      try counts("--by path --where query.utm=mail --where property.user.tier=0") == ["path,launches", "/p/:id,2"])
    #expect(try counts("--by path --week 2026-03-11") == ["path,launches", "/,1"])
    #expect(try counts("--by path --sort launches --limit 1") == ["path,launches", "/p/:id,3"])
    #expect(
      try workspace.run("list", "--sort", "duration_ms:asc", "--limit", "1").lines[1].hasSuffix(
        "/p/1?utm=spring%20sale"))
    #expect(try workspace.run("list", "--where", "query.utm=mail").lines.count == 3)
    #expect(try workspace.run("report", "--sort", "p90").errors.contains("Did you mean p90_ms?"))
  }

  @Test func aLinkWithAPathPointsToPath() throws {
    let outcome = try workspace.run("check", "-", input: #"{"expect":[{"link":"https://a.example/checkout"}]}"#)
    #expect(outcome.code == 65)
    #expect(outcome.errors.contains("as the path"))
    for (picks, code) in [(#""path":"/checkout""#, 1), (#""path":"/p/:id","query.utm":"mail""#, 0)] {
      #expect(try workspace.run("check", "-", input: #"{"expect":[{\#(picks)}]}"#).code == code)
    }
  }

  @Test func aFilterThatMatchesNothingSuggestsTheNearestValue() throws {
    #expect(try workspace.run("report", "--route", "universal_lnk").errors.contains("Did you mean universal_link?"))
    #expect(try workspace.run("list", "--path", "/p/2").errors.contains("Did you mean /p/:id?"))
  }

  @Test func sqlComesFromStdinOrAFile() throws {
    try workspace.write("q.sql", "\u{feff}-- All\r\nselect count(*) as n from launches;\r\n")
    #expect(
      try workspace.shell("launchdb sql --file q.sql --format csv; launchdb sql - --format csv < q.sql").lines == [
        "n", "5", "n", "5",
      ])
  }

  @Test(arguments: [
    ("report --by route,os_v", "route,os_version"), ("compare --base ru", "run="), ("report --since ''", ""),
  ])
  func bashCompletesDimensionsAndNoStrayFiles(line: String, expected: String) throws {
    let script =
      "source <(launchdb completions bash); COMP_WORDS=(launchdb \(line)); COMP_CWORD=3; _launchdb; echo \"${COMPREPLY[*]}\""
    #expect(
      try workspace.shell(
        "launchdb completions bash > c; " + script.replacing("<(launchdb completions bash)", with: "./c")
      ).output == expected + "\n")
  }

  @Test func anIncompleteLaunchSaysHowItEnded() throws {
    let workspace = try Workspace()
    let endings = ["900 didEnterBackground", "900 willTerminate", "900 viewDidLoad", "900 didBecomeActive"]
    for (number, last) in endings.enumerated() {
      let steps = ["\(number) didFinishLaunching", "50 willEnterForeground", last]
      try workspace.run("ingest", input: lifecycle(steps, process: "\(number)"))
    }
    #expect(try workspace.rows("select ending from launches order by ts") == ["left", "exited"])
    let rows = try workspace.run("report", "--by", "ending", "--outcome", "incomplete", "--format", "csv").lines
    #expect(rows.dropFirst().map { $0.prefix { $0 != "." } } == ["exited,1,0", "left,1,0", ",1,0"])
  }

  @Test func durationBucketsAreInTheirOrder() throws {
    let workspace = try Workspace()
    let durations = [4000, 249, 250, 999, 1000, 3999]
    try workspace.run("ingest", input: durations.map { launchLine($0, #""duration_ms":\#($0)"#) }.joined())
    let rows = try workspace.run("report", "--by", "duration_bucket", "--format", "csv").lines.dropFirst()
    #expect(
      rows.map { $0.prefix { $0 != "," } } == ["0-250", "250-500", "500-1000", "1000-2000", "2000-4000", "4000+"])
    #expect(try workspace.run("list", "--duration-bucket", "4000+", "--format", "csv").lines.count == 2)
  }

  @Test func notEqualLeavesLaunchesOut() throws {
    let workspace = try Workspace()
    let fields = [
      #""route":"push","app_version":"5.2.1""#, #""route":"widget","app_version":"5.3.0""#, #""route":"direct""#,
    ]
    try workspace.run("ingest", input: fields.enumerated().map { launchLine($0, $1) }.joined())
    func routes(_ flags: String) throws -> [String] {
      Array(try workspace.shell("launchdb report --by route --format csv \(flags) | cut -d, -f1").lines.dropFirst())
    }
    #expect(try routes("--where 'app_version!=5.2'") == ["direct", "widget"])
    #expect(try routes("--where 'app_version!=none' --where 'route!=push'") == ["widget"])
    #expect(try routes("--route push,widget --where 'route!=widget,direct'") == ["push"])
  }

  @Test(arguments: [
    ("version", "app_version"), ("build", "property.build"), ("utm_source", "query.utm_source"), ("devise", "device"),
  ])
  func aWrongDimensionSuggestsTheRightOne(typed: String, meant: String) throws {
    #expect(try Workspace().run("report", "--by", typed).errors.contains("Did you mean \(meant)?"))
  }
}
