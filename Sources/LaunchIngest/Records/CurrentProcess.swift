import LaunchModel

/// The process that an input's lines belong to when they name none: that of the last line that did.
struct CurrentProcess {
  /// The last prefix is kept as bytes, since most lines are noise and are never asked about.
  private var name: [UInt8] = []
  private var pid: Int?
  private var isFromSystemLog = false
  private var hasApplesSubsystem = false
  /// A printed start stays in one process, or an app's first NSLog line in the middle of it would cut it in two.
  private var printedStart: (process: ProcessName?, hasMovedOn: Bool)?

  /// Whether the last prefix was the operating system's, in a log where a line with none continues that message.
  var isSystem: Bool { isFromSystemLog && (hasApplesSubsystem || name.withBytes(ConsoleLine.isSystemProcess)) }
  var isInPrintedStart: Bool { printedStart != nil }

  /// The process of the last prefix.
  var latest: ProcessName? { name.isEmpty ? nil : ProcessName(name: name.withBytes(\.string), pid: pid) }
  var identity: ProcessName? { printedStart.map(\.process) ?? latest }

  mutating func see(_ line: ConsoleLine) {
    if !name.withBytes(line.process.equals) {
      name.removeAll(keepingCapacity: true)
      name += line.process.buffer
    }
    pid = line.pid
    isFromSystemLog = line.isFromSystemLog
    hasApplesSubsystem = line.hasApplesSubsystem
  }

  /// Call this before asking whose the callback is.
  mutating func see(_ callback: Callback, hasPrefix: Bool) {
    let role = callback.role
    let isMarker = role == .startMarker || role == .sceneConnect
    if hasPrefix || role == .background || (role == .startMarker && printedStart?.hasMovedOn == true) {
      printedStart = nil
    }
    if !hasPrefix, isMarker || role == .prelude, printedStart == nil { printedStart = (identity, false) }
    if [.willEnterForeground, .didBecomeActive, .route].contains(role) { printedStart?.hasMovedOn = true }
  }
}

extension ConsoleLine {
  /// Whether the operating system wrote it. Its messages name callbacks and states, but report none of the app's.
  var isFromSystem: Bool { hasApplesSubsystem || isOfApplesProgram || Self.isSystemProcess(process) }
  var hasApplesSubsystem: Bool { subsystem.hasPrefix("com.apple.") }

  static func isSystemProcess(_ name: Bytes) -> Bool { systemProcesses[Keyword(name)]?.withBytes(name.equals) == true }

  private static let systemProcesses = KeywordTable(
    [
      "SpringBoard", "backboardd", "runningboardd", "assertiond", "launchd", "launchd_sim", "kernel", "ReportCrash",
      "osanalyticshelper", "testmanagerd", "symptomsd", "dasd", "UserEventAgent", "chronod", "CoreSimulatorBridge",
      "InputUI", "SafariViewService", "MobileSafari",
    ].map { ($0, $0) })
}
