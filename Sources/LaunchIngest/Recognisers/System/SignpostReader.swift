import LaunchFormats
import LaunchModel

/// Apple's signposts around a start, which SpringBoard begins and the app ends. Only their id shows whose a begin is.
struct SignpostReader {
  private static let capacity = 1000

  private var begun: [String: (time: Timestamp, version: String?, isForeground: Bool)] = [:]

  mutating func read(_ signpost: LogRecord.Signpost, on line: ConsoleLine, number: Int, into findings: Findings) {
    guard let time = findings.instant(of: line.time) else { return }
    if signpost.isBegin {
      // It comes twice, as `IsForeground=1 AppVersion=412(5.2.0) TICKS`.
      guard begun[signpost.id] == nil else { return }
      if begun.count == Self.capacity { begun = [:] }
      var version = Cursor(line.message.after("AppVersion=")?.after("(") ?? Bytes(""))
      begun[signpost.id] = (time, version.take(through: ")")?.string, !line.message.contains("IsForeground=0"))
    } else {
      let begin = begun.removeValue(forKey: signpost.id)
      guard begin?.isForeground != false, !line.isOfApplesProgram, let process = ProcessName(of: line) else { return }
      var event = Event(system: .firstFramePresented, of: findings.apps.bundleID(of: process))
      event.durationMilliseconds = begin.flatMap { time >= $0.time ? Double(time - $0.time) / 1000 : nil }
      event.labels.appVersion = begin?.version.flatMap { $0.isEmpty ? nil : $0 }
      findings.add(DecodedEvent(event: event), loggedAt: Origin(line: number, time: line.time, process: process))
    }
  }
}
