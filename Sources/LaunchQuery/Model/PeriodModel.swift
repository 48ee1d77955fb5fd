import Foundation

/// A regression that estimates the typical launch time in each period of a trend, with the mix of launches held
/// constant.
struct PeriodModel: Sendable {
  /// For the periods that have a level, in order.
  let points: [Trend.Point]
  /// The standard deviation of a launch about what is usual for it.
  let spread: Double
  /// The launches that were fitted, and what the context of each added to the logarithm of its time.
  let rows: LaunchTable.Rows
  let nuisance: [Double]
  /// How many of the groups link the periods.
  let linkingGroups: Int

  /// `periodOfRow` has a period's number for each launch of the table.
  init?(groups: [LaunchTable.Rows], periodOfRow: [Int], periods: Int, controls: Controls) {
    let table = controls.table
    let timed = groups.map { $0.filter { table.isSampled[$0] && table.milliseconds(of: $0) != nil } }
    let linking = Self.linking(timed, periodOfRow: periodOfRow, periods: periods)
    guard !linking.isEmpty else { return nil }
    linkingGroups = linking.count
    rows = Array(linking.joined())
    let subject = Factor(levels: rows.map { Int32(periodOfRow[$0]) }, count: periods)
    let design = controls.design(of: [rows], subject: subject)
    let outcomes = rows.compactMap { table.logMilliseconds(of: $0) }
    let fit = RegressionFit(outcomes, to: design.regression, isRobust: true)
    let effects = design.subject.map(fit.effects) ?? fit.unitEffects
    let mix = rows.indices.map { outcomes[$0] - fit.residuals[$0] - effects[Int(subject.levels[$0])] }.mean
    let sizes = subject.sizes
    let information = design.subject.map(design.regression.information) ?? sizes
    points = (0..<periods).filter { information[$0] > 0.01 }.map {
      Trend.Point(
        period: $0, milliseconds: exp(mix + effects[$0]), timed: Int(sizes[$0]), variance: fit.noise / information[$0])
    }
    spread = fit.spread
    nuisance = design.nuisance(in: fit)
  }

  /// The groups that tie periods to the latest one, directly or through others. Nothing says how any other period
  /// compares with it, as when every simulator got a new runtime overnight.
  private static func linking(_ groups: [LaunchTable.Rows], periodOfRow: [Int], periods: Int) -> [LaunchTable.Rows] {
    var parents = Array(0..<periods)
    func root(ofRow row: Int) -> Int {
      var period = periodOfRow[row]
      while parents[period] != period {
        parents[period] = parents[parents[period]]
        period = parents[period]
      }
      return period
    }
    let spanning = groups.filter { rows in rows.contains { periodOfRow[$0] != periodOfRow[rows[0]] } }
    for rows in spanning {
      let first = root(ofRow: rows[0])
      for row in rows { parents[root(ofRow: row)] = first }
    }
    guard let latest = spanning.joined().max(by: { periodOfRow[$0] < periodOfRow[$1] }) else { return [] }
    return spanning.filter { root(ofRow: $0[0]) == root(ofRow: latest) }
  }
}
