import LaunchModel
import LaunchStore

/// Chooses the launches that the regression uses. In a large database it samples whole installs, which bounds time and
/// memory. The samples are nested: an install that is chosen for a large version is also chosen for every smaller one,
/// so it can be compared with itself.
struct Sampling: Sendable {
  /// Shared equally among the app versions. What a small one doesn't use goes to the others.
  private static let budget = 100_000.0
  private static let fewestOfVersion = 10_000.0

  /// By the id of a launch's labels.
  private let shares: [Double]

  init(of selection: Selection, sides: [Filter], labels: [Labels], in snapshot: Snapshot) throws {
    guard Double(snapshot.totals.launches) > Self.budget else {
      shares = labels.map { _ in 1 }
      return
    }
    var whole = selection
    whole.phase = nil
    let versions = try snapshot.groups(by: [.app, .appVersion], of: whole).filter { version in
      sides.contains { $0.accepts(.appVersion, version.values[1]) }
    }
    var left = Self.budget
    var shareOfVersion: [[String?]: Double] = [:]
    for (done, version) in versions.sorted(by: { $0.launches < $1.launches }).enumerated() {
      let taken = min(Double(version.launches), max(left / Double(versions.count - done), Self.fewestOfVersion))
      shareOfVersion[version.values] = taken / Double(version.launches)
      left -= taken
    }
    shares = labels.map { shareOfVersion[[$0.app, $0.appVersion]] ?? 1 }
  }

  /// `identity` is that of the launch's install, or else its own.
  func takes(labels: Int, by identity: Int64) -> Bool {
    var mixed = Fingerprint()
    mixed.add(identity)
    return Double(mixed.value & 0xff_ffff) < shares[labels] * 0x100_0000
  }
}
