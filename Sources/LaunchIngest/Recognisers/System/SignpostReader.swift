import LaunchFormats
import LaunchModel

/// Reads Apple's signposts around a start. SpringBoard logs the begin and the app logs the end, and only their shared id
/// says which app a begin belongs to.
struct SignpostReader {
  private static let capacity = 1000
  private var begun: [String: (event: Event, time: Timestamp, origin: Origin)] = [:]
  private var latest = Position.first.time

  mutating func read(_ signpost: LogRecord.Signpost, on line: ConsoleLine, number: Int, into parseContext: ParseContext)
  {
    guard let time = parseContext.instant(of: line.time), let process = ProcessName(of: line) else { return }
    let origin = Origin(line: number, time: line.time, process: process)
    var event = Event(
      system: signpost.isBegin ? .firstFrameBegan : .firstFramePresented,
      of: signpost.isBegin ? nil : parseContext.apps.bundleID(of: process))
    event.textFingerprint = Fingerprint { $0.add(signpost.id) }.value
    latest = max(latest, time)
    if signpost.isBegin {
      // It comes twice, as `IsForeground=1 AppVersion=412(5.2.0) TICKS`.
      guard begun[signpost.id] == nil else { return }
      if begun.count == Self.capacity { begun = [:] }
      var version = Cursor(line.message.after("AppVersion=")?.after("(") ?? Bytes(""))
      event.labels.appVersion = version.take(through: ")").flatMap { $0.isEmpty ? nil : $0.string }
      if line.message.contains("IsForeground=0") { event.attributes.state = .background }
      begun[signpost.id] = (event, time, origin)
    } else {
      let begin = begun.removeValue(forKey: signpost.id)
      guard begin?.event.attributes.state != .background, !line.isOfApplesProgram else { return }
      event.durationMilliseconds = begin.flatMap { time >= $0.time ? Double(time - $0.time) / 1000 : nil }
      event.labels.appVersion = begin?.event.labels.appVersion
      parseContext.add(DecodedEvent(event: event), loggedAt: origin)
    }
  }

  /// Stores the latest begins, whose ends may be in the next input.
  mutating func finish(into parseContext: ParseContext) {
    for (event, time, origin) in begun.values.sorted(by: { $0.origin.line < $1.origin.line })
    where latest - time <= Window.link {
      parseContext.add(DecodedEvent(event: event), about: origin.process?.key ?? "", at: origin)
    }
    begun = [:]
  }
}
