import LaunchModel

/// Which process is which app, as far as an input has shown. It joins what several processes say of one launch.
///
/// SpringBoard speaks of an app before the app's process has logged a line. So its events go to a process named for the
/// bundle id, and are reassigned once the app's is known. Nothing waits in memory for that.
final class AppDirectory {
  /// Stands for the process of lines that name none.
  static let unnamed = ProcessName(name: "", pid: nil)
  /// Past this many processes or apps, they are all forgotten. A phone runs a few hundred.
  private static let capacity = 10_000

  private struct Process {
    var bundleID: String?
    var isApples = false
    /// The `process` that the app's own JSON events name, which then takes all its other events too.
    var ownName: String?
    /// UIKit's reasons why it isn't active.
    var reasons: Int?
    /// When the launch that is under way began.
    var launchedAt: Timestamp??
    var startedAt: Timestamp?
    var events: EventSpan?
  }

  /// One run of an app, as SpringBoard tells it.
  private struct Run {
    var startedAt: Timestamp?
    var pid: Int?
    var process: ProcessName?
    /// With no pids, the first process that started after it, for the case that it never names its scene.
    var likelyProcess: ProcessName?
    /// Its events that are under the bundle id, or with `--only-process` that wait to be shown wanted.
    var events: EventSpan?
    var waiting: [(event: Event, origin: Origin)] = []
  }

  unowned var findings: Findings?
  private var processes: [ProcessName: Process] = [:]
  private var runs: [String: Run] = [:]
  private var requests: [String: OpenRequest] = [:]
  private var appsByPID: [Int: String] = [:]
  private var processesByPID: [Int: ProcessName] = [:]
  private var endedPIDs: [String: Int] = [:]
  private var latestApp: String?

  // MARK: What processes say of themselves

  /// The process to store its events in, or nil if it is one of Apple's.
  func home(of name: ProcessName) -> String? {
    let process = self[name]
    return process.isApples ? nil : process.ownName ?? name.key
  }

  func bundleID(of name: ProcessName) -> String? { self[name].bundleID }
  func isActive(_ name: ProcessName) -> Bool { self[name].reasons == 0 }

  func note(eventOf name: ProcessName, at time: Timestamp, isStart: Bool) {
    guard self[name].ownName == nil else { return }
    self[name].events = .join(self[name].events, EventSpan(times: time...time))
    guard isStart, name.pid == nil, self[name].bundleID == nil, let latestApp, runs[latestApp]?.likelyProcess == nil,
      let start = runs[latestApp]?.startedAt, time - start <= 20 * Microseconds.second
    else { return }
    runs[latestApp]?.likelyProcess = name
  }

  /// Returns the reasons that the process had logged before, if any.
  func note(_ change: SystemLine.ReasonsChange, of name: ProcessName, at time: Timestamp?) -> Int? {
    let earlier = self[name]
    if change.beginsStart {
      // With no pid, one name serves every run of an app.
      if earlier.reasons != nil, !Self.isRepeat(time, of: earlier.startedAt), !earlier.isApples {
        processes[name] = nil
      }
      self[name].startedAt = time
    }
    if earlier.launchedAt == nil || change.beginsStart,
      change.callbacks.contains(where: { $0.role == .startMarker || $0.role == .willEnterForeground })
    {
      self[name].launchedAt = .some(time)
    }
    if change.callbacks.contains(.didEnterBackground) { self[name].launchedAt = nil }
    self[name].reasons = change.new
    return earlier.reasons
  }

  /// Returns true if this names the app of events that were found without it.
  @discardableResult
  func identify(_ name: ProcessName, as owner: SystemLine.SceneOwner) -> Bool {
    let process = self[name]
    guard case .app(let app) = owner else {
      // An app also has scenes of Apple's, such as the keyboard's.
      if process.bundleID == nil { leaveOut(name) }
      return false
    }
    guard process.bundleID != app else { return false }
    self[name].isApples = false
    join(name, to: app)
    return process.events != nil
  }

  func note(_ name: ProcessName, callsItself ownName: String) {
    guard self[name].ownName != ownName, ownName.utf8.count <= 255 else { return }
    if let events = self[name].events.take() { findings?.reassign(events, from: name.key, to: ownName) }
    self[name].ownName = ownName
  }

  // MARK: What SpringBoard says of apps

  func beginRun(of app: String, at time: Timestamp?) {
    guard !Self.isRepeat(time, of: runs[app]?.startedAt) else { return }
    endRun(of: app)
    runs[app] = Run(startedAt: time)
    if !Self.isApples(app) { latestApp = app }
  }

  func note(pid: Int, of app: String, at time: Timestamp?) {
    if let run = runs[app], run.pid ?? pid != pid { endRun(of: app) }
    makeRoom()
    runs[app, default: Run(startedAt: time)].pid = pid
    appsByPID[pid] = app
    guard let name = processesByPID[pid], processes[name]?.bundleID == nil,
      Self.isRepeat(time, of: processes[name]?.startedAt)
    else { return }
    identify(name, as: Self.isApples(app) ? .apple : .app(app))
  }

  /// With a `pid`, a late word of the run before isn't taken for this one's.
  func isRunning(_ app: String, as pid: Int? = nil) -> Bool {
    guard let run = runs[app] else { return false }
    guard let pid else { return true }
    return run.pid.map { $0 == pid } ?? (pid != endedPIDs[app])
  }

  /// Whether this is the process of an opening that launchdb asked for, and that has logged nothing.
  func isUnseenOpening(pid: Int, of app: String) -> Bool {
    requests[app]?.awaitsUnseenDeath == true && processesByPID[pid] == nil && appsByPID[pid] == nil
      && pid != endedPIDs[app]
  }

  func add(_ event: Event, about app: String, at origin: Origin) {
    guard !Self.isApples(app), let findings else { return }
    if let name = runs[app]?.process {
      guard findings.wants(process: name.name), let home = home(of: name) else { return }
      note(eventOf: name, at: findings.add(event, about: app, in: home, at: origin), isStart: false)
    } else if findings.options.onlyProcess == nil {
      let time = findings.add(event, about: app, in: app, at: origin)
      let events = EventSpan.join(runs[app]?.events, EventSpan(times: time...time))
      runs[app, default: Run()].events = events
    } else if runs[app]?.waiting.count ?? .max < 16 {
      runs[app]?.waiting.append((event, origin))
    }
  }

  func endRun(of app: String) {
    if let run = runs[app], run.process == nil, let name = run.likelyProcess, self[name].bundleID == nil,
      !self[name].isApples
    {
      join(name, to: app)
    }
    makeRoom()
    guard let pid = runs.removeValue(forKey: app)?.pid else { return }
    endedPIDs[app] = pid
    appsByPID[pid] = nil
  }

  func finish() {
    for app in runs.keys.sorted() where runs[app]?.likelyProcess != nil { endRun(of: app) }
  }

  // MARK: Requests to open an app

  func note(_ request: OpenRequest, of app: String) {
    makeRoom()
    guard request.url?.utf8.count ?? 0 <= 8192, requests[app].map(request.isOutdone) != true else { return }
    requests[app] = request
  }

  func isRequested(_ app: String) -> Bool { requests[app]?.isKnown == true }

  func claimRequest(ofApp app: String, for callback: Callback, at time: Timestamp?) -> OpenRequest? {
    requests[app]?.claim(for: callback, at: time) == true ? requests[app] : nil
  }

  /// A process may name its app only as it becomes active, so any step of a launch can claim its request.
  func claimRequest(of name: ProcessName, for callback: Callback, at time: Timestamp?) -> OpenRequest? {
    defer { if callback == .didBecomeActive { self[name].launchedAt = nil } }
    guard let app = self[name].bundleID else { return nil }
    if callback.role == .route { return claimRequest(ofApp: app, for: callback, at: time) }
    guard let launchedAt = self[name].launchedAt, callback.role != .resign else { return nil }
    // A start in the background began long before whatever brings it forward.
    let isAskedSince = requests[app]?.time.flatMap { asked in launchedAt.map { asked > $0 } } ?? false
    return claimRequest(ofApp: app, for: callback, at: isAskedSince ? time : launchedAt)
  }

  /// For an app's own callback, where the system logs nothing that could take the request.
  func claimKnownRequest(of name: ProcessName, for callback: Callback, at time: Timestamp?) -> OpenRequest? {
    guard callback.role == .startMarker || callback.role == .willEnterForeground, let app = self[name].bundleID,
      isRequested(app)
    else { return nil }
    return claimRequest(ofApp: app, for: callback, at: time)
  }

  // MARK: Joining

  private subscript(name: ProcessName) -> Process {
    get {
      if let process = processes[name] { return process }
      meet(name)
      return processes[name] ?? Process()
    }
    set { processes[name] = newValue }
  }

  private func meet(_ name: ProcessName) {
    makeRoom()
    guard name.name.utf8.count <= 255 else { return }
    processes[name] = Process(isApples: name.name.withBytes(ConsoleLine.isSystemProcess))
    if let pid = name.pid { processesByPID[pid] = name }
    let known = findings?.options.knownApp
    guard let app = known?.process == name.name ? known?.bundleID : name.pid.flatMap({ appsByPID[$0] }) else { return }
    if Self.isApples(app) { leaveOut(name) } else { join(name, to: app) }
  }

  private func join(_ name: ProcessName, to app: String) {
    self[name].bundleID = app
    var run = runs[app] ?? Run()
    if let pid = name.pid, run.pid ?? pid != pid { run = Run() }
    run.process = name
    run.pid = run.pid ?? name.pid
    if let events = run.events.take(), let home = home(of: name) {
      findings?.reassign(events, from: app, to: home)
      self[name].events = .join(self[name].events, events)
    }
    let waiting = run.waiting
    run.waiting = []
    runs[app] = run
    for (event, origin) in waiting { add(event, about: app, at: origin) }
  }

  private func leaveOut(_ name: ProcessName) {
    guard name != Self.unnamed else { return }
    self[name].isApples = true
    if let events = self[name].events.take() { findings?.reassign(events, from: name.key, to: nil) }
  }

  private func makeRoom() {
    if processes.count > Self.capacity { (processes, processesByPID) = ([:], [:]) }
    if runs.count + endedPIDs.count + appsByPID.count > Self.capacity { (runs, endedPIDs, appsByPID) = ([:], [:], [:]) }
    if requests.count > 500 { requests = [:] }
  }

  private static func isApples(_ app: String) -> Bool { app.hasPrefix("com.apple.") }

  /// Console.app can hold a line several times, microseconds apart.
  private static func isRepeat(_ time: Timestamp?, of earlier: Timestamp?) -> Bool {
    guard let time, let earlier else { return false }
    return abs(time - earlier) <= Microseconds.second
  }
}
