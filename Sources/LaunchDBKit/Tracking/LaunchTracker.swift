import Foundation
import LaunchModel
import LaunchSystem

/// Records the app's life cycle and how it was opened, and tracks each launch once under its route.
public final class LaunchTracker: Sendable {
  /// The name of the track event that each launch gets.
  public static let eventName = "App Opened"

  private let recorder: LaunchRecorder
  private let isPrewarmed: Bool
  private let observer: LifecycleObserver

  /// - Parameters:
  ///   - recorder: Where the events go.
  ///   - center: Where UIKit posts its life-cycle notifications.
  ///   - environment: Where iOS says that the process was prewarmed.
  ///   - onLaunch: Is told of each launch once, off the main thread, when its route is certain. This is the place to
  ///     pass launches on to an analytics service.
  public init(
    recorder: LaunchRecorder, center: NotificationCenter = .default,
    environment: [String: String] = ProcessInfo.processInfo.environment,
    onLaunch: (@Sendable (LaunchRoute) -> Void)? = nil
  ) {
    self.recorder = recorder
    isPrewarmed = environment["ActivePrewarm"] == "1"
    observer = LifecycleObserver(center: center) { recorder.record(Event(callback: $0.callback)) }
    recorder.trackLaunches(notifying: onLaunch)
  }

  /// Call this first thing in `application(_:didFinishLaunchingWithOptions:)`, with any route that the options show.
  public func didFinishLaunching(_ type: LaunchType = .normal) {
    if let start = processStartMicroseconds() {
      var event = Event(callback: .processStart)
      event.attributes.prewarmed = isPrewarmed
      recorder.record(event, at: min(Timestamp(microseconds: start), recorder.now()))
    }
    // Empty options are no evidence: under scenes they always are.
    var event = type == .normal ? Event(callback: .didFinishLaunching) : type.event
    (event.attributes.callback, event.attributes.ownName, event.attributes.prewarmed) = (
      .didFinishLaunching, nil, isPrewarmed
    )
    recorder.record(event)
  }

  /// Call this from `scene(_:willConnectTo:options:)`, also when the options are empty.
  public func sceneWillConnect(_ types: [LaunchType]) {
    var event = (types.first ?? .normal).event
    (event.attributes.callback, event.attributes.ownName, event.attributes.isScene) = (.sceneWillConnect, nil, true)
    recorder.record(event)
    for type in types.dropFirst() { opened(by: type) }
  }

  /// Call this from each callback that opens the app. Reporting one opening from several callbacks is harmless.
  public func opened(by type: LaunchType) {
    recorder.record(type.event)
  }

  /// Call this when the first screen is drawn. The launch is then timed to here, and not to becoming active.
  public func firstFrame() {
    recorder.record(Event(callback: .firstFrame))
  }
}
