import Foundation

extension RegressionFit {
  /// The launches that took over a second longer than such a launch usually does. They must also be far outside the
  /// ordinary spread, which on an old phone can itself be a second. It is a fit of the times of `rows`.
  ///
  /// The spread is taken of a usual time that is longer by `gap`, as a logarithm.
  func stalls(
    among rows: LaunchTable.Rows, followsInstalls: Bool, in population: Population,
    gap: (_ observation: Int) -> Double = { _ in 0 }
  ) -> LaunchTable.Rows {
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
    let limit = expm1(3 * spread)
    let stalled = rows.indices.filter { index in
      let excess = excesses[index]
      return excess > 3 * spread && expm1(excess) > limit * exp(gap(index))
        && (population.table.milliseconds(of: rows[index]) ?? 0) * -expm1(-excess) > 1000
    }
    return stalled.map { rows[$0] }
  }
}

extension SideModel {
  /// Both sides are held to the limit of the slower one. A stall that was lost in the spread of slow launches would
  /// otherwise look new in the release that makes them fast again.
  var stalls: LaunchTable.Rows {

    let terms = ([.everyone] + cohorts).map { cohort in
      (
        isHit: cohort.matcher(in: population),
        size: (factor(of: cohort) ?? design.subject).map { fit.effects(of: $0)[0] } ?? 0
      )
    }
    return fit.stalls(among: rows, followsInstalls: design.followsInstalls, in: population) { index in
      let slowdown = terms.reduce(0) { $0 + ($1.isHit(rows[index]) ? $1.size : 0) }
      return max(index < baseCount ? slowdown : -slowdown, 0)
    }
  }
}
