import Foundation
import LaunchModel
import LaunchSystem

/// The lines that no server has answered for yet, kept in a bounded file so that they outlive the process.
///
/// If the file can't be written, they are still kept in memory and sent.
struct Spool {
  private let url: URL
  private let capacity: Int
  private var file: Descriptor?
  /// Whole lines, each with its newline.
  private(set) var contents: [UInt8] = []
  /// The lines that didn't fit, since that was last reported.
  private(set) var dropped = 0
  /// Until the file has been read, it may hold unsent lines, and is left alone.
  private var isLoaded = false

  private var countURL: URL { url.appendingPathExtension("dropped") }

  init(at url: URL, capacity: Int) {
    self.url = url
    self.capacity = capacity
    try? FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    loadIfNeeded()
  }

  /// Data protection locks the file while the phone is locked, so this is tried again at each use.
  private mutating func loadIfNeeded() {
    guard !isLoaded, let found = url.contentsOrEmpty else { return }
    isLoaded = true
    let whole = found.prefix((found.lastIndex(of: UInt8(ascii: "\n")) ?? -1) + 1)
    // They go last, since the first lines may be on their way already.
    contents += whole
    let earlier = (try? String(contentsOf: countURL, encoding: .utf8)).flatMap { Int32($0) }.map(Int.init) ?? 0
    // A process that was killed while writing leaves half a line.
    let lost = dropped + (whole.count < found.count ? 1 : 0)
    dropped = earlier
    if lost > 0 { setDropped(earlier + lost) }
    rewrite()
  }

  /// When it is full, the newest is the one to go, so what stays is an unbroken history.
  mutating func append(_ line: String) {
    loadIfNeeded()
    let bytes = Array(line.utf8) + [UInt8(ascii: "\n")]
    guard contents.count + bytes.count <= capacity else {
      setDropped(dropped + 1)
      return
    }
    contents += bytes
    try? file?.write(bytes[...])
  }

  /// Whole lines, up to the end of the one that has the byte at `count`.
  func firstLines(ofAbout count: Int) -> [UInt8] {
    contents.dropFirst(count).firstIndex(of: UInt8(ascii: "\n")).map { Array(contents[...$0]) } ?? contents
  }

  /// Forgets the first `count` bytes, which a server has stored. With room again, it reports any loss as an event.
  mutating func acknowledge(_ count: Int) {
    contents.removeFirst(count)
    loadIfNeeded()
    rewrite()
    guard dropped > 0 else { return }
    var report = Event(track: SocketSink.droppedEventName, ["count": dropped])
    report.key.time = .now
    report.id = UUID().uuidString
    let line = report.json()
    guard contents.count + line.utf8.count < capacity else { return }
    append(line)
    setDropped(0)
  }

  private mutating func rewrite() {
    guard isLoaded else { return }
    try? Data(contents).write(to: url, options: .atomic)
    file = try? Descriptor(path: url.path, .append)
  }

  private mutating func setDropped(_ count: Int) {
    dropped = count
    if isLoaded { try? Data(String(count).utf8).write(to: countURL) }
  }
}
