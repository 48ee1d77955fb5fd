import LaunchFormats
import LaunchModel

/// Maps an input's processes to their bundle ids, as far as its lines have shown them. That labels their events, and drops
/// those of apps that aren't wanted. SpringBoard's lines are assigned to processes later, by `ProcessJoin`.
final class AppDirectory {
  /// Stands for the process of lines that name none.
  static let unnamed = ProcessName(name: "", pid: nil)
  /// Past this many processes or apps, they are all forgotten. A phone runs a few hundred.
  private static let capacity = 10_000

  private struct Process {
    var bundleID: String?
    var isLeftOut = false

    /// UIKit's reasons why it isn't active.
    var reasons: Int?
    var startedAt: Timestamp?
    var events: EventSpan?
  }

  unowned var parseContext: ParseContext?
  private var processes: [ProcessName: Process] = [:]
  private var appsByPID: [Int: String] = [:]
  /// With `--only-process`: the apps that it has turned out to be, and the latest events about the others.
  private var wantedApps: Set<String> = []
  private var waiting: [String: [(event: DecodedEvent, origin: Origin)]] = [:]

  // MARK: What processes say of themselves

  func isLeftOut(_ name: ProcessName) -> Bool { self[name].isLeftOut }

  func bundleID(of name: ProcessName) -> String? { self[name].bundleID }
  func isActive(_ name: ProcessName) -> Bool { self[name].reasons == 0 }

  func note(eventOf name: ProcessName, at time: Timestamp) {

    self[name].events = .join(self[name].events, EventSpan(times: time...time))
  }

  /// Returns the reasons that the process had logged before, if any.
  func note(_ change: SystemLine.ReasonsChange, of name: ProcessName, at time: Timestamp?) -> Int? {
    let earlier = self[name]
    if change.beginsStart {
      // With no pid, one name serves every run of an app.
      if earlier.reasons != nil, !Self.isRepeat(time, of: earlier.startedAt), !earlier.isLeftOut {
        processes[name] = nil
      }
      self[name].startedAt = time
    }
    self[name].reasons = change.new
    return earlier.reasons
  }

  /// Returns true if this is news.
  @discardableResult
  func identify(_ name: ProcessName, as owner: SystemLine.SceneOwner) -> Bool {
    guard case .app(let app) = owner else {
      // An app also has scenes of Apple's, such as the keyboard's.
      if self[name].bundleID == nil { leaveOut(name) }
      return false
    }
    guard self[name].bundleID != app else { return false }
    join(name, to: app)
    return true
  }

  // MARK: What SpringBoard says of apps

  func note(pid: Int, of app: String?) {
    if appsByPID.count > Self.capacity { appsByPID = [:] }
    appsByPID[pid] = app
  }

  func add(_ event: DecodedEvent, about app: String, at origin: Origin) {
    guard isWanted(app), let parseContext else { return }
    guard parseContext.options.onlyProcess != nil, !wantedApps.contains(app) else {
      return parseContext.add(event, about: app, at: origin)
    }
    if waiting.count > Self.capacity { waiting = [:] }
    // Only what leads up to the wanted process can be about it.
    if event.event.attributes.callback == .processExited { return waiting[app] = nil }
    waiting[app] = waiting[app, default: []].suffix(15) + [(event, origin)]
  }

  // MARK: Processes

  private subscript(name: ProcessName) -> Process {
    get {
      if let process = processes[name] { return process }
      meet(name)
      return processes[name] ?? Process()
    }
    set { processes[name] = newValue }
  }

  private func meet(_ name: ProcessName) {
    if processes.count > Self.capacity { processes = [:] }
    guard name.name.utf8.count <= 255 else { return }
    processes[name] = Process(isLeftOut: name.name.withBytes(ConsoleLine.isSystemProcess))
    if let app = name.pid.flatMap({ appsByPID[$0] }) { join(name, to: app) }
  }

  private func join(_ name: ProcessName, to app: String) {
    guard isWanted(app) else { return leaveOut(name) }
    self[name].bundleID = app
    self[name].isLeftOut = false
    guard parseContext?.options.onlyProcess == name.name else { return }
    wantedApps.insert(app)
    for (event, origin) in waiting.removeValue(forKey: app) ?? [] { add(event, about: app, at: origin) }
  }

  private func leaveOut(_ name: ProcessName) {
    guard name != Self.unnamed else { return }
    self[name].isLeftOut = true
    if let events = self[name].events.take() { parseContext?.leaveOut(events, of: name.key) }
  }

  private func isWanted(_ app: String) -> Bool {
    parseContext?.options.onlyApp.map { $0 == app } ?? !app.hasPrefix("com.apple.")
  }

  /// Console.app can hold a line several times, microseconds apart.
  private static func isRepeat(_ time: Timestamp?, of earlier: Timestamp?) -> Bool {
    guard let time, let earlier else { return false }
    return abs(time - earlier) <= Microseconds.second
  }
}
