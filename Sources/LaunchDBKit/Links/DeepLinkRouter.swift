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

/// Gives each link to the handler for its path, or else for its scheme and host, once the app is active.
@MainActor
public final class DeepLinkRouter {
  public enum Delivery: Sendable {
    case handled
    /// The app isn't active yet. The link runs when it is.
    case waiting
    case noHandler
  }

  /// Called with each link that no handler takes, so that the app can show something else, such as the web page.
  public var fallback: (@MainActor (DeepLink) -> Void)?

  private enum State { case away, resigned, active }

  private let recorder: LaunchRecorder?
  private var observer: LifecycleObserver?
  private var handlers: [String: @MainActor (DeepLink) -> Void] = [:]
  private var pathHandlers: [PathHandler] = []
  private var waiting: [(link: DeepLink, properties: [String: any LaunchProperty])] = []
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

  /// Adds a handler for paths such as `/p/:id` or `/help/*`. These are asked in the order that they were added, until
  /// one returns true. With no scheme or host, any will do.
  public func register(
    scheme: String? = nil, host: String? = nil, path: String, handler: @escaping @MainActor (DeepLink) -> Bool
  ) {
    // Links are matched as they are written, with their escapes.
    let written = path.split(separator: "/").map {
      $0.hasPrefix(":") ? String($0) : $0.addingPercentEncoding(withAllowedCharacters: .urlPathAllowed) ?? String($0)
    }
    let pattern = PathPattern(written.joined(separator: "/"))
    pathHandlers.append(
      PathHandler(scheme: scheme?.lowercased(), host: host?.lowercased(), pattern: pattern, handle: handler))
  }

  /// Runs the link now if the app is active. Otherwise it waits, and runs once however often it arrives meanwhile.
  @discardableResult
  public func open(_ url: URL, from source: DeepLink.Source = .app, properties: [String: any LaunchProperty] = [:])
    -> Delivery
  {
    let link = DeepLink(url: url, source: source)
    guard state != .active else { return run(link, properties: properties) }
    if let index = waiting.firstIndex(where: { $0.link.url == url }) {
      waiting[index].properties.merge(properties) { first, _ in first }
    } else {
      waiting.append((link, properties))
      // The launch has its route even if it never becomes active. A mere interruption is no launch to give one to.
      if state == .away, source == .system { recorder?.record(callback: event(for: link), properties: properties) }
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
    while state == .active, !waiting.isEmpty {
      let (link, properties) = waiting.removeFirst()
      run(link, properties: properties)
    }
  }

  /// The link is recorded before any handler runs, so that a slow one can't part it from its launch.
  @discardableResult
  private func run(_ link: DeepLink, properties: [String: any LaunchProperty]) -> Delivery {
    let scheme = link.url.scheme?.lowercased() ?? ""
    let hostHandler = link.url.absoluteString.link.flatMap { handlers[$0] } ?? handlers["\(scheme)://*"]
    let candidates = pathHandlers.compactMap { handler in handler.match(link).map { (handler, $0) } }
    let isHandled: Bool? = hostHandler != nil ? true : candidates.isEmpty ? false : nil
    recorder?.record(callback: event(for: link, isHandled: isHandled), properties: properties)

    let arrival = recorder?.now()
    let isHandledByPath = candidates.contains { handler, match in handler.handle(match) }
    if isHandled == nil { recorder?.record(callback: event(for: link, isHandled: isHandledByPath), at: arrival) }
    if !isHandledByPath { (hostHandler ?? fallback)?(link) }
    return isHandled ?? isHandledByPath ? .handled : .noHandler
  }

  private func event(for link: DeepLink, isHandled: Bool? = nil) -> Event {
    var event = LaunchType.openedURL(link.url).event
    event.attributes.handled = isHandled
    if link.source == .app { event.attributes.route = .inAppLink }
    return event
  }
}
