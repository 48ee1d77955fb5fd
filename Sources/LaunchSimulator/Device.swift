import LaunchModel
import LaunchStore

/// A simulator, or a substitute for one, that can install and open an app and provide its log.
package protocol Device: AnyObject {
  /// Its name is the label `device`.
  var labels: Labels { get }

  func installedApp(_ bundleID: String) throws -> AppBundle?
  func install(_ app: AppBundle) throws
  func uninstall(_ bundleID: String) throws
  /// Runs a command of the user's.
  func setUp(_ bundleID: String, with command: String) throws
  /// Lets links of these schemes reach the app with no prompt, and with this environment, until `restore`.
  func prepareForLinks(to bundleID: String, schemes: [String], environment: [String: String]) throws
  func restore()

  func launch(_ bundleID: String, arguments: [String], environment: [String: String]) throws
  func terminate(_ bundleID: String) throws
  /// Returns false if no app handles it.
  func open(_ url: String) throws -> Bool
  /// Puts another app in front until `waiting` returns, which leaves the home screen there.
  func cover(while waiting: () throws -> Void) throws

  /// Begins the log of an app, which may have several builds.
  func startLog(of builds: [AppBundle]) throws
  /// What has been logged since this was last emptied.
  var log: DeviceLog { get set }
  /// A steady clock, in seconds.
  var now: Double { get }
  /// Returns when there may be more in the log, and after `seconds` at the latest. Throws `CancellationError` at Ctrl-C.
  func waitForLog(seconds: Double) throws
}

package struct DeviceLog {
  /// One opening gives a few dozen. The limit bounds memory when an app floods the log with events of its own.
  private static let capacity = 10_000

  package var events: [Event] = []
  package var rejects: [Reject] = []
  /// The app that the latest link went to.
  package var linkTaker: String?

  package init() {}

  mutating func add(_ batch: Batch) {
    for event in batch.events where events.count < Self.capacity * (event.attributes.type == .track ? 1 : 2) {
      events.append(event)
    }
    let otherApps = Set(events.filter { $0.attributes.callback == .otherApp }.map(\.process))
    events.removeAll { otherApps.contains($0.process) }
    rejects += batch.rejects.prefix(max(0, 100 - rejects.count))
  }

  func has(_ callback: Callback) -> Bool { events.contains { $0.attributes.callback == callback } }
}
