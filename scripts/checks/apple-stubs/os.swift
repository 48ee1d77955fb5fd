public struct OSLogPrivacy: Sendable {
  public static let auto = Self()
  public static let `public` = Self()
}

public struct OSLogInterpolation: StringInterpolationProtocol {
  public init(literalCapacity: Int, interpolationCount: Int) {}
  public mutating func appendLiteral(_: String) {}
  public mutating func appendInterpolation(_: @autoclosure @escaping () -> String, privacy: OSLogPrivacy = .auto) {}
}

public struct OSLogMessage: ExpressibleByStringInterpolation {
  public init(stringLiteral: String) {}
  public init(stringInterpolation: OSLogInterpolation) {}
}

@available(iOS 14, macOS 11, *)
public struct Logger: Sendable {
  public init(subsystem: String, category: String) {}
  public func notice(_: OSLogMessage) {}
}
