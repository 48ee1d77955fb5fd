import Foundation
import LaunchDBKit

// Prints the seconds that one cold start by link spends in LaunchDBKit on the calling thread.

struct NoSink: LaunchSink {
  func write(_ line: String) {}
}

let center = NotificationCenter()
guard let link = URL(string: "shop://cart/7?utm_campaign=spring") else { exit(1) }
// UIKit has read the bundle and the environment before any code of an app's runs.
_ = (Bundle.main.infoDictionary, ProcessInfo.processInfo.environment)

let start = DispatchTime.now()
let launchDB = LaunchDB(sinks: [NoSink()], center: center)
launchDB.launches.didFinishLaunching()
launchDB.links.register(scheme: "shop", host: "cart") { _ in }
launchDB.startup.run("Open Database") {}
launchDB.sceneWillConnect([.openedURL(link)])
center.post(name: LifecycleEvent.willEnterForeground.notificationName, object: nil)
center.post(name: LifecycleEvent.becameActive.notificationName, object: nil)
launchDB.launches.firstFrame()
print(Double(DispatchTime.now().uptimeNanoseconds - start.uptimeNanoseconds) / 1e9)
