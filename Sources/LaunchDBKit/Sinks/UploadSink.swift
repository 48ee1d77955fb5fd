import Foundation
import LaunchModel
import LaunchSystem

/// For real devices: keeps events on disk, and hands them in batches to the app's own upload.
///
/// A batch stays on disk until `send` returns, and is tried again after a failure or a restart.
public final class UploadSink: LaunchSink {
  private let outbox: Outbox
  private let sampleRate: Double
  private let install: @Sendable () -> Install?
  private let decision = Guarded<Bool?>(nil)

  /// Whether this process's events are kept. What earlier processes left is sent either way.
  public var isSampled: Bool {
    decision.withLock { decision in
      // While the install's file is locked, chance decides for this process alone.
      let isSampled =
        decision
        ?? (Double(install()?.number ?? .random(in: Install.numbers)) < sampleRate * Double(Install.numbers.count))
      decision = isSampled
      return isSampled
    }
  }

  /// - Parameters:
  ///   - spool: The file for unsent events. Give each process that may run at the same time its own.
  ///   - capacity: The most bytes to keep there. When it is full, new events are dropped and counted.
  ///   - sampleRate: The share of installs to record, from 0 to 1. A sampled install is seen before and after an update.
  ///   - delay: The seconds that an event waits for others, which also keeps uploads out of the launch.
  ///   - send: Uploads a batch of JSON lines, which `launchdb ingest` reads as it is. Throw if the batch wasn't stored,
  ///     and it will be sent again.
  public convenience init(
    spool: URL? = nil, capacity: Int = 1 << 20, sampleRate: Double = 1, delay: TimeInterval = 10,
    send: @escaping @Sendable (Data) async throws -> Void
  ) {
    self.init(spool: spool, capacity: capacity, sampleRate: sampleRate, delay: delay, install: { .current }, send: send)
  }

  init(
    spool: URL?, capacity: Int, sampleRate: Double, delay: TimeInterval, install: @escaping @Sendable () -> Install?,
    send: @escaping @Sendable (Data) async throws -> Void
  ) {
    self.sampleRate = sampleRate
    self.install = install
    outbox = Outbox(
      spool: spool ?? URL(forKitFile: "launchdb-uploads.jsonl", in: .applicationSupportDirectory),
      capacity: capacity,
      pace: Outbox.Pace(gatheringSeconds: max(0, delay), retrySeconds: 1...600, batchBytes: 256 << 10)
    ) { lines, answer in
      Task(priority: .utility) { answer((try? await send(Data(lines))) != nil) }
    }
  }

  /// How many events this sink has had to drop.
  public var droppedEvents: Int { outbox.droppedLines }

  public func write(_ line: String) {
    if isSampled { outbox.append(line) }
  }

  /// Uploads the `jsonRepresentation()` of an `MXMetricPayload`, whatever the sample rate. Only its launch metrics and
  /// their labels are sent. Returns false if it has none.
  @discardableResult
  public func forward(metricKitPayload json: Data) -> Bool {
    let line: String? = String(decoding: json, as: UTF8.self).withBytes { text in
      guard let payload = try? JSONScanner.parse(text), payload["applicationLaunchMetrics"] != nil else { return nil }
      return JSONObjectWriter { object in
        // Phones of one model often send the very same numbers.
        object.add("id", UUID().uuidString)
        for (key, value) in payload.members where metricKitKeys.contains(key.text) {
          object.add(key.text, json: value.minified { $0 })
        }
      }.text
    }
    if let line { outbox.append(line) }
    return line != nil
  }

  public func flush(until deadline: Date) -> Bool { outbox.flush(until: deadline) }
}
