import Foundation
import LaunchHost
import LaunchModel
import LaunchSystem
import LaunchText

/// A built app, as its folder shows it.
package struct AppBundle: Sendable {
  package let path: String
  package let bundleID: String
  /// The name of its process.
  package let executable: String
  package var version: String?
  /// Xcode 16 and later keep a Debug build's code in a library of its own.
  package var isDebug = false

  package init(path: String, bundleID: String, executable: String) {
    self.path = path
    self.bundleID = bundleID
    self.executable = executable
  }

  package static func isPath(_ operand: String) -> Bool {
    operand.contains("/") || operand.hasSuffix(".app") && (try? FileInfo(path: operand)) != nil
  }
}

extension AppBundle {
  private struct Info: Decodable {
    let bundleID: String?
    let executable: String
    let version: String?
    let platform: String?

    enum CodingKeys: String, CodingKey {
      case bundleID = "CFBundleIdentifier"
      case executable = "CFBundleExecutable"
      case version = "CFBundleShortVersionString"
      case platform = "DTPlatformName"
    }
  }

  /// `bundleID` is that of an app which is installed.
  package init(at path: String, bundleID: String? = nil) throws {
    guard try FileInfo(path: path) != nil else { throw Failure(.missing, "\(path): no such app. Build it first.") }
    guard let bytes = try? Descriptor(path: path + "/Info.plist", .read).readToEnd(),
      let info = try? PropertyListDecoder().decode(Info.self, from: Data(bytes)),
      let bundleID = bundleID ?? info.bundleID
    else {
      throw Failure(
        .usage, "can't read the bundle id and executable from \(path)/Info.plist. Name a built .app folder.")
    }
    guard info.platform != "iphoneos" else {
      throw Failure(
        .usage, "\(path) is built for a device. Build it with -destination 'generic/platform=iOS Simulator'.")
    }
    self.init(path: path, bundleID: bundleID, executable: info.executable)
    version = info.version
    isDebug = try FileInfo(path: "\(path)/\(executable).debug.dylib") != nil
  }
}

extension AppBundle {
  private struct Versions: Decodable {
    let marketing: String?
    let build: String?

    enum CodingKeys: String, CodingKey {
      case marketing = "CFBundleShortVersionString"
      case build = "CFBundleVersion"
    }
  }

  /// The version of each embedded framework and resource bundle, by its name.
  package var embeddedVersions: [String: String?] {
    var versions: [String: String?] = [:]
    for folder in [path, path + "/Frameworks"] {
      let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
      for name in names where name.hasSuffix(".framework") || name.hasSuffix(".bundle") {
        let info = try? PropertyListDecoder().decode(
          Versions.self, from: Data(contentsOf: URL(fileURLWithPath: "\(folder)/\(name)/Info.plist")))
        versions[name] = .some(info?.marketing ?? info?.build)
      }
    }
    return versions
  }

  /// With the library that holds a Debug build's code.
  package var executableBytes: Int64 {
    ["", ".debug.dylib"].reduce(0) { $0 + Int64((try? FileInfo(path: "\(path)/\(executable)\($1)"))?.size ?? 0) }
  }
}
