@_exported import Foundation

public class UNNotificationTrigger: NSObject {}
public final class UNPushNotificationTrigger: UNNotificationTrigger {}

public final class UNNotificationContent: NSObject {
  public let userInfo: [AnyHashable: Any] = [:]
}

public final class UNNotificationRequest: NSObject {
  public let identifier = ""
  public let content = UNNotificationContent()
  public let trigger: UNNotificationTrigger? = nil
}

public final class UNNotification: NSObject {
  public let request = UNNotificationRequest()
}

public final class UNNotificationResponse: NSObject {
  public let notification = UNNotification()
}
