import Foundation
import LaunchModel
import LaunchSystem

/// Detects a process that the system started in the background, for which UIKit posts no notification. Without it, the
/// user's later opening would look like one very slow cold start.
final class StartWatcher: Sendable {
  /// A start on its way to the screen never leaves the main thread free for this long.
  private static let idleSeconds = 2.0

  private let state = Guarded(
    (hasMovedOn: false, watches: 0, usesScenes: Bundle.main.infoDictionary?["UIApplicationSceneManifest"] != nil))

  /// Calls `action` if the main thread finishes what it is doing, and then nothing comes of the start. A later call
  /// begins the wait again.
  func ifItStaysInBackground(_ action: @escaping @Sendable () -> Void) {
    let watch = state.withLock { state in
      state.watches += 1
      return state.watches
    }
    DispatchQueue.main.async { [weak self] in
      DispatchQueue.main.asyncAfter(deadline: .now() + Self.idleSeconds) { [weak self] in
        if self?.endWatch(watch) == true { action() }
      }
    }
  }

  /// Returns whether the start is still where it was.
  private func endWatch(_ watch: Int) -> Bool {
    state.withLock { state in
      guard !state.hasMovedOn, state.watches == watch else { return false }
      state.hasMovedOn = true
      return true
    }
  }

  func sceneWillConnect() {
    state.withLock { $0.usesScenes = true }
  }

  func event(for notification: LifecycleEvent) -> Event {
    var event = Event(callback: notification.callback)
    state.withLock { state in
      // Without scenes, a start that goes straight to the screen has no such notification.
      event.attributes.isFromAppDelegate =
        notification == .willEnterForeground && !state.hasMovedOn && !state.usesScenes
      if [.willEnterForeground, .becameActive, .enteredBackground].contains(notification) { state.hasMovedOn = true }
    }
    return event
  }
}
