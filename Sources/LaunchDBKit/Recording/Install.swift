import Foundation
import LaunchSystem

/// The install's random number, and the build and OS version that it last ran. They are kept in a small file.
struct Install: Equatable, Sendable {
  /// So few that many people with the same phone share each, and none can be identified by it.
  static let numbers = 0..<65_536

  let number: Int
  /// Whether this is the first process of this build on this install and OS version.
  let isFirstLaunch: Bool

  /// Reads the file and brings it up to date. Returns nil if it can't, as before the phone's first unlock.
  init?(at url: URL, labels: LaunchLabels) {
    let build = [labels.appVersion, labels.build, labels.osVersion, labels.device].map { $0 ?? "" }.joined(
      separator: " ")
    guard let bytes = url.contentsOrEmpty else { return nil }
    let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\n", maxSplits: 1)
    let stored = lines.first.flatMap { Int($0) }.flatMap { Self.numbers.contains($0) ? $0 : nil }
    number = stored ?? Int.random(in: Self.numbers)
    isFirstLaunch = stored == nil || lines.last != build[...]
    guard isFirstLaunch else { return }
    // If it isn't saved, every process would claim to be the first.
    try? FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    guard (try? Data("\(number)\n\(build)".utf8).write(to: url, options: .atomic)) != nil else { return nil }
  }

  /// That of this process. The file is read on first use, and again until that works, so keep this off the main thread.
  static var current: Install? {
    known.withLock { install in
      guard install == nil else { return install }
      let labels = LaunchLabels()
      // On a Mac, apps share the folder.
      install = Install(
        at: URL(forKitFile: "launchdb-\(labels.app ?? "app").install", in: .applicationSupportDirectory), labels: labels
      )
      return install
    }
  }

  private static let known = Guarded<Install?>(nil)
}
