// With no Objective-C here, the delegates' methods can't be optional requirements, so the protocols are empty.
@_exported import Foundation
@_exported import UserNotifications

@MainActor public protocol UIApplicationDelegate: NSObjectProtocol {}
extension UIApplicationDelegate {
  public static func main() {}
}

@MainActor public protocol UIWindowSceneDelegate: NSObjectProtocol {}

@MainActor public final class UIApplication: NSObject {
  public struct LaunchOptionsKey: Hashable, Sendable {
    public static let bluetoothCentrals = Self()
    public static let bluetoothPeripherals = Self()
    public static let location = Self()
    public static let shortcutItem = Self()
  }
}

@MainActor public final class UIApplicationShortcutItem: NSObject {
  public let type = ""
}

@MainActor public final class UIOpenURLContext: NSObject {
  public var url: URL { fatalError() }
}

@MainActor public final class UISceneSession: NSObject {
  public struct Role: Sendable {}

  public let role = Role()
}

@MainActor public final class UISceneConfiguration: NSObject {
  public var delegateClass: AnyClass?

  public init(name: String?, sessionRole: UISceneSession.Role) {}
}

@MainActor public class UIScene: NSObject {
  @MainActor public final class ConnectionOptions: NSObject {
    public var handoffUserActivityType: String? { nil }
    public var notificationResponse: UNNotificationResponse? { nil }
    public var shortcutItem: UIApplicationShortcutItem? { nil }
    public var urlContexts: Set<UIOpenURLContext> { [] }
    public var userActivities: Set<NSUserActivity> { [] }
  }
}

@MainActor public final class UIWindowScene: UIScene {}

@MainActor open class UIViewController: NSObject {}

@MainActor public final class UIWindow: NSObject {
  public var rootViewController: UIViewController?

  public init(windowScene: UIWindowScene) {}
  public func makeKeyAndVisible() {}
}
