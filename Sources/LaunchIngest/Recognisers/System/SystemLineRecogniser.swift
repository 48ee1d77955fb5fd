import LaunchFormats
import LaunchModel

/// The lines that UIKit and SpringBoard log of every launch, so that an app needn't log anything itself.
final class SystemLineRecogniser: Recogniser {
  private let parseContext: ParseContext
  private var apps: AppDirectory { parseContext.apps }
  private var held: SystemLine?

  init(parseContext: ParseContext) {
    self.parseContext = parseContext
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
    parseContext.note(.rewordedSystemLine, line: record.number)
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
    guard case .appEvent(let appEvent) = line else {
      if speaker == .app { take(line, from: origin.process ?? AppDirectory.unnamed, at: origin) }
      return
    }
    if speaker != .app { take(appEvent, at: origin) }
  }

  /// What a process says of itself.
  private func take(_ line: SystemLine, from process: ProcessName, at origin: Origin) {
    let time = parseContext.instant(of: origin.time)
    func add(_ callback: Callback, describe: (inout Event) -> Void = { _ in }) {
      var event = Event(system: callback, of: apps.bundleID(of: process))
      describe(&event)
      parseContext.add(DecodedEvent(event: event), loggedAt: origin)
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

  private func take(_ appEvent: SystemLine.AppEvent, at origin: Origin) {
    if let pid = appEvent.pid { apps.note(pid: pid, of: appEvent.callback == .processExited ? nil : appEvent.app) }
    var decoded = DecodedEvent(event: Event(system: appEvent.callback, of: appEvent.app))
    if appEvent.isInBackground { decoded.event.attributes.state = .background }
    decoded.event.attributes.route = appEvent.route
    decoded.event.url = appEvent.url
    decoded.event.pid = appEvent.pid
    if appEvent.callback == .linkRequest, let url = appEvent.url { parseContext.onLink?(url, appEvent.app) }
    apps.add(decoded, about: appEvent.app, at: origin)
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
