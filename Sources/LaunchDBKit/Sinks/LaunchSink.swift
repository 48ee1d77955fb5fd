import Foundation
import LaunchSystem

/// Somewhere for events to go. Each is one line of JSON, with its secrets already redacted.
public protocol LaunchSink: Sendable {
  /// The most bytes that a line may have. Longer events are shortened to fit.
  var longestLine: Int { get }
  /// Is called on the recorder's queue, with no newline on the line.
  func write(_ line: String)
  /// Waits until all that was written is delivered. Returns false if it isn't by the deadline.
  func flush(until deadline: Date) -> Bool
}

extension LaunchSink {
  /// The longest line that this sink accepts, in bytes. The default is the collector's own limit of 1 MiB.
  public var longestLine: Int { 1 << 20 }
  public func flush(until deadline: Date) -> Bool { true }
}

/// Writes each line to stdout at once, where `print` would hold it in a buffer.
public struct StandardOutputSink: LaunchSink {
  public init() {}

  public func write(_ line: String) {
    // An app whose console has gone must go on running.
    try? Descriptor.standardOutput.writeWithoutSignal(line + "\n")
  }
}

/// Appends to a file, which `launchdb ingest` can read again and again as it grows.
public struct FileSink: LaunchSink {
  private let file: Descriptor

  public init(url: URL) throws {
    file = try Descriptor(path: url.path, .append)
  }

  public func write(_ line: String) {
    // Nor may a full disk stop the app.
    try? file.write(line + "\n")
  }
}
