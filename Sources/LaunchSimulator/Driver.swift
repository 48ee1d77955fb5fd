import LaunchModel
import LaunchSystem

/// Opens an app again and again, and waits each time until its log has shown the launch. Times come only from the log.
package final class Driver {
  /// What became of an opening.
  package enum Result { case shown, crashed, neverActive, neverShown }

  /// Is told before each opening how many are done, and what the next is.
  package var onProgress: ((_ done: Int, _ next: String) -> Void)?
  /// How often each scenario went wrong, and how. Warm-ups don't count.
  package private(set) var faults: [DrivePlan.Scenario: [Result: Int]] = [:]

  private let app: InstalledApp
  private let plan: DrivePlan
  /// Nil in a dry run.
  private let log: AppLog?
  private var simulator: Simulator { app.simulator }
  private var isInFront = false
  private var hasOpened = false

  package init(_ app: InstalledApp, plan: DrivePlan, log: AppLog?) {
    self.app = app
    self.plan = plan
    self.log = log
  }

  package func run(saying say: (String) -> Void) throws {
    for scheme in plan.customSchemes {
      try simulator.approve(scheme: scheme, for: app.bundleID)
      if log != nil {
        say("Approved \(scheme): links for \(app.bundleID) on \(simulator.name), so that no prompt holds them up.")
      }
    }
    log?.ingest.isStoring = false
    if try log?.waitUntilFlowing() == false { say("The log stream has said nothing yet. Going on all the same.") }
    for number in 0..<plan.count {
      let (scenario, isWarmUp) = plan[number]
      onProgress?(number, scenario.name + (isWarmUp ? ", warming up" : ""))
      let result = try prepare(for: scenario) ? open(by: scenario.url, storing: !isWarmUp) : .neverShown
      if result != .shown, !isWarmUp { faults[scenario, default: [:]][result, default: 0] += 1 }
    }
  }

  /// Returns false if the log didn't show the app reaching the state.
  private func prepare(for scenario: DrivePlan.Scenario) throws -> Bool {
    if scenario.isCold || !isInFront { try simulator.terminate(app.bundleID) }
    if scenario.isCold { return true }
    guard try isInFront || open(by: nil, storing: false) == .shown else { return false }
    isInFront = false
    log?.forgetEvents()
    var hasLeft = log == nil
    try simulator.coverApp {
      guard let log else { return }
      hasLeft = try log.wait(upTo: simulator.simctl.seconds) { log.has(.didEnterBackground) }
    }
    return hasLeft
  }

  private func open(by url: String?, storing: Bool) throws -> Result {
    log?.ingest.isStoring = storing
    // Before the first opening, an exit can be that of a run from before the log began.
    log?.ingest.expectOpening(by: url, mayDieUnseen: hasOpened)
    log?.forgetEvents()
    hasOpened = true
    if let url { try simulator.open(url) } else { try simulator.launch(app.bundleID) }
    let result = try log.map { try awaitLaunch(in: $0, isStored: storing) } ?? .shown
    isInFront = result == .shown
    return result
  }

  private func awaitLaunch(in log: AppLog, isStored: Bool) throws -> Result {
    let limit = simulator.simctl.seconds
    try log.wait(upTo: limit) { log.launch?.kind.outcome == .foreground || log.hasCrashed }
    guard let launch = log.launch else { return .neverShown }
    guard launch.kind.outcome == .foreground else { return log.hasCrashed ? .crashed : .neverActive }
    // A start's duration, and the app's own first frame, are logged a moment after it is in front.
    try log.wait(upTo: min(limit, 3)) { log.has(.didBecomeActive) && log.launch?.durationMilliseconds != nil }
    if log.awaitsFirstFrame { try log.wait(upTo: min(limit, 1)) { log.has(.firstFrame) } }
    // The last lines of a launch that isn't stored mustn't be taken for the next one's.
    try log.wait(upTo: min(limit, 3)) { steadySeconds() - log.lastEventSeconds > (isStored ? 0.2 : 0.5) }
    return .shown
  }
}

/// What the events since `forgetEvents` show.
extension AppLog {
  fileprivate func has(_ callback: Callback) -> Bool { events?.contains { $0.attributes.callback == callback } == true }

  /// An app's events can be under several processes until the log has shown them to be one, so the best is taken.
  fileprivate var launch: Launch? {
    let launches = processes.flatMap { History(of: $0).launches }.filter { $0.kind.outcome != .background }
    func rank(_ launch: Launch) -> Int {
      (launch.kind.outcome == .foreground ? 2 : 0) + (launch.durationMilliseconds == nil ? 0 : 1)
    }
    return launches.max { rank($0) < rank($1) }
  }

  fileprivate var hasCrashed: Bool {
    processes.contains { events in
      events.contains { $0.attributes.callback == .processExited }
        && History(of: events).launches.contains { $0.kind.outcome == .incomplete }
    }
  }

  /// Whether the app reports its own start, as LaunchDBKit does.
  fileprivate var awaitsFirstFrame: Bool {
    events?.contains { $0.id != nil && $0.attributes.callback?.role == .startMarker } == true
  }

  private var processes: [[Event]] { Array(Dictionary(grouping: events ?? [], by: \.process).values) }
}
