import Foundation
import LaunchModel

/// Runs named start-up work, and records how long each step took.
///
/// A step belongs to the latest launch. One that runs before the first, as in SwiftUI's `App.init`, belongs to that.
public struct StartupSteps: Sendable {
  private let recorder: LaunchRecorder
  private let queue = DispatchQueue(label: "launchdb.startup", qos: .utility)

  public init(recorder: LaunchRecorder) {
    self.recorder = recorder
  }

  /// Runs a step synchronously on the calling thread, and records its duration.
  @discardableResult
  public func run<Result>(_ name: String, _ step: () throws -> Result) rethrows -> Result {
    try measure(name, place: "launch", step)
  }

  /// Awaits a step, and times it until it returns.
  @discardableResult
  public func run<Result>(
    _ name: String, isolation: isolated (any Actor)? = #isolation, _ step: () async throws -> sending Result
  ) async rethrows -> Result {
    let start = recorder.now()
    do {
      let result = try await step()
      record(name, place: "async", since: start)
      return result
    } catch {
      record(name, place: "async", since: start, error: error)
      throw error
    }
  }

  /// Runs a step on a background queue, after those that were queued before it. If it throws, the rest still run.
  public func runInBackground(_ name: String, _ step: @escaping @Sendable () throws -> Void) {
    // The failure is recorded with the step, and there is nobody else to tell.
    queue.async { try? measure(name, place: "background", step) }
  }

  /// Gives preferences their defaults, and leaves alone any that the user has set.
  public func registerDefaults(_ values: [String: Any], in defaults: UserDefaults = .standard) {
    run("Register Defaults") { defaults.register(defaults: values) }
  }

  /// Returns when the background steps that are queued now have run.
  public func finish() async {
    await withCheckedContinuation { continuation in queue.async { continuation.resume() } }
  }

  private func measure<Result>(_ name: String, place: String, _ step: () throws -> Result) rethrows -> Result {
    let start = recorder.now()
    do {
      let result = try step()
      record(name, place: place, since: start)
      return result
    } catch {
      record(name, place: place, since: start, error: error)
      throw error
    }
  }

  private func record(_ name: String, place: String, since start: Timestamp, error: (any Error)? = nil) {
    var properties: [String: any LaunchProperty] = [
      "step": place, "duration_ms": Double(recorder.now() - start) / 1000,
    ]
    if let error { properties["error"] = String(describing: type(of: error)) }
    recorder.record(Event(track: name, properties), at: start)
  }
}
