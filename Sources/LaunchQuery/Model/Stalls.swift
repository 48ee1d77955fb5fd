import Foundation

extension RegressionFit {
  /// The launches that took over a second longer than such a launch usually does. They must also be far outside the
  /// ordinary spread, which on an old phone can itself be a second. It is a fit of the times of `rows`.
  func stalls(among rows: LaunchTable.Rows, followsInstalls: Bool, in population: Population) -> LaunchTable.Rows {
    var excesses = residuals
    if followsInstalls {
      // An install's own level says little until it has several launches, so its model of phone stands in.
      let phones = Factor(Levels(of: rows, in: [population.column(.device)]))
      let levels = regression.units.levels.map { unitEffects[Int($0)] }
      let usual = zip(phones.sums(of: levels), phones.sizes).map(/)
      for index in rows.indices {
        excesses[index] +=
          (levels[index] - usual[Int(phones.levels[index])]) / regression.unitSizes[Int(regression.units.levels[index])]
      }
    }
    let stalled = zip(rows, excesses).filter { row, excess in
      excess > 3 * spread && (population.table.milliseconds(of: row) ?? 0) * -expm1(-excess) > 1000
    }
    return stalled.map(\.0)
  }
}
