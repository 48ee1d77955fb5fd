import Foundation
import LaunchDBKit
import Testing

@testable import LaunchTestSupport

@Suite struct UploadTests {
  private struct Offline: Error {}

  /// Waits off the cooperative threads, which the upload itself needs.
  private func flush(_ sink: UploadSink) async -> Bool {
    await withCheckedContinuation { done in
      Thread.detachNewThread { done.resume(returning: sink.deliversEverything()) }
    }
  }

  @Test func nothingIsLostOrDoubledWhenAnAnswerIsLostAndTheAppRestarts() async throws {
    let workspace = try Workspace()
    let bucket = Locked([Data]())
    let spool = URL(fileURLWithPath: workspace.path("spool"))
    let (arrivals, bucketHasABatch) = AsyncStream.makeStream(of: Void.self)
    let first = UploadSink(spool: spool, delay: 1000) { batch in
      bucket.update { $0.append(batch) }
      bucketHasABatch.finish()
      // The app is killed after the bucket has the batch, so it never hears the answer.
      try await Task.sleep(for: .seconds(86_400))
    }
    for number in 0..<5000 { first.write(String(launchLine(number).dropLast())) }
    #expect(!first.flush(until: Date()))
    for await _ in arrivals {}
    withExtendedLifetime(first) {}

    let second = UploadSink(spool: spool, sampleRate: 0, delay: 1000) { batch in bucket.update { $0.append(batch) } }
    second.write(String(launchLine(9999).dropLast()))
    #expect(await flush(second))
    #expect(bucket.value.count == 3)
    #expect(bucket.value.allSatisfy { $0.last == 10 })
    #expect(bucket.value.allSatisfy { $0.count < 300_000 })

    try workspace.run("ingest", input: bucket.value.map { String(decoding: $0, as: UTF8.self) }.joined())
    #expect(try workspace.count("launches") == 5000)
    #expect(try workspace.data("spool").isEmpty)
  }

  @Test func aFailedSendIsTriedAgain() async throws {
    let workspace = try Workspace()
    let attempts = Locked([Data]())
    let sink = UploadSink(spool: URL(fileURLWithPath: workspace.path("spool")), sampleRate: 0, delay: 0) { batch in
      attempts.update { $0.append(batch) }
      if attempts.value.count == 1 { throw Offline() }
    }
    #expect(!sink.forward(metricKitPayload: Data(#"{"cpuMetrics": {}}"#.utf8)))
    #expect(sink.forward(metricKitPayload: Data("{\"cpuMetrics\": {},\n\"applicationLaunchMetrics\": {\n}}".utf8)))
    #expect(await flush(sink))
    let sent = attempts.value.map { String(decoding: $0, as: UTF8.self) }
    #expect(sent.count == 2)
    #expect(sent.first == sent.last)
    #expect(sent.first?.wholeMatch(of: /\{"id":"[-0-9A-F]{36}","applicationLaunchMetrics":\{\}\}\n/) != nil)
  }
}
