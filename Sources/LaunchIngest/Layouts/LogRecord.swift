import LaunchFormats
import LaunchModel

/// An object of `log stream --style ndjson` or `--style json`.
struct LogRecord {
  /// One end of the signpost that times a start.
  struct Signpost {
    let id: String
    let isBegin: Bool
  }

  private(set) var signpost: Signpost?
  private var message: JSONValue?
  private var timestamp: JSONValue?
  private var processPath: JSONValue?
  private var senderPath: JSONValue?
  private var subsystem: JSONValue?
  private(set) var pid: Int?

  /// Returns nil for any other object.
  @inline(__always)
  init?(_ members: [EventDecoder.Member]) {
    // Asking this first is far cheaper than failing to fill one in.
    guard members.contains(where: { $0.key.raw.equals("eventMessage") }) else { return nil }
    self.init(withMessageAmong: members)
  }

  /// `formatString` repeats the message, so it is never read.
  private init?(withMessageAmong members: [EventDecoder.Member]) {
    for (key, value) in members {
      if key.raw.equals("eventMessage") {
        message = value
      } else if key.raw.equals("timestamp") {
        timestamp = value
      } else if key.raw.equals("processImagePath") {
        processPath = value
      } else if key.raw.equals("senderImagePath") {
        senderPath = value
      } else if key.raw.equals("subsystem") {
        subsystem = value
      } else if key.raw.equals("signpostName"), value.raw.equals("ApplicationFirstFramePresentation") {
        signpost = members["signpostID"].map {
          Signpost(id: $0.raw.string, isBegin: members["signpostType"]?.text == "begin")
        }
      } else if key.raw.equals("processID") {
        var digits = Cursor(value.raw)
        pid = digits.number(digits: 1...9)
      }
    }
    if processPath == nil, pid == nil { return nil }
  }

  /// `iOS 18.2`, from a path with `iOS 18.2.simruntime` in it.
  var runtimeName: Bytes? {
    senderPath.flatMap { Runtime.name(in: $0.raw) } ?? processPath.flatMap { Runtime.name(in: $0.raw) }
  }

  func withLine(_ body: (ConsoleLine) -> Void) {
    let path = processPath?.kind == .string ? processPath?.raw : nil
    let name = path.map { $0.dropFirst($0.lastIndex(of: "/").map { $0 + 1 } ?? 0) } ?? Bytes("")
    var line = ConsoleLine(
      time: timestamp.flatMap { WrittenTime($0.raw) }, process: name.isEmpty ? Bytes("?") : name, pid: pid,
      subsystem: subsystem?.raw ?? Bytes(""), message: Bytes(""), isFromSystemLog: true)
    line.isOfApplesProgram = path.map(Self.isApples) ?? false
    func withMessage() {
      guard let message, message.kind == .string else { return body(line) }
      message.withText {
        line.message = $0
        body(line)
      }
    }
    guard name.firstIndex(of: "\\") != nil, let processPath else { return withMessage() }
    processPath.withText { path in
      line.process = path.dropFirst(path.lastIndex(of: "/").map { $0 + 1 } ?? 0)
      withMessage()
    }
  }

  /// A simulator keeps the system under `RuntimeRoot`, and the apps that were installed elsewhere.
  private static func isApples(_ path: Bytes) -> Bool {
    path.hasPrefix(#"\/System\/"#) || path.hasPrefix(#"\/usr\/"#) || path.contains("RuntimeRoot")
  }

}
