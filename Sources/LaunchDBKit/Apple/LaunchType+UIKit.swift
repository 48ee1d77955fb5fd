#if canImport(UIKit) && os(iOS)
  import Intents
  import UIKit
  import UserNotifications

  extension LaunchType {
    public init(_ response: UNNotificationResponse) {
      let request = response.notification.request
      // A local notification that is delivered at once has no trigger.
      self = .notification(
        identifier: request.identifier, trigger: request.trigger is UNPushNotificationTrigger ? .remote : .local)
    }

    public init(_ activity: NSUserActivity) {
      var userInfo: [String: String] = [:]
      for (key, value) in activity.userInfo ?? [:] {
        if let key = key as? String, let value = value as? String { userInfo[key] = value }
      }
      let intent = activity.interaction.map { String(describing: Swift.type(of: $0.intent)) }
      self = .userActivity(
        Activity(type: activity.activityType, webpageURL: activity.webpageURL, userInfo: userInfo, intent: intent))
    }

    @MainActor
    public init(_ item: UIApplicationShortcutItem) {
      self = .shortcutItem(type: item.type)
    }

    /// Reads the routes that only the launch options show, such as a location event. Links, activities and
    /// notifications are left out, since UIKit delivers those through their own callbacks.
    @MainActor
    public init(_ options: [UIApplication.LaunchOptionsKey: Any]?) {
      if let item = options?[.shortcutItem] as? UIApplicationShortcutItem {
        self.init(item)
      } else if options?[.location] != nil {
        self = .other(route: "location")
      } else if options?[.bluetoothCentrals] != nil || options?[.bluetoothPeripherals] != nil {
        self = .other(route: "bluetooth")
      } else {
        self = .normal
      }
    }

    /// The links, activities, quick action and notification in a scene's connection options.
    @MainActor
    public static func all(in options: UIScene.ConnectionOptions) -> [LaunchType] {
      var types: [LaunchType] = []
      if let response = options.notificationResponse { types.append(LaunchType(response)) }
      if let item = options.shortcutItem { types.append(LaunchType(item)) }
      if let type = options.handoffUserActivityType { types.append(.other(route: "handoff", detail: type)) }
      return types + options.userActivities.map { LaunchType($0) } + options.urlContexts.map { .openedURL($0.url) }
    }
  }
#endif
