import Foundation
import LaunchDBKit
import Testing

@testable import LaunchTestSupport

@MainActor @Suite struct LaunchDetailTests {
  private func report(_ sink: MemorySink, by dimensions: String) throws -> [String] {
    let workspace = try Workspace()
    try workspace.run("ingest", input: sink.lines.value.joined(separator: "\n"))
    return try workspace.run("report", "--by", dimensions, "--format", "csv").lines.dropFirst().map {
      $0.split(separator: ",", omittingEmptySubsequences: false).prefix(3).joined(separator: ",")
    }
  }

  @Test func aLinkThatNoPathHandlerTakesIsDead() throws {
    let sink = MemorySink()
    let seen = Locked([String]())
    let app = PlayedApp(sinks: [sink])
    app.kit.links.register(host: "Shop.example", path: "/p/:id") { link in
      seen.update { $0.append(link.parameters["id"] ?? "") }
      app.wait(5000)
      return link.parameters["id"] == "a/b"
    }
    app.kit.links.fallback = { link in seen.update { $0.append(link.url.path) } }
    app.start(by: .openedURL(url("https://shop.example/p/a%2Fb")), scenes: true)
    for path in ["/p/gone", "/old"] {
      app.leave()
      app.comeBack(by: .openedURL(url("https://shop.example" + path)), scenes: true)
    }
    app.kit.recorder.waitForDelivery()
    #expect(seen.value == ["a/b", "gone", "/p/gone", "/old"])
    #expect(sink.reading.launches.map(\.kind.handled) == [true, false, false])
    #expect(DeepLink(url: url("shop://a")).source == .app)
  }

  @Test func aLaunchHasItsCampaignAndBuild() throws {
    let sink = MemorySink()
    let app = PlayedApp(sinks: [sink], build: "812")
    let push = LaunchType.notification(identifier: "A1", trigger: .remote)
    app.start(by: push, scenes: true)
    app.kit.opened(by: push, properties: ["campaign": "spring"])
    app.leave()
    app.kit.opened(by: .openedURL(url("shop://sale")), properties: ["campaign": "winter"])
    app.comeBack(by: .normal, scenes: true)
    app.kit.recorder.waitForDelivery()
    #expect(try report(sink, by: "property.campaign,property.build") == ["spring,812,1", "winter,812,1"])
  }

  @Test func propertiesTakeDatesIntegersAndDictionaries() {
    let cart = LaunchProperties(["items": UInt8(2), "total": UInt64.max, "tags": ["a": true]])
    let properties = LaunchProperties(["at": Date(timeIntervalSince1970: 1.5), "cart": cart])
    #expect(
      properties.launchPropertyJSON
        == #"{"at":"1970-01-01T00:00:01.500000Z","cart":{"items":2,"tags":{"a":true},"total":18446744073709551615}}"#)
    #expect(Date(timeIntervalSince1970: .nan).launchPropertyJSON == "null")
  }

  @Test func theAppIsToldOfALaunchWithTheParametersThatItKeeps() {
    let center = NotificationCenter()
    let urls = Locked([String?]())
    let kit = LaunchDB(sinks: [], center: center, keptParameters: ["code"]) { route in
      urls.update { $0.append(route.url?.absoluteString) }
    }
    kit.launches.didFinishLaunching(.openedURL(url("shop://a?code=TEN&token=t")))
    center.post(name: LifecycleEvent.becameActive.notificationName, object: nil)
    kit.recorder.waitForDelivery()
    #expect(urls.value == ["shop://a?code=TEN&token=REDACTED"])
  }

  @Test func earlyAndAwaitedStepsAndTheDrawnFrameBelongToTheLaunch() async throws {
    let sink = MemorySink()
    let workspace = try Workspace()
    let app = PlayedApp(sinks: [sink])
    app.kit.startup.run("Early") { app.wait(30) }
    app.start(by: .normal, scenes: true)
    app.kit.launches.firstFrameAfterDrawing()
    app.wait(50)
    await app.kit.startup.run("Awaited") {
      await withCheckedContinuation { done in DispatchQueue.main.async { done.resume() } }
      app.wait(20)
    }
    app.kit.recorder.waitForDelivery()
    try workspace.run("ingest", input: sink.lines.value.joined(separator: "\n"))
    let steps = "select name, round(duration_ms) from phases where kind = 'step' or name like '%Frame' order by 1"
    #expect(try workspace.rows(steps) == ["Awaited,20.0", "Early,30.0", "didBecomeActive..firstFrame,50.0"])
  }

  @Test(arguments: [true, false]) func aStartThatSatInTheBackgroundIsNoColdStart(scenes: Bool) async throws {
    let sink = MemorySink()
    let app = PlayedApp(sinks: [sink])
    app.kit.launches.didFinishLaunching()
    for _ in 0..<2000 where scenes && !sink.reading.names.contains("didEnterBackground") {
      try await Task.sleep(nanoseconds: 50_000_000)
    }
    app.wait(3000)
    if scenes { app.kit.sceneWillConnect([]) }
    app.comeBack(by: .normal, scenes: scenes)
    app.kit.recorder.waitForDelivery()
    #expect(sink.reading.launches.map(\.kind.outcome) == [.background, .foreground])
    #expect(sink.reading.launches.map(\.kind.startState) == [.notLoaded, .backgrounded])
  }

  @Test func aSlowStartUnderScenesIsAColdStart() {
    let sink = MemorySink()
    let app = PlayedApp(sinks: [sink])
    app.kit.launches.didFinishLaunching()
    app.wait(3000)
    app.kit.sceneWillConnect([])
    app.post(.willEnterForeground, .becameActive)
    app.kit.recorder.waitForDelivery()
    #expect(sink.reading.launches.map { $0.durationMilliseconds?.rounded() } == [3000])
  }

  @Test func aSceneThatTheSystemAsksForIsNoColdStart() async throws {
    let sink = MemorySink()
    let app = PlayedApp(sinks: [sink])
    app.kit.launches.didFinishLaunching()
    app.kit.sceneWillConnect([])
    for _ in 0..<400 where !sink.reading.names.contains("didEnterBackground") {
      try await Task.sleep(nanoseconds: 50_000_000)
    }
    app.wait(8000)
    app.comeBack(by: .normal, scenes: true)
    app.kit.recorder.waitForDelivery()
    #expect(sink.reading.launches.map(\.kind.outcome) == [.background, .foreground])
    #expect(sink.reading.launches.map(\.durationMilliseconds) == [nil, 80])
  }
}
