import Foundation
import LaunchModel
import LaunchSystem

/// Gives each event its time, id and labels, and passes it to the sinks. Any thread may record, and none ever waits for
/// a sink.
public final class LaunchRecorder: @unchecked Sendable {
  /// Events are dropped, and counted, while this many wait for a sink that has stalled.
  private static let longestBacklog = 10_000

  private static let withoutContext: [Callback] =
    [.processStart, .firstFrame, .ready]
    + LifecycleEvent.allCases.filter { $0 != .willEnterForeground && $0 != .becameActive }.map(\.callback)

  private let sinks: [any LaunchSink]
  private let labels: Labels
  private let build: String?
  private let rules: RouteRules
  private let clock: @Sendable () -> Timestamp
  private let context: @Sendable () -> LaunchContext
  /// Begins with the time, which keeps the collector's index of processes in order.
  private let process: String
  private let keptParameters: [String]

  private let counts = Guarded((latest: Timestamp(microseconds: 0), backlog: 0, dropped: 0))

  private let queue = DispatchQueue(label: "launchdb.recorder", qos: .utility)
  /// These are used only on `queue`.
  private var serial = 0
  private lazy var redactor = Redactor(Secrets(keeping: keptParameters))
  private var announcer: LaunchAnnouncer?
  private var listeners: [@Sendable (LaunchRoute) -> Void] = []
  private var lastCallback = 0
  /// The app's own values for names of the context, in the launch that is under way.
  private var overrides: [String: any LaunchProperty] = [:]

  /// The socket if `LAUNCHDB_SOCKET` names one. Otherwise the unified log, or stdout where there is none. A release
  /// build on a device has no sink, since anybody with a cable can read its log.
  public static func defaultSinks(environment: [String: String] = ProcessInfo.processInfo.environment)
    -> [any LaunchSink]
  {
    #if os(Linux) || os(macOS) || targetEnvironment(simulator) || DEBUG
      defaultSinks(environment: environment, isInUsersHands: false)
    #else
      defaultSinks(environment: environment, isInUsersHands: true)
    #endif
  }

  static func defaultSinks(environment: [String: String], isInUsersHands: Bool) -> [any LaunchSink] {
    if let socket = SocketSink(environment: environment) { return [socket] }
    if isInUsersHands { return [] }
    #if canImport(os)
      return [UnifiedLogSink()]
    #else
      return [StandardOutputSink()]
    #endif
  }

  /// - Parameters:
  ///   - sinks: Where events go.
  ///   - rules: The app's own routes. The first match wins.
  ///   - labels: What every event is labelled with.
  ///   - keptParameters: URL parameters that look like secrets and are none, such as a `code` that names a coupon.
  public convenience init(
    sinks: [any LaunchSink] = defaultSinks(), rules: [LaunchRoute.Rule] = [], labels: LaunchLabels = LaunchLabels(),
    keptParameters: [String] = []
  ) {
    // The wall clock is read once. After that time only goes forward, so durations survive a change of the clock.
    let start = Timestamp.now
    let steadyStart = steadyMicroseconds()
    self.init(
      sinks: sinks, rules: rules, labels: labels, keptParameters: keptParameters,
      clock: { start + (steadyMicroseconds() - steadyStart) })
  }

  init(
    sinks: [any LaunchSink], rules: [LaunchRoute.Rule], labels: LaunchLabels, keptParameters: [String] = [],
    context: @escaping @Sendable () -> LaunchContext = { .current }, clock: @escaping @Sendable () -> Timestamp
  ) {
    self.sinks = sinks
    self.labels = labels.labels
    build = labels.build
    self.keptParameters = keptParameters
    self.rules = RouteRules(rules.map(\.rule))
    self.clock = clock
    self.context = context
    process = String(clock().microseconds, radix: 16) + "-" + String(UInt32.random(in: .min ... .max), radix: 16)
  }

  /// Records one of the app's own events. It belongs to the latest launch.
  public func track(_ name: String, _ properties: [String: any LaunchProperty] = [:]) {
    record(Event(track: name, properties))
  }

  /// How many events were lost because a sink had stalled.
  public var droppedEvents: Int { counts.withLock { $0.dropped } }

  /// Tracks the launch in progress without waiting for more callbacks, and waits until the sinks have delivered
  /// everything. Returns false if they haven't in time. This is for tests and tools: an app needn't call it.
  @discardableResult
  public func flush(timeout: TimeInterval = 5) -> Bool {
    let deadline = Date(timeIntervalSinceNow: timeout)
    let written = DispatchSemaphore(value: 0)
    queue.async { [self] in
      announce(announcer?.settle() ?? [])
      written.signal()
    }
    return written.wait(timeout: .now() + timeout) == .success && sinks.allSatisfy { $0.flush(until: deadline) }
  }

  /// Never the same time twice, so that events keep their order.
  func now() -> Timestamp {
    let time = clock()
    return counts.withLock { counts in
      counts.latest = max(time, counts.latest + 1)
      return counts.latest
    }
  }

  /// Records a callback. Its launch gets the properties.
  func record(callback event: Event, properties: [String: any LaunchProperty] = [:], at time: Timestamp? = nil) {
    enqueue(at: time) { [self] time in
      var event = event
      let all = properties.merging(context(for: event, given: properties)) { own, _ in own }
      event.properties = all.isEmpty ? nil : LaunchProperties(all).launchPropertyJSON
      write(event, at: time)
    }
  }

  func record(_ event: Event, at time: Timestamp? = nil) {
    enqueue(at: time) { [self] in write(event, at: $0) }
  }

  /// The build and the context go on each callback that can open the app, since a launch may end at any of them.
  private func context(for event: Event, given own: [String: any LaunchProperty]) -> [String: any LaunchProperty] {
    if event.attributes.callback == .willResignActive { overrides = [:] }
    guard !Self.withoutContext.contains(where: { $0 == event.attributes.callback }) else { return [:] }
    overrides.merge(own.filter { Properties.contextNames.contains($0.key) }) { $1 }
    var properties = context().properties.merging(overrides) { $1 }
    if let build { properties["build"] = build }
    return properties
  }

  private func enqueue(at time: Timestamp?, _ work: @escaping @Sendable (Timestamp) -> Void) {
    let hasRoom = counts.withLock { counts in
      let hasRoom = counts.backlog < Self.longestBacklog
      if hasRoom { counts.backlog += 1 } else { counts.dropped += 1 }
      return hasRoom
    }
    guard hasRoom else { return }
    let time = time ?? now()
    queue.async { [self] in
      work(time)
      counts.withLock { $0.backlog -= 1 }
    }
  }

  func trackLaunches(notifying listener: (@Sendable (LaunchRoute) -> Void)?) {
    queue.async { [self] in
      announcer = announcer ?? LaunchAnnouncer(rules: rules)
      listeners += listener.map { [$0] } ?? []
    }
  }

  private func write(_ event: Event, at time: Timestamp) {
    serial += 1
    var event = event
    event.key = EventKey(time: time, hash: Int64(serial))
    event.rank = event.lifeCycleRank
    event.id = "\(process)-\(serial)"
    event.process = ProcessKey(name: process)
    event.labels = labels
    // The collector needn't have the app's rules, so the route that they give is spelled out.
    if let route = Evidence(of: event, rules: rules)?.route, event.attributes.type == .lifecycle {
      event.attributes.route = route
    }

    var redacted = event
    redactor.redact(&redacted)
    for sink in sinks { sink.write(redacted.json(fitting: sink.longestLine)) }

    guard event.attributes.type == .lifecycle, announcer != nil else { return }
    lastCallback = serial
    announce(announcer?.take(redacted) ?? [])
    queue.asyncAfter(deadline: .now() + LaunchAnnouncer.settlingSeconds) { [weak self, awaited = lastCallback] in
      if let self, lastCallback == awaited { announce(announcer?.settle() ?? []) }
    }
  }

  private func announce(_ launches: [Launch]) {
    for launch in launches {
      var event = Event(track: LaunchTracker.eventName, ["start_state": launch.kind.startState.rawValue])
      event.attributes.route = launch.kind.route
      event.url = launch.url
      event.detail = launch.detail
      // It has its launch's time, so it belongs to that launch even if another has begun since.
      write(event, at: launch.key.time)
      let route = LaunchRoute(route: launch.kind.route, detail: launch.detail, url: launch.url)
      for listener in listeners { listener(route) }
    }
  }
}
