// Add to this only what Apple's reference gives for both iOS 15 and macOS 14, or mark it.
@_exported import Darwin
@_exported import Dispatch

// MARK: Values

public typealias TimeInterval = Double

public struct Date: Hashable, Comparable, Sendable {
  public var timeIntervalSince1970: TimeInterval = 0

  public init() {}
  public init(timeIntervalSinceNow: TimeInterval) {}
  public init(timeIntervalSince1970: TimeInterval) {}
  public static func < (left: Self, right: Self) -> Bool { false }
}

public struct TimeZone: Hashable, Sendable {
  public static var current: Self { fatalError() }
  public let identifier: String

  public init?(identifier: String) { nil }
  public func secondsFromGMT(for date: Date = Date()) -> Int { 0 }
}

public struct UUID: Hashable, Sendable {
  public let uuidString = ""

  public init() {}
}

public struct Data: Hashable, RandomAccessCollection, Sendable {
  public struct WritingOptions: OptionSet, Sendable {
    public static let atomic = Self()
    public var rawValue: UInt = 0

    public init(rawValue: UInt = 0) {}
  }

  public let startIndex = 0
  public let endIndex = 0

  public init(_ elements: some Sequence<UInt8>) {}
  public init(contentsOf: URL) throws {}
  public subscript(index: Int) -> UInt8 { 0 }
  public func write(to: URL, options: WritingOptions = []) throws {}
}

public struct URL: Hashable, Sendable {
  public let absoluteString = ""
  public let path = ""
  public let lastPathComponent = ""
  public let pathExtension = ""
  public let scheme: String? = nil

  public init?(string: String) {}
  public init(fileURLWithPath: String) {}
  public func appendingPathComponent(_: String) -> URL { self }
  public func appendingPathExtension(_: String) -> URL { self }
  public func deletingLastPathComponent() -> URL { self }
}

public struct URLComponents: Sendable {
  public var scheme: String?
  public var host: String?
  public var percentEncodedPath = ""

  public init?(url: URL, resolvingAgainstBaseURL: Bool) {}
}

public struct CharacterSet: Sendable {
  public static let urlPathAllowed = Self()
  public static let whitespaces = Self()
}

public struct Locale: Sendable {
  @available(iOS 16, *)
  public struct Region: Sendable {
    public static let isoRegions: [Self] = []
    public let identifier: String
  }

  @available(iOS 16, *)
  public struct LanguageCode: Sendable {
    public static let isoLanguageCodes: [Self] = []
    public let identifier: String
  }
}

extension Error {
  public var localizedDescription: String { "" }
}

// MARK: Text

extension String {
  public struct Encoding: Sendable {
    public static let utf8 = Self()
  }

  public init(contentsOf: URL, encoding: Encoding) throws { self = "" }
  public init(contentsOfFile: String, encoding: Encoding) throws { self = "" }
  public init?(data: Data, encoding: Encoding) { nil }
  public init(format: String, _: any CVarArg...) { self = "" }
}

extension StringProtocol {
  public var removingPercentEncoding: String? { nil }

  public func addingPercentEncoding(withAllowedCharacters: CharacterSet) -> String? { nil }
  public func components(separatedBy: some StringProtocol) -> [String] { [] }
  public func contains(_: some StringProtocol) -> Bool { false }
  public func trimmingCharacters(in: CharacterSet) -> String { "" }
  public func replacingOccurrences(of: some StringProtocol, with: some StringProtocol) -> String { "" }
}

public final class JSONDecoder: Sendable {
  public init() {}
  public func decode<T: Decodable>(_: T.Type, from: Data) throws -> T { fatalError() }
}

public final class PropertyListDecoder: Sendable {
  public init() {}
  public func decode<T: Decodable>(_: T.Type, from: Data) throws -> T { fatalError() }
}

public final class JSONEncoder: Sendable {
  public init() {}
  public func encode(_: some Encodable) throws -> Data { Data([]) }
}

// MARK: Objects and threads

public protocol NSObjectProtocol: AnyObject {}

open class NSObject: Hashable, NSObjectProtocol {
  public init() {}
  public static func == (left: NSObject, right: NSObject) -> Bool { false }
  public func hash(into: inout Hasher) {}
}

public protocol NSLocking {}

extension NSLocking {
  public func withLock<Result>(_ body: () throws -> Result) rethrows -> Result { try body() }
}

public final class NSCondition: NSLocking, Sendable {
  public init() {}
  public func broadcast() {}
  public func signal() {}
  public func wait() {}
  public func wait(until: Date) -> Bool { false }
}

public final class Thread {
  public static let isMainThread = Bool.random()

  public init(block: @escaping @Sendable () -> Void) {}
  public static func sleep(forTimeInterval: TimeInterval) {}
  public func start() {}
}

// MARK: The process

public struct OperatingSystemVersion: Sendable {
  public var majorVersion: Int
  public var minorVersion: Int
  public var patchVersion: Int
}

public final class ProcessInfo: Sendable {
  public enum ThermalState: Int, Sendable { case nominal, fair, serious, critical }

  public static let processInfo = ProcessInfo()
  public let activeProcessorCount = 1
  public let environment: [String: String] = [:]
  public let processName = ""
  public let isLowPowerModeEnabled = Bool.random()
  public var thermalState: ThermalState { .nominal }
  public var operatingSystemVersion: OperatingSystemVersion { fatalError() }
}

public final class Bundle: Sendable {
  public static let main = Bundle()
  public let bundlePath = ""
  public let bundleIdentifier: String? = nil
  public let appStoreReceiptURL: URL? = nil
  public var infoDictionary: [String: Any]? { nil }

  public func path(forResource: String?, ofType: String?) -> String? { nil }
}

public final class UserDefaults {
  public static var standard: UserDefaults { UserDefaults() }

  public func string(forKey: String) -> String? { nil }
  public func set(_: Any?, forKey: String) {}
  public func register(defaults: [String: Any]) {}
}

public final class FileManager {
  public enum SearchPathDirectory: Sendable { case applicationSupportDirectory, cachesDirectory }

  public struct SearchPathDomainMask: Sendable {
    public static let userDomainMask = Self()
  }

  public static var `default`: FileManager { FileManager() }
  public let temporaryDirectory = URL(fileURLWithPath: "")

  public func fileExists(atPath: String) -> Bool { false }
  public func contentsOfDirectory(atPath: String) throws -> [String] { [] }
  public func createDirectory(at: URL, withIntermediateDirectories: Bool) throws {}
  public func urls(for: SearchPathDirectory, in: SearchPathDomainMask) -> [URL] { [] }
}

public struct Notification {
  public struct Name: Hashable, Sendable {
    public init(_: String) {}
  }
}

public final class OperationQueue: Sendable {}

public final class NotificationCenter: Sendable {
  public static let `default` = NotificationCenter()

  public func addObserver(
    forName: Notification.Name?, object: Any?, queue: OperationQueue?, using: @escaping @Sendable (Notification) -> Void
  ) -> any NSObjectProtocol { NSObject() }
  public func removeObserver(_: Any) {}
}

public final class NSUserActivity: NSObject {
  public let activityType = ""
  public var userInfo: [AnyHashable: Any]?
  public var webpageURL: URL?
}
