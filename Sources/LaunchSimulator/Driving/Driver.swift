import LaunchModel
import LaunchText

/// Brings an app into a state, opens it, and collects what the log shows of that. Times come only from the log.
package final class Driver {
  package struct Settings {
    package var arguments: [String] = []
    package var environment: [String: String] = [:]
    package var setup: String?
    /// How many seconds a launch may take.
    package var timeout = 30.0
    /// What the app is expected to log when it is ready.
    package var readyText: String?

    package init() {}
  }

  private enum Seconds {
    /// A launch straight after `terminate` is slowed by what the last one left behind.
    static let settling = 0.5
    /// A start's duration, and the app's own first frame, are logged a moment after it is in front.
    static let lastLines = 3.0
    /// An app that is on the screen and not active for this long, and for half the timeout, is behind an alert.
    static let activation = 5.0
    static let silence = 0.2
  }

  /// A busy simulator loses a link or a line now and then, so a miss is final only after this many in a row.
  private static let mostMisses = 3

  package let device: any Device
  /// How many openings missed and were then made again with success.
  package private(set) var repeatedOpenings = 0
  /// The build that an update is installed over.
  private var base: AppBundle
  /// The paths of the builds that have been seen to get ready.
  private var readyBuilds: Set<String> = []
  private let settings: Settings
  private var app: AppBundle
  private var isInFront = false
  private var logsLeaving = true
  private var marksReady: Bool
  /// The pids of earlier runs. Their lines can come late, and their end was our own doing.
  private var earlierPIDs: Set<Int> = []

  package init(_ app: AppBundle, on device: any Device, settings: Settings) {
    self.app = app
    base = app
    self.device = device
    self.settings = settings
    marksReady = settings.readyText != nil
  }

  package func begin(builds: [AppBundle], scenarios: [Scenario]) throws {
    if scenarios.contains(where: { $0.url != nil }) {
      let schemes = Set(scenarios.compactMap(\.customScheme)).sorted()
      try device.prepareForLinks(to: app.bundleID, schemes: schemes, environment: settings.environment)
    }
    try device.startLog(of: builds)
  }

  /// An install over an old build can leave the old code, so with `clean` that is removed first.
  package func install(_ build: AppBundle, clean: Bool) throws {
    app = build
    isInFront = false
    marksReady = settings.readyText != nil
    if clean { try device.uninstall(build.bundleID) }
    try device.install(build)
    try setUp()
  }

  package func setUp() throws {
    if let command = settings.setup { try device.setUp(app.bundleID, with: command) }
  }

  /// An opening that misses is made again. One that is returned with such a problem has missed each time.
  package func open(_ scenario: Scenario) throws -> Opening {
    var opening = try attempt(scenario)
    for misses in 1..<Self.mostMisses where opening.problem?.isLaunch == false {
      opening = try attempt(scenario)
      if opening.problem?.isLaunch != false { repeatedOpenings += misses }
    }
    // Every other opening would wait out its timeout too, and `ready` would go unjudged.
    if let problem = opening.problem, case .neverReady = problem {
      throw Failure(.usage, "\(app.path): \(problem.advice(for: scenario))")
    }
    return opening
  }

  private func attempt(_ scenario: Scenario) throws -> Opening {
    var opening = Opening(of: app, by: scenario)
    opening.problem = try prepare(for: scenario.origin)
    guard opening.problem == nil else { return opening }
    forgetLog()
    if let url = scenario.url {
      if try !device.open(url) { opening.problem = .noHandler }
    } else {
      try device.launch(app.bundleID, arguments: settings.arguments, environment: settings.environment)
    }
    if opening.problem == nil { opening.problem = try collect(&opening) }
    if case .takenBy(let other) = opening.problem { try device.terminate(other) }
    isInFront = opening.problem == nil
    return opening
  }

  private func prepare(for origin: Scenario.Origin) throws -> Opening.Problem? {
    if origin == .fresh { try install(app, clean: true) }
    if origin == .update {
      let build = app
      defer { app = build }
      try install(base, clean: true)
      if let problem = try startDirectly() { return problem }
      try device.terminate(app.bundleID)
      try device.install(build)
    }
    guard origin == .backgrounded else {
      try device.terminate(app.bundleID)
      try wait(upTo: Seconds.settling) { false }
      return nil
    }
    if !isInFront, let problem = try startDirectly() { return problem }
    isInFront = false
    forgetLog()
    var hasLeft = false
    try device.cover {
      hasLeft = try wait(upTo: logsLeaving ? settings.timeout : 2) { device.log.has(.didEnterBackground) }
    }
    try wait(upTo: Seconds.settling) { false }
    return hasLeft || !logsLeaving ? nil : .neverShown
  }

  /// For a start that only prepares an opening. If it crashes, that is no launch of the scenario.
  private func startDirectly() throws -> Opening.Problem? {
    try attempt(Scenario(url: nil, from: .cold)).problem.map { $0.isLaunch ? .neverShown : $0 }
  }

  /// Waits until the log has shown all that it will of the opening.
  private func collect(_ opening: inout Opening) throws -> Opening.Problem? {
    var launch: Launch?
    var seen = 0
    var lastNews = device.now
    func wait(upTo seconds: Double, until isDone: (DeviceLog) -> Bool) throws {
      try self.wait(upTo: min(seconds, settings.timeout)) {
        if device.log.events.count != seen {
          seen = device.log.events.count
          lastNews = device.now
          opening.log = device.log
          opening.log.events = ownEvents(from: opening.scenario.origin)
          launch = opening.launch
        }
        return launch?.kind.ending == .exited || isDone(opening.log)
      }
    }
    var taker: String? { device.log.linkTaker.flatMap { $0 == app.bundleID ? nil : $0 } }

    try wait(upTo: .infinity) { _ in launch?.kind.outcome == .foreground || taker != nil }
    guard let outcome = launch?.kind.outcome else { return taker.map(Opening.Problem.takenBy) ?? .neverShown }
    guard outcome == .foreground else { return launch?.kind.ending == .exited ? .crashed : .neverActive }
    if opening.log.has(.willEnterForeground) || opening.log.has(.didFinishLaunching) {
      try wait(upTo: max(Seconds.activation, settings.timeout / 2)) {
        $0.has(.didBecomeActive) || $0.has(.processExited)
      }
      guard opening.log.has(.didBecomeActive) || opening.log.has(.processExited) else { return .behindAlert }
    }
    logsLeaving = opening.log.has(.didBecomeActive)
    let hasSpringBoard = opening.log.has(.request) || opening.log.has(.bootstrap)
    try wait(upTo: Seconds.lastLines) {
      launch?.durationMilliseconds != nil && (!hasSpringBoard || $0.has(.sceneReady))
    }
    // LaunchDBKit's events have ids.
    if opening.log.events.contains(where: { $0.id != nil && $0.attributes.callback?.role == .startMarker }) {
      try wait(upTo: 1) { $0.has(.firstFrame) }
    }
    var isReady: Bool { launch?.phases.contains { $0.kind == .milestone } == true }
    if marksReady, opening.scenario.origin != .backgrounded { try wait(upTo: .infinity) { _ in isReady } }
    let deadline = device.now + Seconds.lastLines
    repeat {
      try wait(upTo: Seconds.silence) { _ in false }
    } while device.now - lastNews < Seconds.silence - 0.01 && device.now < deadline
    marksReady = marksReady || isReady
    if isReady { readyBuilds.insert(app.path) }
    let isPlainStart = opening.scenario.url == nil && opening.scenario.origin != .backgrounded
    return settings.readyText.flatMap {
      isPlainStart && !readyBuilds.contains(app.path) && !opening.log.has(.processExited) ? .neverReady(text: $0) : nil
    }
  }

  /// The log, less what earlier runs had still to say.
  private func ownEvents(from origin: Scenario.Origin) -> [Event] {
    let events = device.log.events.filter {
      origin == .backgrounded || Self.pid(of: $0).map(earlierPIDs.contains) != true
    }
    let first = events.filter { $0.attributes.callback != .processExited }.map(\.time).min()
    return events.filter { event in
      guard event.attributes.callback == .processExited else { return true }
      // With nothing known of any run, a lone exit may be that of one from before the log began.
      return first.map { event.time >= $0 && isOfThisRun(exit: event, among: events) } ?? !earlierPIDs.isEmpty
    }
  }

  private func isOfThisRun(exit: Event, among events: [Event]) -> Bool {
    let pids = events.filter { $0.attributes.callback != .processExited }.compactMap(Self.pid)
    return pids.isEmpty || Self.pid(of: exit).map(pids.contains) != false
  }

  private static func pid(of event: Event) -> Int? { event.process?.pid ?? event.pid }

  private func forgetLog() {
    // An app's `ready` can come long after the launch, and is then worth waiting for next time.
    marksReady = marksReady || device.log.events.contains(where: \.attributes.isReady)
    if earlierPIDs.count > 64 { earlierPIDs = [] }
    earlierPIDs.formUnion(device.log.events.compactMap(Self.pid))
    device.log = DeviceLog()
  }

  /// Returns false if the time ran out.
  @discardableResult
  private func wait(upTo seconds: Double, until isDone: () -> Bool) throws -> Bool {
    let deadline = device.now + seconds
    while !isDone() {
      guard device.now < deadline - 1e-9 else { return false }
      try device.waitForLog(seconds: deadline - device.now)
    }
    return true
  }
}
