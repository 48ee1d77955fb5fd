@_exported import Darwin

public enum DispatchTimeoutResult: Sendable { case success, timedOut }

public struct DispatchTime: Sendable {
  public static func now() -> Self { Self() }
  public static func + (time: Self, seconds: Double) -> Self { time }
}

public struct DispatchQoS: Sendable {
  public enum QoSClass: Sendable { case `default`, userInitiated }

  public static let unspecified = Self()
  public static let utility = Self()
}

public final class DispatchSpecificKey<T> {
  public init() {}
}

extension DispatchSpecificKey: Sendable where T: Sendable {}

public final class DispatchSemaphore: Sendable {
  public init(value: Int) {}
  @discardableResult public func signal() -> Int { 0 }
  @available(*, noasync) public func wait(timeout: DispatchTime) -> DispatchTimeoutResult { .timedOut }
}

public final class DispatchQueue: Sendable {
  public static let main = DispatchQueue(label: "")

  public init(label: String, qos: DispatchQoS = .unspecified) {}
  public static func global(qos: DispatchQoS.QoSClass = .default) -> DispatchQueue { main }
  @preconcurrency public static func concurrentPerform(iterations: Int, execute: @Sendable (Int) -> Void) {}
  @preconcurrency public static func getSpecific<T: Sendable>(key: DispatchSpecificKey<T>) -> T? { nil }
  @preconcurrency public func setSpecific<T: Sendable>(key: DispatchSpecificKey<T>, value: T?) {}
  @preconcurrency public func async(execute: @escaping @Sendable () -> Void) {}
  @preconcurrency public func asyncAfter(deadline: DispatchTime, execute: @escaping @Sendable () -> Void) {}
}
