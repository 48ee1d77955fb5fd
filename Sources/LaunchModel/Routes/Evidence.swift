/// What one or more events show about how the app was opened.
package struct Evidence: Equatable, Sendable {
  package var route: Route
  package var url: String?
  package var detail: String?
  package var handled: Bool?

  /// The classifier: what a lifecycle event shows, or nil if it is no evidence of a route.
  package init?(of event: borrowing Event, rules: RouteRules) {
    guard event.mayShowRoute else { return nil }
    let attributes = event.attributes
    guard attributes.callback != .willPresentNotification else { return nil }
    let implied = attributes.callback?.impliedRoute
    let fromURL = event.url.map(Route.init(opening:))
    // A notification stays one whatever it carries, while a bare activity or URL callback is refined by what it shows.
    let shown =
      implied.flatMap { $0.specificity > Route.urlScheme.specificity ? $0 : nil }
      ?? attributes.activityType.map { Self.route(forActivityType: $0) ?? Self.route(forOwnActivityWith: fromURL) }
      ?? fromURL ?? implied
    let named = attributes.route == .unknown ? shown ?? .unknown : attributes.route ?? shown
    guard let route = rules.apply(to: named, url: event.url, activityType: attributes.activityType) else { return nil }
    let isArrival = attributes.callback == .didReceiveRemoteNotification
    if route == .push, attributes.isSilentPush || (isArrival && attributes.state == .background) {
      self.route = attributes.callback == .didReceiveNotificationResponse ? .notification : .backgroundPush
    } else {
      self.route = route
    }
    url = event.url
    // The system's details tell processes apart, and say nothing of the opening.
    detail = attributes.reporter == .system ? nil : event.detail
    handled = attributes.handled
  }

  /// Apple's activity types, under their constants' names and values.
  package static let activityTypes: [(String, Route)] = [
    ("NSUserActivityTypeBrowsingWeb", .universalLink),
    ("CSSearchableItemActionType", .spotlight),
    ("CSQueryContinuationActionType", .spotlight),
    ("com.apple.corespotlightitem", .spotlight),
    ("com.apple.corespotlightquerycontinuation", .spotlight),
    ("NSUserActivityTypeLiveActivity", .liveActivity),
    ("WGWidgetUserInfoKeyKind", .widget),
  ]

  private static let activityRoutes = KeywordTable(activityTypes)

  private static func route(forActivityType type: String) -> Route? { activityRoutes[type] }

  /// An app's own activity may carry a web page as a fallback, so an http URL doesn't make it a universal link.
  private static func route(forOwnActivityWith urlRoute: Route?) -> Route {
    urlRoute == .universalLink ? .userActivity : urlRoute ?? .userActivity
  }

  /// Whether the two can be one opening reported twice, or a notification and the URL that it opens.
  func agrees(with other: Evidence) -> Bool {
    if route.isBackground || other.route.isBackground { return route == other.route }
    if let url, let otherURL = other.url { return url == otherURL }
    if route == other.route { return detail == nil || other.detail == nil || detail == other.detail }
    let vaguer = route.specificity < other.route.specificity ? route : other.route
    return vaguer.specificity <= Route.urlScheme.specificity || vaguer == .notification
  }

  /// Takes in later evidence of the same launch. Returns true if that is more specific, and so now decides the route.
  mutating func merge(_ other: Evidence) -> Bool {
    let wins = other.route.specificity > route.specificity
    if wins { route = other.route }
    url = wins ? other.url ?? url : url ?? other.url
    detail = wins ? other.detail ?? detail : detail ?? other.detail
    if other.url == nil || other.url == url { handled = other.handled ?? handled }
    return wins
  }
}

extension Event {
  @inline(__always) package var mayShowRoute: Bool {
    self.url != nil || attributes.route != nil || attributes.activityType != nil || attributes.callback?.role == .route
  }
}
