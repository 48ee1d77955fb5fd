import LaunchModel

extension Event {
  /// Callbacks at random, so that the histories include all that UIKit would never send.
  static func random(_ random: inout Seeded, count: Int) -> [Event] {
    let names = [
      "willEnterForeground", "willEnterForeground", "didBecomeActive", "didBecomeActive", "didBecomeActive",
      "willResignActive",
      "didEnterBackground", "didEnterBackground", "sceneWillConnect", "inactive", "openURL url=a://1",
      "openURL url=a://2",
      "didReceiveRemoteNotification", "performFetch", "viewDidAppear", "firstFrame", "supportedInterfaceOrientations",
      "Seen type=track", "Seen type=track", "whole type=launch route=push", "Load type=track step=a duration_ms=5",
      "willTerminate",
    ]
    let markers = ["didFinishLaunching", "processStart prewarmed=true", "didFinishLaunching state=background"]
    let startRate = random.pick([0, 0.02, 0.15])
    return ["a", "b"].flatMap { process in
      var now = 0
      let steps = (0..<count).map { number in
        now += random.pick([0, 5, 300, 900, 1500, 3000, 70_000])
        let label = random.chance(0.04) ? " \(random.pick(["os_version", "device", "app"]))=\(random.below(3) + 1)" : ""
        return "\(now) \(random.pick(random.chance(startRate) ? markers : names)) id=\(process)\(number)\(label)"
      }
      return Reading(lifecycle(steps, process: process)).events
    }
  }
}

extension SystemLog {
  /// Runs of one app, with the launches that they should give. With `logsCallbacks`, the app reports them too.
  static func history(in layout: PrintedLayout, logsCallbacks: Bool, _ random: inout Seeded) -> ([String], [String]) {
    let actions = [("notification", "UINotificationResponseAction"), ("url_scheme", "UIOpenURLAction")]
    var log = SystemLog(layout)
    var lines = [String]()
    var launches = [String]()
    var now = 1000
    func callback(_ name: String, at time: Int) { if logsCallbacks { lines.append(log.own(name, at: time)) } }
    for _ in 0..<1 + random.below(3) {
      log.pid += 1
      for visit in 0..<1 + random.below(3) {
        let action = random.chance(0.5) ? random.pick(actions) : nil
        let isAsked = action == nil && random.chance(0.5)
        let duration = 100 + random.below(200)
        if isAsked { lines.append(log.request(at: now - 50)) }
        if visit == 0 {
          lines += log.bootstrap(at: now) + log.starting(at: now + 20)
          callback("application(_:didFinishLaunchingWithOptions:)", at: now + 30)
          if let action { lines.append(log.action(action.1, at: now + 40)) }
          lines += [log.ready(at: now + duration)] + log.active(at: now + 400)
          callback("applicationDidBecomeActive", at: now + 405)
        } else {
          if let action { lines.append(log.action(action.1, at: now - 10)) }
          callback("applicationWillEnterForeground", at: now - 5)
          lines += log.returning(at: now) + log.active(at: now + duration)
          callback("applicationDidBecomeActive", at: now + duration + 5)
        }
        let route = action?.0 ?? (isAsked || logsCallbacks ? "direct" : "unknown")
        let timed = !logsCallbacks ? duration : visit == 0 ? 375 : duration + 10
        launches.append("\(route) \(visit == 0 ? "not_loaded" : "backgrounded") \(timed)")
        if random.chance(0.3) { lines += log.reasons([13, 12, -13, -12], from: 0, at: now + 3000) }
        lines += log.leaving(at: now + 5000)
        callback("applicationDidEnterBackground", at: now + 5010)
        if random.chance(0.3) {
          lines.append(log.action("UISFetchContentInBackgroundAction", at: now + 8000))
          callback("application(_:performFetchWithCompletionHandler:)", at: now + 8010)
          launches.append("background_fetch backgrounded background")
        }
        now += 15_000
      }
      if random.chance(0.5) { lines.append(log.exit(at: now - 2000)) }
    }
    return (lines, launches)
  }
}
