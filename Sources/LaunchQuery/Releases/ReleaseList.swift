import LaunchStore

/// Which versions of each app are releases, as opposed to betas and developers' builds.
package struct ReleaseList: Sendable {
  /// With fewer launches, timed or not, a version isn't counted.
  static let fewestLaunches = 20
  private static let dimensions: [LaunchDimension] = [.app, .appVersion, .distribution]

  /// The oldest first.
  private var byApp: [String?: [AppVersion]] = [:]

  package init(of selection: Selection, in snapshot: Snapshot) throws {
    var whole = selection
    whole.phase = nil
    self.init(try snapshot.groups(by: Self.dimensions, of: whole).map { ($0.values, $0.launches) })
  }

  init(of rows: LaunchTable.Rows, in population: Population) {
    self.init(population.groups(by: Self.dimensions, of: rows).map { ($0.values, $0.rows.count) })
  }

  private init(_ groups: [(values: [String?], launches: Int)]) {
    for (app, groups) in Dictionary(grouping: groups, by: { $0.values[0] }) {
      let isInStore = groups.contains { $0.values[2] == "app_store" }
      let versions = Dictionary(grouping: groups) { AppVersion($0.values[1] ?? "") }
      byApp[app] = versions.filter { version, groups in
        let isOnlyTested =
          isInStore && groups.allSatisfy { $0.values[2] == "testflight" || $0.values[2] == "development" }
        return version.isNamedAsRelease && !isOnlyTested && groups.reduce(0) { $0 + $1.launches } >= Self.fewestLaunches
      }.keys.sorted()
    }
  }

  func releases(of app: String?) -> [AppVersion] { byApp[app] ?? [] }

  /// For each app that has one, the release that a word such as `latest` stands for. Nil for any other word.
  func releases(called word: String) -> [String?: String]? {
    Self.words.firstIndex(of: word).map { back in byApp.compactMapValues { $0.dropLast(back).last?.name } }
  }

  static let words = ["latest", "previous"]
}
