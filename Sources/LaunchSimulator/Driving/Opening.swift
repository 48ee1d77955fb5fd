import LaunchFormats
import LaunchHistory
import LaunchModel
import LaunchStore

/// One attempt by `drive` or `ab` to open the app, with the events that the log gave for it. It is stored whole or dropped.
package struct Opening {
  /// Why the attempt didn't produce a timed launch.
  package enum Problem: Hashable, Sendable {
    case crashed, neverActive
    case neverShown, noHandler, behindAlert
    case takenBy(app: String)
    /// The app came up, and never logged the text of `--ready`.
    case neverReady(text: String)

    /// Whether it is the app's own failure, which is stored as an incomplete launch.
    package var isLaunch: Bool { self == .crashed || self == .neverActive }
  }

  package let scenario: Scenario
  package let app: AppBundle
  package var properties: [String: String] = [:]
  package var log = DeviceLog()
  package var problem: Problem?

  init(of app: AppBundle, by scenario: Scenario) {
    self.app = app
    self.scenario = scenario
  }

  /// Its events, with what launchdb knows and the log may not show: the route, the state, the build and the scenario.
  private var stampedEvents: [Event] {
    var events = log.events.sorted { $0.position < $1.position }
    if let first = events.firstIndex(where: { $0.attributes.callback?.role != .request }),
      events[first].attributes.callback == .processExited
    {
      events.insert(Self.start(before: events[first]), at: first)
    }
    let opener = events.firstIndex { event in
      let role = event.attributes.callback?.role
      return role == .startMarker || role == .willEnterForeground || event.attributes.callback == .request
        || event.attributes.callback?.isAppleTiming == true
    }
    if let opener, events[opener].url == nil, events[opener].attributes.route ?? .direct == .direct {
      events[opener].attributes.route = scenario.route
      events[opener].url = scenario.redactedURL
    }
    if let opener, scenario.origin == .backgrounded, events[opener].attributes.callback?.role != .startMarker {
      events[opener].attributes.state = .background
    }
    let stamp = Properties.json(of: properties.merging(["scenario": scenario.name]) { $1 })
    for index in events.indices {
      events[index].labels.setDefault(.appVersion, to: app.version)
      if events[index].attributes.reporter == .system { events[index].labels.bundleID = app.bundleID }
      if let stamp, events[index].attributes.type != .track { events[index].fillIn(properties: stamp) }
    }
    return events
  }

  /// All its events are of the one app, whichever process logged them.
  package var launch: Launch? {
    let launches = History(ofOneProcess: stampedEvents).launches.filter { $0.kind.outcome != .background }
    return launches.first { $0.durationMilliseconds != nil } ?? launches.first
  }

  package var batch: Batch {
    var batch = Batch()
    for event in stampedEvents { batch.add(event) }
    for reject in log.rejects { batch.add(reject) }
    return batch
  }

  /// A process can die before anything else is logged of it.
  private static func start(before exit: Event) -> Event {
    var start = exit
    start.attributes.callback = .bootstrapSuccess
    start.key.hash &+= 1
    start.rank = start.lifeCycleRank
    return start
  }
}
