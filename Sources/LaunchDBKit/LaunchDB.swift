import Foundation

/// The entry point of LaunchDBKit. It creates the tracker, the link router, the start-up steps and the recorder, and
/// connects them. Each of those can also be created and used alone.
@MainActor
public final class LaunchDB {
  public let recorder: LaunchRecorder
  public let launches: LaunchTracker
  public let links: DeepLinkRouter
  public let startup: StartupSteps

  /// Create this before `didFinishLaunching` returns. After that, iOS no longer says whether the process was prewarmed.
  ///
  /// - Parameters:
  ///   - sinks: Where events go.
  ///   - rules: The app's own routes. The first match wins.
  ///   - center: Where UIKit posts its life-cycle notifications. A test can pass its own.
  ///   - keptParameters: The names of URL parameters that look like secrets, but must not be redacted.
  ///   - onLaunch: Called once for each launch, off the main thread, when its route is certain.
  public convenience init(
    sinks: [any LaunchSink] = LaunchRecorder.defaultSinks(), rules: [LaunchRoute.Rule] = [],
    center: NotificationCenter = .default, keptParameters: [String] = [],
    onLaunch: (@Sendable (LaunchRoute) -> Void)? = nil
  ) {
    let recorder = LaunchRecorder(sinks: sinks, rules: rules, keptParameters: keptParameters)
    self.init(recorder: recorder, center: center, onLaunch: onLaunch)
  }

  public init(
    recorder: LaunchRecorder, center: NotificationCenter = .default, onLaunch: (@Sendable (LaunchRoute) -> Void)? = nil
  ) {
    self.recorder = recorder
    launches = LaunchTracker(recorder: recorder, center: center, onLaunch: onLaunch)
    links = DeepLinkRouter(recorder: recorder, center: center)
    startup = StartupSteps(recorder: recorder)
  }

  /// Call this from `scene(_:willConnectTo:options:)`. Links among the options go to `links`, so none is lost on a
  /// cold start.
  public func sceneWillConnect(_ types: [LaunchType]) {
    launches.sceneWillConnect(types)
    for url in types.compactMap(\.link) { links.open(url, from: .system) }
  }

  /// Call this from each callback that opens the app. A link goes to `links`.
  public func opened(by type: LaunchType) {
    opened(by: type, properties: [:])
  }

  /// Like `opened(by:)`, and also attaches properties to the launch, such as a push's campaign.
  public func opened(by type: LaunchType, properties: [String: any LaunchProperty]) {
    if let url = type.link {
      links.open(url, from: .system, properties: properties)
    } else {
      launches.opened(by: type, properties: properties)
    }
  }

  /// Records one of the app's own events.
  public nonisolated func track(_ name: String, _ properties: [String: any LaunchProperty] = [:]) {
    recorder.track(name, properties)
  }
}
