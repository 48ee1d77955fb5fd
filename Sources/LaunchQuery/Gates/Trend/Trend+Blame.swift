import Foundation

extension Trend.Blame {
  /// Shares a slowdown out among the app versions that came between its two stretches, by setting each against the one
  /// before it. `rows` are all the row's launches, `stretches` those before and after, and `growth` is a logarithm.
  init?(rows: LaunchTable.Rows, stretches: [LaunchTable.Rows], growth: Double, controls: Controls) {
    let population = controls.population
    /// Those with a twentieth of the launches or more, the commonest first.
    let common = stretches.map { rows in
      population.groups(by: [.appVersion], of: rows).filter { $0.rows.count * 20 >= rows.count }
        .sorted { $0.rows.count > $1.rows.count }.compactMap { $0.values[0].map(AppVersion.init) }
    }
    guard let old = common[0].first, let new = common[1].first, let newest = common[1].max() else { return nil }
    // A version that few people ran, such as a beta, is nobody's version before.
    let versions = population.groups(by: [.appVersion], of: rows).compactMap {
      group -> (version: AppVersion, rows: LaunchTable.Rows)? in
      guard let version = group.values[0].map(AppVersion.init), old <= version, version <= newest else { return nil }
      return group.rows.count * 50 >= rows.count || version == old || common[1].contains(version)
        ? (version, group.rows) : nil
    }.sorted { $0.version < $1.version }
    var controls = controls
    controls.includesDays = true
    let rises = zip(versions, versions.dropFirst()).compactMap {
      previous, next -> (name: String, rise: Double, sharesDays: Bool)? in
      let model = SideModel(.logTime, sides: [previous.rows, next.rows], controls: controls) {
        population.table.logMilliseconds(of: $0)
      }
      guard let model, model.rest.value > growth / 4, model.rest.isClear(at: 0.01) || !model.sharesDays else {
        return nil
      }
      return (next.version.name, model.rest.value, model.sharesDays)
    }
    if rises.reduce(0, { $0 + $1.rise }) < 0.4 * growth {
      self = common[1] == [old] ? .sameVersion(old.name) : .everyVersion
    } else {
      self =
        rises.allSatisfy(\.sharesDays) || old == new
        ? .versions(rises.map(\.name)) : .replacement(new: new.name, old: old.name)
    }
  }
}
