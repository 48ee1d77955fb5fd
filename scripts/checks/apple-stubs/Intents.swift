@_exported import Foundation

public class INIntent: NSObject {}

public final class INInteraction: NSObject {
  public let intent = INIntent()
}

extension NSUserActivity {
  public var interaction: INInteraction? { nil }
}
