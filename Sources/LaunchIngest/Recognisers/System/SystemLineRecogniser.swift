import LaunchFormats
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
    guard case .remark(let remark) = line else {
      if speaker == .app { take(line, from: origin.process ?? AppDirectory.unnamed, at: origin) }
      return
    }
    if speaker != .app { take(remark, at: origin) }
  }

  /// What a process says of itself.
  private func take(_ line: SystemLine, from process: ProcessName, at origin: Origin) {
    let time = findings.instant(of: origin.time)
    func add(_ callback: Callback, describe: (inout Event) -> Void = { _ in }) {
      var event = Event(system: callback, of: apps.bundleID(of: process))
      describe(&event)
      findings.add(DecodedEvent(event: event), loggedAt: origin)
    }
    switch line {
    case .reasons(let change):
      let earlierReasons = apps.note(change, of: process, at: time)
      for callback in change.callbacks {
        add(callback) { event in
          if callback == .willEnterForeground, earlierReasons != nil { event.attributes.state = .background }
        }
      }
    case .scene(let owner):
      if apps.identify(process, as: owner) { add(.sceneOfRecord) }
    case .action(let callback, let owner):
      if let owner { apps.identify(process, as: owner) }
      add(callback) { event in
        if callback == .didReceiveRemoteNotification { event.attributes.route = .backgroundPush }
        if apps.isActive(process) { event.attributes.state = .active }
      }
    case .measured(let milliseconds): add(.launchMeasured) { $0.durationMilliseconds = milliseconds }
    default: break
    }
  }

  private func take(_ remark: SystemLine.Remark, at origin: Origin) {
    if let pid = remark.pid { apps.note(pid: pid, of: remark.callback == .processExited ? nil : remark.app) }
    var decoded = DecodedEvent(event: Event(system: remark.callback, of: remark.app))
    if remark.isInBackground { decoded.event.attributes.state = .background }
    decoded.event.attributes.route = remark.route
    decoded.event.url = remark.url
    decoded.event.pid = remark.pid
    if remark.callback == .linkRequest, let url = remark.url { findings.onLink?(url, remark.app) }
    apps.add(decoded, about: remark.app, at: origin)
  }
}

extension Event {
  init(system callback: Callback, of bundleID: String?) {
    var attributes = Attributes(type: .lifecycle)
    attributes.callback = callback
    attributes.reporter = .system
    var labels = Labels()
    labels.bundleID = bundleID
    self.init(attributes: Interned(attributes), labels: Interned(labels))
  }
}
