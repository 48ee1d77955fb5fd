import Foundation
import LaunchModel

/// How the app was opened, free of UIKit's types so that the code which handles it can be unit tested.
public enum LaunchType: Equatable, Sendable {
  /// From the icon or the app switcher.
  case normal
  case notification(identifier: String, trigger: Trigger)
  case userActivity(Activity)
  case openedURL(URL)
  case shortcutItem(type: String)
  /// Any other route, by its name: `background_fetch`, `handoff`, or one of the app's own.
  case other(route: String, detail: String? = nil)

  public enum Trigger: Equatable, Sendable {
    case remote, local, unknown
  }

  /// The parts of an `NSUserActivity` that decide a launch's route.
  public struct Activity: Equatable, Sendable {
    public var type: String
    public var webpageURL: URL?
    /// The entries of `userInfo` that are text.
    public var userInfo: [String: String]
    /// The class name of the Siri intent that it continues.
    public var intent: String?

    public init(type: String, webpageURL: URL? = nil, userInfo: [String: String] = [:], intent: String? = nil) {
      self.type = type
      self.webpageURL = webpageURL
      self.userInfo = userInfo
      self.intent = intent
    }
  }

  /// The link to follow, for an opened URL or a universal link.
  public var link: URL? {
    switch self {
    case .openedURL(let url): url
    case .userActivity(let activity): activity.type == "NSUserActivityTypeBrowsingWeb" ? activity.webpageURL : nil
    default: nil
    }
  }

  /// The callback that delivers it, with what it shows. The collector's classifier makes a route of that.
  var event: Event {
    var event = Event(Event.Attributes(type: .lifecycle))
    switch self {
    case .normal: event.attributes.route = .direct
    case .openedURL(let url):
      event.attributes.callback = .openURL
      event.url = url.absoluteString
    case .notification(let identifier, let trigger):
      event.attributes.callback = .didReceiveNotificationResponse
      event.attributes.route = trigger == .remote ? .push : trigger == .local ? .localNotification : .notification
      event.detail = identifier
    case .shortcutItem(let type):
      event.attributes.callback = .performActionFor
      event.attributes.route = .quickAction
      event.detail = type
    case .userActivity(let activity):
      let widget = activity.userInfo["WGWidgetUserInfoKeyKind"]
      event.attributes.callback = .continueUserActivity
      event.attributes.activityType = activity.type
      // A widget's configuration is an intent too, so the widget is asked about first.
      event.attributes.route = widget != nil ? .widget : activity.intent != nil ? .siri : nil
      event.url = activity.webpageURL?.absoluteString
      event.detail =
        widget ?? activity.intent ?? activity.userInfo["kCSSearchQueryString"]
        ?? activity.userInfo["kCSSearchableItemActivityIdentifier"] ?? (link == nil ? activity.type : nil)
    case .other(let route, let detail):
      event.attributes.setRoute(named: route.words.isEmpty ? Route.unknown.name : route)
      event.detail = detail
    }
    if event.attributes.callback == nil { event.attributes.ownName = "opened" }
    return event
  }
}
