import Foundation
import LaunchModel

/// A new version's launches are mostly later than the old one's, so it gets the blame for whatever slowed every version
/// since, such as a server. The days on which both ran tell the two apart.
struct SameDays {
  var table: LaunchTable
  var base: LaunchTable.Rows
  var head: LaunchTable.Rows
  private(set) var isCorrected = false

  init(table: LaunchTable, base: LaunchTable.Rows, head: LaunchTable.Rows) {
    self.table = table
    self.base = base
    self.head = head
  }

  /// If those days clearly show much less than `growth`, which is a logarithm, only they count for the contrast's
  /// launches, with each day's own effect taken out.
  mutating func correct(_ contrast: Contrast, growth: Double) {
    let days = table.column(.day)
    var adjusted = table.keys.map { _ in Double?.none }
    var byDay = days.values.map { _ in Contrast.Group(base: [], head: []) }
    for case (let group, let offset?) in zip(contrast.groups, contrast.fit(timing: table.milliseconds).offsets) {
      for row in group.base + group.head { adjusted[row] = table.milliseconds(of: row).map { $0 / exp(offset) } }
      for row in group.base { byDay[Int(days.codes[row])].base.append(row) }
      for row in group.head { byDay[Int(days.codes[row])].head.append(row) }
    }
    let fit = Contrast(table: table, groups: byDay).fit { adjusted[$0] }
    guard let old = fit.levels[0], let new = fit.levels[1], fit.counts.allSatisfy({ $0 >= 50 }),
      new - old < growth / 2, new - old + 3 * fit.variances[1].squareRoot() < growth
    else { return }

    for case (let day, let offset?) in zip(byDay, fit.offsets) {
      for row in day.base + day.head { table.times[row] /= exp(offset) }
    }
    let shared = zip(byDay, fit.offsets).filter { $1 != nil }.map(\.0)
    let pooled = Set(contrast.groups.flatMap { $0.base + $0.head })
    base = (base.filter { !pooled.contains($0) } + shared.flatMap(\.base)).sorted()
    head = (head.filter { !pooled.contains($0) } + shared.flatMap(\.head)).sorted()
    isCorrected = true
  }
}
