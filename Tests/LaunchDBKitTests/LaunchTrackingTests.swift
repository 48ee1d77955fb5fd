import Foundation
import LaunchDBKit
import Testing

@testable import LaunchTestSupport

@MainActor @Suite struct LaunchTrackingTests {
  @Test func everyTypeHasItsRouteAndDetail() {
    for (type, name, detail) in everyRoute {
      let route = LaunchRoute(type, rules: [widgetRule])
      #expect([route.name, route.detail] == [name, detail])
    }
  }

  @Test func aLateLinkIsTrackedOnceAndNotAsNormalFirst() {
    let sink = MemorySink()
    let app = PlayedApp(sinks: [sink])
    app.start(by: .normal, scenes: true)
    app.wait(400)
    app.kit.opened(by: .openedURL(url("shop://reset?token=s3cr3t")))
    app.leave()
    app.kit.recorder.waitForDelivery()
    #expect(sink.reading.events.filter { $0.attributes.type == .track }.map(\.attributes.route?.name) == ["url_scheme"])
    #expect(!sink.lines.value.joined().contains("s3cr3t"))
  }

  @Test func aPrewarmedLaunchIsAnnouncedWithoutBeingAskedFor() throws {
    let sink = MemorySink()
    let center = NotificationCenter()
    let routes = Locked([String]())
    let tracker = LaunchTracker(
      recorder: LaunchRecorder(sinks: [sink]), center: center, environment: ["ActivePrewarm": "1"]
    ) { route in
      routes.update { $0.append(route.name) }
    }
    tracker.didFinishLaunching()
    center.post(name: LifecycleEvent.becameActive.notificationName, object: nil)
    tracker.firstFrame()
    try eventually { routes.value == ["direct"] }
    #expect(sink.reading.launches.map(\.kind.startState) == [.prewarmed])
    #expect(sink.reading.launches.map(\.kind.measure) == ["didFinishLaunching..firstFrame"])
    withExtendedLifetime(tracker) {}
  }

  @Test func oneHandlerGetsTheWholeLifeCycleWhileItIsKept() {
    let center = NotificationCenter()
    let seen = Locked([LifecycleEvent]())
    var observer: LifecycleObserver? = LifecycleObserver(center: center) { event in seen.update { $0.append(event) } }
    for event in LifecycleEvent.allCases { center.post(name: event.notificationName, object: nil) }
    _ = observer.take()
    center.post(name: Notification.Name("UIApplicationDidBecomeActiveNotification"), object: nil)
    #expect(seen.value == LifecycleEvent.allCases)
    #expect(LifecycleEvent.becameActive.notificationName.rawValue == "UIApplicationDidBecomeActiveNotification")
  }

  @Test func stepsAreTimedAndDefaultsDoNotOverwrite() async throws {
    let sink = MemorySink()
    let app = PlayedApp(sinks: [sink])
    let suite = "launchdb-" + UUID().uuidString
    let defaults = try #require(UserDefaults(suiteName: suite))
    defer { defaults.removePersistentDomain(forName: suite) }
    defaults.set("dark", forKey: "theme")
    app.kit.startup.registerDefaults(["theme": "light", "size": 3], in: defaults)
    app.wait(1)
    app.kit.startup.run("Database") { app.wait(40) }
    app.kit.startup.runInBackground("Cache") { throw CancellationError() }
    await app.kit.startup.finish()
    app.kit.recorder.waitForDelivery()
    #expect(defaults.string(forKey: "theme") == "dark")
    #expect(defaults.integer(forKey: "size") == 3)
    #expect(sink.reading.names == ["Register Defaults", "Database", "Cache"])
    #expect(sink.reading.events[1].properties == #"{"duration_ms":40.0,"step":"launch"}"#)
    #expect(sink.reading.events[2].properties?.contains(#""error":"CancellationError""#) == true)
  }

  @Test func everyRouteReachesTheReportThroughAKilledServer() throws {
    let workspace = try Workspace()
    var server = try workspace.serve()
    let sink = SocketSink(path: workspace.path("s"), spool: URL(fileURLWithPath: workspace.path("spool")))
    for scenes in [true, false] {
      for (index, (type, _, _)) in everyRoute.enumerated() {
        let app = PlayedApp(sinks: [sink], rules: [widgetRule], run: scenes ? "scenes" : "classic")
        app.start(by: type, scenes: scenes)
        app.leave()
        if index == 5 { try server.stop(SIGKILL) }
        app.comeBack(by: type, scenes: scenes)
        if index == 9 { server = try workspace.serve() }
        app.kit.recorder.flush(timeout: (5..<9).contains(index) ? 0.1 : patience)
      }
    }
    #expect(sink.deliversEverything())

    let counts = Dictionary(grouping: everyRoute, by: \.route).mapValues(\.count).sorted { $0.key < $1.key }
    let expected = ["classic", "scenes"].flatMap { run in
      counts.flatMap { ["\(run),\($0),backgrounded,\($1),80", "\(run),\($0),not_loaded,\($1),300"] }
    }
    let report = try workspace.shell(
      "launchdb report --by run,route,start_state --format csv | cut -d, -f1-4,10 | cut -d. -f1")
    #expect(report.lines.dropFirst() == expected[...])
    let expectations = counts.flatMap { route, _ in
      ["not_loaded", "backgrounded"].map { #"{"route":"\#(route)","start_state":"\#($0)","tracked":true}"# }
    }
    #expect(try workspace.run("check", "-", input: #"{"expect":[\#(expectations.joined(separator: ","))]}"#).code == 0)
    #expect(try workspace.count("rejects") == 0)
  }
}
