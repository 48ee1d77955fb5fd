import LaunchFormats
import LaunchModel

/// Apple's signposts around a start, which SpringBoard begins and the app ends. Only their id shows whose a begin is.
struct SignpostReader {
  private static let capacity = 1000

  private var begun: [String: (time: Timestamp, version: String?)] = [:]

  mutating func read(_ signpost: LogRecord.Signpost, on line: ConsoleLine, number: Int, into findings: Findings) {
    guard let time = findings.instant(of: line.time) else { return }
    if signpost.isBegin {
      // It comes twice, as `IsForeground=1 AppVersion=412(5.2.0) TICKS`.
      guard begun[signpost.id] == nil, !line.message.contains("IsForeground=0") else { return }
      if begun.count == Self.capacity { begun = [:] }
      var version = line.message.after("AppVersion=")?.after("(").map { Cursor($0) }
      begun[signpost.id] = (time, version?.take(through: ")")?.string)
    } else if let begin = begun.removeValue(forKey: signpost.id), time >= begin.time, !line.isOfApplesProgram,
      let process = ProcessName(of: line)
    {
      var event = Event(system: .firstFramePresented, of: findings.apps.bundleID(of: process))
      event.durationMilliseconds = Double(time - begin.time) / 1000
      event.labels.appVersion = begin.version.flatMap { $0.isEmpty ? nil : $0 }
      findings.add(DecodedEvent(event: event), loggedAt: Origin(line: number, time: line.time, process: process))
    }
  }
}
