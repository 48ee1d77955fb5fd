import Foundation
import LaunchDBKit
import Testing

/// The seconds that a test waits for one thing, which is only so that a failing test ends.
///
/// Count them from the start of the wait, with no `await` in between: a test that suspends may resume only after all the
/// others have run.
let patience = Double(ProcessInfo.processInfo.environment["TEST_PATIENCE"] ?? "") ?? 120

/// Waits for something that another process or thread does.
func eventually(sourceLocation: SourceLocation = #_sourceLocation, _ condition: () throws -> Bool) throws {
  let deadline = Date(timeIntervalSinceNow: patience)
  // The database may not be there yet.
  func isMet() throws -> Bool {
    do { return try condition() } catch is QueryFailure { return false }
  }
  while try !isMet() {
    try #require(Date() < deadline, "It never happened.", sourceLocation: sourceLocation)
    Thread.sleep(forTimeInterval: 0.02)
  }
}

extension LaunchRecorder {
  func waitForDelivery(sourceLocation: SourceLocation = #_sourceLocation) {
    #expect(flush(timeout: patience), sourceLocation: sourceLocation)
  }
}

extension LaunchSink {
  /// Returns false if it still holds lines when patience runs out.
  func deliversEverything() -> Bool { flush(until: Date(timeIntervalSinceNow: patience)) }
}
