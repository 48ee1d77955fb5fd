// Linux's Dispatch doesn't mark its keys Sendable before Swift 6.1.
@preconcurrency import Dispatch
import Foundation
import LaunchModel

/// On Linux, the main queue doesn't always run on the main thread.
private let mainQueueKey = {
  let key = DispatchSpecificKey<Bool>()
  DispatchQueue.main.setSpecific(key: key, value: true)
  return key
}()

public struct DeepLink: Equatable, Sendable {
  public enum Source: Sendable {
    /// iOS opened the app with it.
    case system
    /// The app follows it by itself. It has the route `in_app_link`, and is never taken for how the app was opened.
    case app
  }

  public let url: URL
  public let source: Source
}

/// Gives each link to the handler for its scheme and host, once the app is active.
@MainActor
public final class DeepLinkRouter {
  public enum Delivery: Sendable {
    case handled
    /// The app isn't active yet. The link runs when it is.
    case waiting
    case noHandler
  }

  /// Is given each link that has no handler when its turn comes, so that the app can fall back.
  public var fallback: (@MainActor (DeepLink) -> Void)?

  private enum State { case away, resigned, active }

  private let recorder: LaunchRecorder?
  private var observer: LifecycleObserver?
  private var handlers: [String: @MainActor (DeepLink) -> Void] = [:]
  private var waiting: [DeepLink] = []
  private var state: State

  /// A router made after the app became active has missed that notification, so say so with `isActive`.
  public init(recorder: LaunchRecorder? = nil, center: NotificationCenter = .default, isActive: Bool = false) {
    self.recorder = recorder
    state = isActive ? .active : .away
    observer = LifecycleObserver(center: center) { [weak self] event in
      guard let self else { return }
      if Thread.isMainThread || DispatchQueue.getSpecific(key: mainQueueKey) != nil {
        MainActor.assumeIsolated { self.take(event) }
      } else {
        DispatchQueue.main.async { self.take(event) }
      }
    }
  }

  /// Replaces any earlier handler for the same scheme and host. With no host, it takes the scheme's other links.
  public func register(scheme: String, host: String? = nil, handler: @escaping @MainActor (DeepLink) -> Void) {
    handlers["\(scheme)://\(host ?? "*")".lowercased()] = handler
  }

  /// Runs the link now if the app is active. Otherwise it waits, and runs once however often it arrives meanwhile.
  @discardableResult
  public func open(_ url: URL, from source: DeepLink.Source = .app) -> Delivery {
    let link = DeepLink(url: url, source: source)
    guard state != .active else { return run(link) }
    if !waiting.contains(where: { $0.url == url }) {
      waiting.append(link)
      // The launch has its route even if it never becomes active. A mere interruption is no launch to give one to.
      if state == .away, source == .system { recorder?.record(event(for: link)) }
    }
    return .waiting
  }

  private func take(_ event: LifecycleEvent) {
    switch event {
    case .becameActive: state = .active
    case .willResignActive: state = .resigned
    case .enteredBackground: state = .away
    default: break
    }
    while state == .active, !waiting.isEmpty { run(waiting.removeFirst()) }
  }

  @discardableResult
  private func run(_ link: DeepLink) -> Delivery {
    let scheme = link.url.scheme?.lowercased() ?? ""
    let handler = link.url.absoluteString.link.flatMap { handlers[$0] } ?? handlers["\(scheme)://*"]
    var event = event(for: link)
    event.attributes.handled = handler != nil
    // This comes first, so that a slow handler can't part the link from its launch.
    recorder?.record(event)
    (handler ?? fallback)?(link)
    return handler == nil ? .noHandler : .handled
  }

  private func event(for link: DeepLink) -> Event {
    var event = LaunchType.openedURL(link.url).event
    if link.source == .app { event.attributes.route = .inAppLink }
    return event
  }
}
