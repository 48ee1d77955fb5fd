import Foundation

/// Estimates one group's change from its own launches, with what the regression of its pool has learnt.
struct GroupEstimator {
  private var grouped: GroupedSides
  private let installs: Column?
  /// For each launch of the table: its time without what its day and its context added, or not a number. Where the
  /// regression took a sample, this has the same one. Empty if there is no regression.
  private var adjusted: [Double] = []
  /// The pooled estimate's uncertainty beyond the noise of single launches, such as whether a change is due to the
  /// date.
  private var shared: Coefficient?

  init(in whole: GroupedSides, pooledBy model: SideModel?, groups: Int, hasInstalls: Bool) {
    grouped = whole
    installs = hasInstalls ? whole.controls?.population.column(.install) : nil
    guard let model else { return }
    if groups > 20 { grouped.usualSpread = model.fit.spread }
    guard whole.jobs == nil else { return }
    adjusted = Array(repeating: .nan, count: whole.table.count)
    for (row, added) in zip(model.rows, model.design.nuisance(in: model.fit)) {
      adjusted[row] = whole.table.milliseconds(of: row).map { $0 / exp(added) } ?? .nan
    }
    shared = model.rest
    shared?.variance -= model.fit.noise * (1 / Double(model.baseCount) + 1 / Double(model.rows.count - model.baseCount))
  }

  func estimate(of group: GroupedSides.Group, percent: Double) -> Estimate? {
    func timing(_ row: Int) -> Double? {
      adjusted.isEmpty ? grouped.table.milliseconds(of: row) : adjusted[row].isNaN ? nil : adjusted[row]
    }
    var group = group
    if let installs {
      // One heavy user's launches aren't independent, so each install counts once, by its median launch.
      for side in [\GroupedSides.Group.base, \.head] {
        group[keyPath: side] = Self.middleLaunches(of: group[keyPath: side], installs: installs, timing: timing)
      }
    }
    var estimate = grouped.narrowed(to: [group]).directEstimate(percent: percent, timing: timing)
    if let shared { estimate?.logRatio.allow(for: shared.variance, freedom: shared.freedom) }
    return estimate
  }

  private static func middleLaunches(of rows: LaunchTable.Rows, installs: Column, timing: GroupedSides.Timing)
    -> LaunchTable.Rows
  {
    var launches: [(install: Int, time: Double, row: Int)] = rows.compactMap { row in
      timing(row).map { (installs.code(of: row), $0, row) }
    }
    launches.sort { $0.install == $1.install ? $0.time < $1.time : $0.install < $1.install }
    var middles: LaunchTable.Rows = []
    var start = 0
    for end in launches.indices.map({ $0 + 1 })
    where end == launches.count || launches[end].install != launches[start].install {
      middles.append(launches[(start + end) / 2].row)
      start = end
    }
    return middles
  }
}
