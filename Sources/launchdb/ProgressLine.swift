import LaunchHost
import LaunchModel
import LaunchOutput
import LaunchSystem
import LaunchText

/// One line on a terminal's stderr that shows how far a long job has come.
struct ProgressLine {
  private let totalBytes: Int64
  private let awaitsLaunches: Bool
  private var launches = 0
  private var nextUpdate = steadySeconds() + 0.5
  private var isShowing = false

  /// Returns nil unless stderr is a terminal.
  init?(totalBytes: Int64 = 0, awaitsLaunches: Bool = false) {
    guard Descriptor.standardError.isTerminal else { return nil }
    self.totalBytes = totalBytes
    self.awaitsLaunches = awaitsLaunches
    if awaitsLaunches { nextUpdate = 0 }
  }

  mutating func update(bytes: Int64, lines: Int) {
    let share = totalBytes > 0 ? "\(min(100, bytes * 100 / totalBytes))% of \(totalBytes.bytes), " : ""
    let found = !awaitsLaunches ? "" : launches == 0 ? ", no launch yet" : ", \(launches.counting("launch"))"
    show("Reading: \(share)\(lines.counting("line"))\(found)")
  }

  mutating func show(_ text: String) {
    guard steadySeconds() >= nextUpdate else { return }
    nextUpdate = steadySeconds() + 0.1
    isShowing = true
    try? Descriptor.standardError.write("\r\(text.forTerminal)\u{1b}[K")
  }

  mutating func makeWayForLaunch() {
    launches += 1
    clear()
  }

  mutating func clear() {
    if isShowing { try? Descriptor.standardError.write("\r\u{1b}[K") }
    isShowing = false
  }
}
