import Foundation
import LaunchSystem

/// What explains a launch's time besides the app's code. The collector's regression controls for each of these.
struct LaunchContext: Sendable {
  var install: Install?
  var distribution: String?
  var isLowPower: Bool?
  var thermal: String?
  var hasDebugger: Bool?

  /// As it is now. It reads a file the first time.
  static var current: LaunchContext {
    var context = LaunchContext(install: .current, distribution: ownDistribution)
    context.hasDebugger = isDebuggerAttached()
    #if canImport(Darwin)
      let names: [ProcessInfo.ThermalState: String] = [
        .nominal: "nominal", .fair: "fair", .serious: "serious", .critical: "critical",
      ]
      context.thermal = names[ProcessInfo.processInfo.thermalState]
      context.isLowPower = ProcessInfo.processInfo.isLowPowerModeEnabled
    #endif
    return context
  }

  var properties: [String: any LaunchProperty] {
    var properties: [String: any LaunchProperty] = [:]
    func add(_ name: String, _ value: (some LaunchProperty)?) { if let value { properties[name] = value } }
    add("install", install?.number)
    add("first_launch", install?.isFirstLaunch)
    add("distribution", distribution)
    add("low_power", isLowPower)
    add("thermal", thermal)
    add("debugger", hasDebugger)
    return properties
  }

  /// Apple strips the provisioning profile from what it distributes, and gives TestFlight a sandbox receipt. StoreKit's
  /// `AppTransaction` would say the same, but it can ask the user to sign in.
  static func distribution(hasProfile: Bool, receiptName: String?) -> String {
    hasProfile || receiptName == nil ? "development" : receiptName == "sandboxReceipt" ? "testflight" : "app_store"
  }

  private static let ownDistribution: String? = {
    #if os(iOS) && !targetEnvironment(simulator) && !targetEnvironment(macCatalyst)
      distribution(
        hasProfile: Bundle.main.path(forResource: "embedded", ofType: "mobileprovision") != nil,
        receiptName: Bundle.main.appStoreReceiptURL?.lastPathComponent)
    #elseif os(macOS) || targetEnvironment(macCatalyst)
      // A Mac app's bundle tells these apart only by its signature.
      nil
    #else
      "development"
    #endif
  }()
}
