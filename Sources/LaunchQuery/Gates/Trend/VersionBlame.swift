import Foundation
import LaunchModel
import LaunchText

/// Finds out what app versions have to do with a slowdown.
struct VersionBlame {
  private let table: LaunchTable
  private let versions: Column
  /// The launches before the slowdown, and those of its latest level.
  private let stretches: Contrast
  /// The slowdown, as a logarithm.
  private let growth: Double
  private let rows: LaunchTable.Rows
  /// For each launch of the table, its time less what its group accounts for.
  private var adjusted: [Double?]

  /// `offsets` say how far each of the groups is from their mix.
  init(groups: [RowGroup], offsets: [Double?], stretches: Contrast, growth: Double) {
    table = stretches.table
    versions = table.column(.appVersion)
    self.stretches = stretches
    self.growth = growth
    rows = groups.flatMap(\.rows)
    adjusted = table.keys.map { _ in nil }
    for case (let group, let offset?) in zip(groups, offsets) {
      for row in group.rows { adjusted[row] = table.milliseconds(of: row).map { $0 / exp(offset) } }
    }
  }

  var blame: Trend.Blame? {
    let byVersion = RowGroup.split(rows, by: [versions]).filter { $0.values[0] != nil }
    let earlier = common(among: stretches.groups.flatMap(\.base))
    let latest = common(among: stretches.groups.flatMap(\.head))
    guard let old = earlier.first, let new = latest.first else { return nil }

    // A version that few people ran, such as a beta, is nobody's version before.
    let released = byVersion.filter { $0.rows.count * 50 >= rows.count || latest.contains($0.values[0] ?? "") }
    let rises = zip(released, released.dropFirst()).compactMap { previous, version -> (name: String, rise: Double)? in
      guard let name = version.values[0], Version.precedes(old, name) else { return nil }
      return riseOnSameDays(from: previous.rows, to: version.rows).map { (name, $0) }
    }
    if let worst = rises.max(by: { $0.rise < $1.rise }) { return .version(worst.name) }

    let lasting = byVersion.filter { version in
      let sides = [\Contrast.Group.base, \.head].map { side in
        stretches.groups.flatMap { $0[keyPath: side] }.filter { versions[$0] == version.values[0] }
      }
      return tellingRise(Contrast(table: table, groups: [.init(base: sides[0], head: sides[1])])) != nil
    }
    if !lasting.isEmpty { return latest == [old] ? .sameVersion(old) : .everyVersion }
    return old == new || !days(of: old).isDisjoint(with: days(of: new)) ? nil : .replacement(new: new, old: old)
  }

  /// The versions with a twentieth of the launches or more, the commonest first.
  private func common(among rows: LaunchTable.Rows) -> [String] {
    RowGroup.split(rows, by: [versions]).filter { $0.rows.count * 20 >= rows.count }
      .sorted { $0.rows.count > $1.rows.count }.compactMap { $0.values[0] }
  }

  private func days(of version: String) -> Set<Int32> {
    let days = table.column(.day)
    return Set(rows.filter { versions[$0] == version }.map { days.codes[$0] })
  }

  private func riseOnSameDays(from old: LaunchTable.Rows, to new: LaunchTable.Rows) -> Double? {
    let days = table.column(.day)
    let olds = Dictionary(grouping: old) { days.codes[$0] }
    let groups = Dictionary(grouping: new) { days.codes[$0] }.sorted { $0.key < $1.key }.compactMap { day, head in
      olds[day].map { Contrast.Group(base: $0, head: head) }
    }
    return tellingRise(Contrast(table: table, groups: groups))
  }

  /// The head's rise, if it is clear and accounts for much of the slowdown.
  private func tellingRise(_ contrast: Contrast) -> Double? {
    guard let estimate = contrast.estimate(timing: { adjusted[$0] }) else { return nil }
    return Change(estimate, alpha: 0.02, threshold: expm1(0.4 * growth)).verdict == .slower ? estimate.logRatio : nil
  }
}
