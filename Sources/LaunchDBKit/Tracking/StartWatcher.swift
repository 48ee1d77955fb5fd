import Foundation
import LaunchModel
import LaunchSystem

/// Tells a start that sits in the background from one that is slow.
final class StartWatcher: Sendable {
  /// A start on its way to the screen never leaves the main thread free for this long.
  private static let idleSeconds = 2.0

  private let state = Guarded(
    (hasMovedOn: false, usesScenes: Bundle.main.infoDictionary?["UIApplicationSceneManifest"] != nil))

  /// Calls `action` if the main thread finishes what it is doing, and then nothing comes of the start.
  func ifItStaysInBackground(_ action: @escaping @Sendable () -> Void) {
    DispatchQueue.main.async { [weak self] in
      DispatchQueue.main.asyncAfter(deadline: .now() + Self.idleSeconds) { [weak self] in
        if let self, !state.withLock({ $0.hasMovedOn }) { action() }
      }
    }
  }

  func sceneWillConnect() {
    state.withLock { $0 = (hasMovedOn: true, usesScenes: true) }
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
