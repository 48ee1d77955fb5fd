import LaunchModel

/// A touch on the icon, or a request to open the app. It is no launch, but gives its route to one that follows.
struct OpenRequest {
  /// A launch follows within this long, unless a prompt is in the way.
  private static let launchWindow = 5 * Microseconds.second
  /// A link can wait behind a prompt, or arrive after `simctl openurl` has given up on it.
  private static let linkWindow = 30 * Microseconds.second

  let route: Route?
  let url: String?
  /// Nil if the log has no times, or if the request is known and not read from it.
  let time: Timestamp?
  /// Whether launchdb made the request itself.
  private(set) var isKnown = false
  private var mayDieUnseen = false
  private var hasLaunch = false
  private var deliveredAt: Timestamp??

  init(route: Route?, url: String?, time: Timestamp?) {
    self.route = route
    self.url = url
    self.time = time
  }

  init(known url: String?, mayDieUnseen: Bool) {
    self.init(route: url == nil ? .direct : nil, url: url, time: nil)
    isKnown = true
    self.mayDieUnseen = mayDieUnseen
  }

  var awaitsUnseenDeath: Bool { mayDieUnseen && !hasLaunch }

  /// Whether the request explains `callback`. It explains one launch, and one delivery of its link.
  mutating func claim(for callback: Callback, at now: Timestamp?) -> Bool {
    func isWithin(_ window: Int64, of earlier: Timestamp?) -> Bool {
      guard let now, let earlier else { return true }
      return (-Microseconds.second...window).contains(now - earlier)
    }
    guard callback.role == .route else {
      defer { hasLaunch = true }
      return !hasLaunch && deliveredAt == nil && isWithin(Self.launchWindow, of: time)
    }
    let isWebLink = route ?? url.map(Route.init(opening:)) == .universalLink
    guard route != .direct, callback == .openURL || (callback == .continueUserActivity && isWebLink) else {
      return false
    }
    // Console.app can repeat the line.
    if let deliveredAt { return deliveredAt != nil && isWithin(Microseconds.second, of: deliveredAt) }
    deliveredAt = .some(now)
    return isWithin(Self.linkWindow, of: time)
  }

  /// SpringBoard's account of a link, with only its scheme, comes after the simulator's, which has all of it.
  func isOutdone(by earlier: OpenRequest) -> Bool {
    if isKnown || earlier.isKnown { return !isKnown }
    guard url == nil, route != .direct, earlier.url != nil, !earlier.hasLaunch, earlier.deliveredAt == nil else {
      return false
    }
    guard let time, let earlierTime = earlier.time else { return true }
    return time - earlierTime <= Self.linkWindow
  }

  func describe(_ event: inout Event) {
    if let route { event.attributes.route = route }
    event.url = url
  }
}
