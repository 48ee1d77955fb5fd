import Foundation
import LaunchModel
import LaunchQuery
import Testing

@testable import LaunchTestSupport

@Suite struct ReleaseTests {
  let workspace: Workspace

  init() throws {
    workspace = try Workspace()
  }

  private func page(_ flags: String = "") throws -> String {
    try workspace.shell("launchdb report --format html \(flags)").output
  }

  @Test func aCampaignKeepsItsPurchaseThroughATripToTheBank() throws {
    func visit(_ process: String, returningBy route: String = "willEnterForeground", buyingAt time: Int) -> String {
      lifecycle(
        "0 didFinishLaunching url=shop://a?utm_campaign=spring", "300 didBecomeActive", "9000 didEnterBackground",
        "60000 willEnterForeground",
        "60010 \(route)", "60200 didBecomeActive", "\(time) Purchase type=track", "\(time + 1) Purchase type=track",
        process: process)
    }
    let visits = [
      visit("a", buyingAt: 70_000), visit("b", buyingAt: 1_830_000),
      visit("c", returningBy: "performActionFor", buyingAt: 70_000),
    ]
    try workspace.run(
      "ingest",
      input: visits.joined() + lifecycle("0 didFinishLaunching url=shop://a?utm_campaign=spring", process: "crash"))
    func converted(_ flags: String = "") throws -> [String] {
      try workspace.shell("launchdb report --by route --converts Purchase --format csv \(flags) | cut -d, -f1,12,13")
        .lines
    }
    #expect(
      try converted() == [
        "route,converted,conversion", "direct,1,0.5", "quick_action,1,1.0", "url_scheme,1,\(1.0 / 3)",
      ])
    #expect(try converted("--within 1h").last == "url_scheme,2,\(2.0 / 3)")
    #expect(try workspace.run("report", "--converts", "purchase").errors.contains("Did you mean Purchase?"))
    #expect(try page("--converts Purchase").contains(/<td>spring<\/td>.*33\.3%/))
  }

  @Test func aVersionTakesInItsPatchesUnlessItIsOneItself() throws {
    let versions = ["5.2.0", "5.2.1", "5.20.0", "5.3", "5.3.1"]
    try workspace.run(
      "ingest", input: versions.enumerated().map { launchLine($0, #""route":"push","app_version":"\#($1)""#) }.joined())
    for (wanted, expected) in [("5.2", ["5.2.0", "5.2.1"]), ("5.3", ["5.3"])] {
      let rows = try workspace.run("report", "--by", "app_version", "--app-version", wanted, "--format", "csv").lines
      let found: [String] = rows.dropFirst().map { $0.components(separatedBy: ",")[0] }
      #expect(found == expected)
    }
  }

  @Test func goneProductsAreOneRowAndAnOldPageSaysSoFirst() throws {
    let urls = (0..<150).map { "https://shop.example/p/\($0)" } + ["shop://wishlist", "shop://orders"]
    try workspace.run(
      "ingest",
      input: urls.enumerated().map { launchLine($0, #""route":"deep_link","handled":false,"url":"\#($1)""#) }.joined())
    let page = try page()
    let rows = page.matches(of: /<tr><td>(shop[^<]*)<\/td><td[^>]*>(\d+)/).map { "\($0.1) \($0.2)" }
    #expect(rows == ["shop.example/p/* 150", "shop://orders 1", "shop://wishlist 1"])
    #expect(page.contains(#"class="lead">The newest launch is"#))
  }

  @Test func metricKitAloneGetsASentenceOfItsOwn() throws {
    try workspace.run("ingest", input: metricKitPayload())
    #expect(try page().contains(#"class="lead">By MetricKit, a cold start takes 106 ms"#))
  }
}
