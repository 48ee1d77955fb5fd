import LaunchModel

/// The lines that UIKit and SpringBoard log of every launch, so that an app needn't log anything itself.
final class SystemLineRecogniser: Recogniser {
  private let findings: Findings
  private var apps: AppDirectory { findings.apps }
  private var held: SystemLine?

  init(findings: Findings) {
    self.findings = findings
  }

  static func couldMatch(_ line: ConsoleLine) -> Bool {
    SystemLine(line) != nil || SystemLine.isReworded(line)
  }

  func read(_ record: Record) -> Claim {
    // With no prefix, Xcode may yet say that it is SpringBoard's.
    var line = record.line
    held = SystemLine(line)
    for speaker in ["SpringBoard", "CoreSimulatorBridge"] as [StaticString] where held == nil && line.isBare {
      line.process = Bytes(speaker)
      held = SystemLine(line)
      line.process = Bytes("")
    }
    if case .iconTouch = held { held = SystemLine.icon(in: record.message) ?? held }
    if held != nil { return .open }
    guard SystemLine.isReworded(line) else { return .none }
    findings.note(.rewordedSystemLine, line: record.number)
    return .done
  }

  func readMore(_ record: Record) -> Bool {
    guard case .iconTouch = held, record.line.isBare, record.isIndented || record.message[0].isOne(of: "<)") else {
      return false
    }
    held = SystemLine.icon(in: record.message) ?? held
    return true
  }

  func close(at origin: Origin) {
    guard let line = held.take() else { return }
    let speaker = origin.process.map { $0.name.withBytes(SystemLine.Speaker.init) } ?? .app
    guard speaker == .app else { return take(line, about: origin) }
    take(line, from: origin.process ?? AppDirectory.unnamed, at: origin)
  }

  func finish() -> Bool {
    apps.finish()
    return true
  }

  /// What a process says of itself.
  private func take(_ line: SystemLine, from process: ProcessName, at origin: Origin) {
    let time = findings.instant(of: origin.time)
    func add(_ callback: Callback, describe: (inout Event) -> Void = { _ in }) {
      var event = Self.event(callback, of: apps.bundleID(of: process))
      describe(&event)
      findings.add(DecodedEvent(event: event), loggedAt: origin)
    }
    switch line {
    case .reasons(let change):
      let earlierReasons = apps.note(change, of: process, at: time)
      for callback in change.callbacks {
        add(callback) { event in
          if callback == .willEnterForeground, earlierReasons != nil { event.attributes.state = .background }
          apps.claimRequest(of: process, for: callback, at: time)?.describe(&event)
        }
      }
    case .scene(let owner):
      if apps.identify(process, as: owner) { add(.sceneOfRecord) }
    case .action(let callback, let owner):
      if let owner { apps.identify(process, as: owner) }
      add(callback) { event in
        if callback == .didReceiveRemoteNotification { event.attributes.route = .backgroundPush }
        if apps.isActive(process) { event.attributes.state = .active }
        apps.claimRequest(of: process, for: callback, at: time)?.describe(&event)
      }
    case .measured(let milliseconds): add(.launchMeasured) { $0.durationMilliseconds = milliseconds }
    default: break
    }
  }

  /// What SpringBoard or the simulator says of an app.
  private func take(_ line: SystemLine, about origin: Origin) {
    let time = findings.instant(of: origin.time)
    switch line {
    case .bootstrap(let app, let isInBackground):
      apps.beginRun(of: app, at: time)
      var event = Self.event(.bootstrap, of: app)
      if isInBackground {
        event.attributes.state = .background
      } else {
        apps.claimRequest(ofApp: app, for: .bootstrap, at: time)?.describe(&event)
      }
      apps.add(event, about: app, at: origin)
    case .bootstrapped(let app, let pid):
      apps.note(pid: pid, of: app, at: time)
      var event = Self.event(.bootstrapSuccess, of: app)
      if apps.isRequested(app) { apps.claimRequest(ofApp: app, for: .bootstrapSuccess, at: time)?.describe(&event) }
      apps.add(event, about: app, at: origin)
    case .sceneReady(let app):
      if apps.isRunning(app) { apps.add(Self.event(.sceneReady, of: app), about: app, at: origin) }
    case .exited(let app, let pid):
      if apps.isUnseenOpening(pid: pid, of: app) { take(.bootstrapped(app: app, pid: pid), about: origin) }
      guard apps.isRunning(app, as: pid) else { return }
      apps.add(Self.event(.processExited, of: app), about: app, at: origin)
      apps.endRun(of: app)
    case .request(let app, let route, let url): apps.note(OpenRequest(route: route, url: url, time: time), of: app)
    default: break
    }
  }

  private static func event(_ callback: Callback, of bundleID: String?) -> Event {
    var attributes = Event.Attributes(type: .lifecycle)
    attributes.callback = callback
    attributes.reporter = .system
    var labels = Labels()
    labels.bundleID = bundleID
    return Event(attributes: Interned(attributes), labels: Interned(labels))
  }
}
