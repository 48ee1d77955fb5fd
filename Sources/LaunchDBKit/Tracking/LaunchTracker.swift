import Foundation
import LaunchModel
import LaunchSystem

/// Records the app's life cycle and how it was opened, and tracks each launch once under its route.
public final class LaunchTracker: Sendable {
  /// The name of the track event that each launch gets.
  public static let eventName = "App Opened"

  private let recorder: LaunchRecorder
  private let isPrewarmed: Bool
  private let start: StartWatcher
  private let observer: LifecycleObserver

  /// - Parameters:
  ///   - recorder: Where the events go.
  ///   - center: Where UIKit posts its life-cycle notifications.
  ///   - environment: Where iOS says that the process was prewarmed.
  ///   - onLaunch: Called once for each launch, off the main thread, when its route is certain. This is the place to
  ///     pass launches on to an analytics service.
  public init(
    recorder: LaunchRecorder, center: NotificationCenter = .default,
    environment: [String: String] = ProcessInfo.processInfo.environment,
    onLaunch: (@Sendable (LaunchRoute) -> Void)? = nil
  ) {
    self.recorder = recorder
    isPrewarmed = environment["ActivePrewarm"] == "1"
    start = StartWatcher()
    observer = LifecycleObserver(center: center) { [start] in recorder.record(callback: start.event(for: $0)) }
    recorder.trackLaunches(notifying: onLaunch)
  }

  /// Call this first thing in `application(_:didFinishLaunchingWithOptions:)`, with any route that the options show.
  public func didFinishLaunching(_ type: LaunchType = .normal) {
    if let start = processStartMicroseconds() {
      var event = Event(callback: .processStart)
      event.attributes.prewarmed = isPrewarmed
      recorder.record(callback: event, at: min(Timestamp(microseconds: start), recorder.now()))
    }
    // Empty options are no evidence: under scenes they always are.
    var event = type == .normal ? Event(callback: .didFinishLaunching) : type.event
    event.attributes.callback = .didFinishLaunching
    event.attributes.ownName = nil
    event.attributes.prewarmed = isPrewarmed
    recorder.record(callback: event)
    // UIKit posts nothing for a start that stays in the background. A prewarmed one is meant to wait.
    if !isPrewarmed { watchForBackgroundStart() }
  }

  private func watchForBackgroundStart() {
    start.ifItStaysInBackground { [weak recorder] in recorder?.record(callback: Event(callback: .didEnterBackground)) }
  }

  /// Call this from `scene(_:willConnectTo:options:)`, also when the options are empty.
  public func sceneWillConnect(_ types: [LaunchType]) {
    var event = (types.first ?? .normal).event
    event.attributes.callback = .sceneWillConnect
    event.attributes.ownName = nil
    event.attributes.isScene = true
    start.sceneWillConnect()
    recorder.record(callback: event)
    for type in types.dropFirst() { opened(by: type) }
    // A scene that the system asks for, as for a snapshot, stays in the background.
    watchForBackgroundStart()
  }

  /// Call this from each callback that opens the app. Reporting one opening from several callbacks is harmless.
  public func opened(by type: LaunchType) {
    opened(by: type, properties: [:])
  }

  /// Like `opened(by:)`, and also attaches properties to the launch, such as a push's campaign.
  public func opened(by type: LaunchType, properties: [String: any LaunchProperty]) {
    recorder.record(callback: type.event, properties: properties)
  }

  /// Call this when the first screen is drawn. The launch is then timed to here, and not to becoming active.
  public func firstFrame() {
    recorder.record(callback: Event(callback: .firstFrame))
  }

  /// Call this when the launch's content can be used, as when the feed has loaded. That gives it the phase `ready`.
  public func ready() {
    recorder.record(callback: Event(callback: .ready))
  }

  /// Call this from `sceneWillEnterForeground`, `onAppear` or `viewWillAppear`, which run before the frame is drawn. It records the first frame
  /// when the main thread has finished that work.
  public func firstFrameAfterDrawing() {
    DispatchQueue.main.async { self.firstFrame() }
  }
}
