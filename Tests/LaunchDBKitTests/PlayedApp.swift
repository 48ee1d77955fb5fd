import Foundation
import LaunchModel

@testable import LaunchDBKit
@testable import LaunchTestSupport

final class Locked<Value>: @unchecked Sendable {
  private let lock = NSLock()
  private var stored: Value

  init(_ value: Value) { stored = value }
  var value: Value { lock.withLock { stored } }
  func update(_ change: (inout Value) -> Void) { lock.withLock { change(&stored) } }
}

struct MemorySink: LaunchSink {
  let lines = Locked([String]())
  var longestLine = 1 << 20

  func write(_ line: String) { lines.update { $0.append(line) } }
  var reading: Reading { Reading(lines.value.joined(separator: "\n")) }
}

/// An app with LaunchDBKit in it, with a clock and a notification center of its own, driven as UIKit would drive it.
@MainActor
struct PlayedApp {
  let center = NotificationCenter()
  let kit: LaunchDB
  private let clock: Locked<Timestamp>

  init(
    sinks: [any LaunchSink], rules: [LaunchRoute.Rule] = [], run: String? = nil, build: String? = nil,
    context: Locked<LaunchContext> = Locked(LaunchContext())
  ) {
    let clock = Locked(nineOClock)
    var labels = LaunchLabels()
    labels.run = run
    labels.build = build
    self.clock = clock
    kit = LaunchDB(
      recorder: LaunchRecorder(
        sinks: sinks, rules: rules, labels: labels, context: { context.value }, clock: { clock.value }), center: center)
  }

  func wait(_ milliseconds: Int64) { clock.update { $0 = $0 + milliseconds * 1000 } }

  func post(_ events: LifecycleEvent...) {
    for event in events { center.post(name: event.notificationName, object: nil) }
  }

  /// Takes 300 ms.
  func start(by type: LaunchType, scenes: Bool) {
    kit.launches.didFinishLaunching(scenes ? .normal : type)
    wait(100)
    if scenes { kit.sceneWillConnect(type == .normal ? [] : [type]) }
    if scenes { post(.willEnterForeground) } else if type != .normal { kit.opened(by: type) }
    wait(200)
    post(.becameActive)
  }

  func leave() {
    wait(5000)
    post(.willResignActive, .enteredBackground)
    wait(5000)
  }

  /// Takes 80 ms. Under scenes the route comes before the foregrounding, and without them after.
  func comeBack(by type: LaunchType, scenes: Bool) {
    if scenes, type != .normal { kit.opened(by: type) }
    wait(10)
    post(.willEnterForeground)
    if !scenes, type != .normal { kit.opened(by: type) }
    wait(80)
    post(.becameActive)
  }
}

func url(_ text: String) -> URL { URL(string: text) ?? URL(fileURLWithPath: text) }

let widgetRule = LaunchRoute.Rule(url: "shop-widget://*", route: "widget")

let everyRoute: [(type: LaunchType, route: String, detail: String?)] = [
  (.normal, "direct", nil), (.notification(identifier: "sale", trigger: .remote), "push", "sale"),
  (.notification(identifier: "timer", trigger: .local), "local_notification", "timer"),
  (.notification(identifier: "odd", trigger: .unknown), "notification", "odd"),
  (.openedURL(url("shop://cart")), "url_scheme", nil), (.openedURL(url("file:///a.pdf")), "file", nil),
  (.openedURL(url("shop-widget://orders")), "widget", nil),
  (.shortcutItem(type: "com.shop.scan"), "quick_action", "com.shop.scan"),
  (
    .userActivity(.init(type: "NSUserActivityTypeBrowsingWeb", webpageURL: url("https://a.example/p"))),
    "universal_link", nil
  ),
  (
    .userActivity(.init(type: "com.apple.corespotlightitem", userInfo: ["kCSSearchableItemActivityIdentifier": "p7"])),
    "spotlight", "p7"
  ),
  (
    .userActivity(.init(type: "com.apple.corespotlightquerycontinuation", userInfo: ["kCSSearchQueryString": "tea"])),
    "spotlight", "tea"
  ),
  (.userActivity(.init(type: "OrderIntent", intent: "OrderIntent")), "siri", "OrderIntent"),
  (
    .userActivity(.init(type: "Orders", userInfo: ["WGWidgetUserInfoKeyKind": "Orders"], intent: "Setup")), "widget",
    "Orders"
  ),
  (.userActivity(.init(type: "NSUserActivityTypeLiveActivity")), "live_activity", "NSUserActivityTypeLiveActivity"),
  (.userActivity(.init(type: "com.shop.reading")), "user_activity", "com.shop.reading"),
  (.other(route: "handoff"), "handoff", nil), (.other(route: "CarPlay"), "car_play", nil),
]
