/// What a built app is made of, as far as its folder shows. A change in it is a clue to a slowdown, and no proof.
package struct BuildContents: Sendable {
  package enum Change: Equatable, Sendable {
    case added(String, version: String?)
    case removed(String, version: String?)
    case updated(String, from: String?, to: String?)
    /// In bytes.
    case grew(String, from: Int64, to: Int64)
  }

  private static let smallestGrowth = 0.02

  /// The version of each embedded framework and resource bundle, by its name.
  private let bundles: [String: String?]
  private let executable: String
  private let executableBytes: Int64

  package init(bundles: [String: String?], executable: String, executableBytes: Int64) {
    self.bundles = bundles
    self.executable = executable
    self.executableBytes = executableBytes
  }

  package func changes(since base: BuildContents) -> [Change] {
    let changes = Set(bundles.keys).union(base.bundles.keys).sorted().compactMap { name -> Change? in
      guard let before = base.bundles[name] else { return .added(name, version: bundles[name] ?? nil) }
      guard let after = bundles[name] else { return .removed(name, version: before) }
      return before == after ? nil : .updated(name, from: before, to: after)
    }
    let hasGrown =
      base.executableBytes > 0 && Double(executableBytes) > Double(base.executableBytes) * (1 + Self.smallestGrowth)
    return changes + (hasGrown ? [.grew(executable, from: base.executableBytes, to: executableBytes)] : [])
  }
}
