import LaunchDBKit
import Testing

@testable import LaunchTestSupport

@MainActor @Suite struct DeepLinkTests {
  let sink = MemorySink()
  let app: PlayedApp
  let ran = Locked([String]())

  init() {
    app = PlayedApp(sinks: [sink])
  }

  private func register(_ name: String, host: String?) {
    app.kit.links.register(scheme: "shop", host: host) { [ran] link in ran.update { $0.append("\(name) \(link.url)") } }
  }

  @Test func aLinkWaitsAndRunsOnceWithTheLatestHandler() {
    #expect(app.kit.links.open(url("shop://cart/1"), from: .system) == .waiting)
    #expect(app.kit.links.open(url("shop://cart/1"), from: .system) == .waiting)
    register("old", host: "cart")
    register("new", host: "Cart")
    #expect(ran.value.isEmpty)
    app.post(.becameActive, .willResignActive, .becameActive)
    #expect(ran.value == ["new shop://cart/1"])
  }

  @Test func theCallerIsToldWhenThereIsNoHandler() {
    register("any", host: nil)
    app.kit.links.fallback = { [ran] link in ran.update { $0.append("fallback \(link.url)") } }
    app.kit.links.open(url("other://a"))
    app.post(.becameActive)
    #expect(app.kit.links.open(url("other://b")) == .noHandler)
    #expect(app.kit.links.open(url("SHOP://c")) == .handled)
    #expect(ran.value == ["fallback other://a", "fallback other://b", "any SHOP://c"])
  }

  @Test func theReportListsDeadLinks() throws {
    register("cart", host: "cart")
    app.start(by: .openedURL(url("shop://gone/1")), scenes: true)
    app.leave()
    app.comeBack(by: .normal, scenes: true)
    app.kit.links.open(url("shop://cart"))
    app.kit.recorder.waitForDelivery()
    #expect(sink.reading.launches.map(\.kind.route.name) == ["url_scheme", "direct", "in_app_link"])

    let workspace = try Workspace()
    try workspace.run("ingest", input: sink.lines.value.joined(separator: "\n"))
    let report = try workspace.shell("launchdb report --by link,handled --format csv | cut -d, -f1-3")
    #expect(report.lines.dropFirst() == ["shop://cart,true,1", "shop://gone,false,1", ",,1"])
  }
}
