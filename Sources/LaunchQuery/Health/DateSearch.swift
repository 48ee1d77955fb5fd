import Foundation
import LaunchModel

/// Finds the stretches of days in which launches were worse in every version at once.
struct DateSearch {
  let app: AppLaunches
  let category: AppLaunches.Category
  /// They include the app versions, and the findings that came with those.
  let controls: Controls
  let criteria: Assessment.Criteria

  /// Returns the findings, and the smallest slowdown that would have been detected on the latest day.
  func findings(since firstDay: Int32) -> (findings: [Finding], detectable: Double?) {
    let table = controls.table
    let days = controls.population.days
    // Four weeks lead in, so that a stretch which began just before `firstDay` isn't taken for a new one.
    let start = days[app.rows[max(app.rows.partitioningIndex { days[$0] >= firstDay } - 1, 0)]] - 28
    let rows = app.rows(of: category, among: app.rows.filter { days[$0] >= start && table.isSampled[$0] })
    let timed = rows.filter { table.milliseconds(of: $0) != nil }
    var all: [(kind: Effect.Kind, series: DaySeries)] = []
    if let times = DayModel(
      of: timed, scale: .logTime, controls: controls, outcome: { table.logMilliseconds(of: $0) ?? 0 })
    {
      all.append((.slower, times.series(smallestRise: log1p(criteria.threshold))))
      let isStalled = table.membership(of: times.stalls)
      if let stalls = DayModel(of: timed, scale: .rate, controls: controls, outcome: { isStalled[$0] ? 1 : 0 }) {
        all.append((.stalls, stalls.series(smallestRise: 0.02)))
      }
    }
    let attempted = table.selection.phase == nil ? rows.filter { !table.isBackground($0) } : []
    if let failures = DayModel(
      of: attempted, scale: .rate, controls: controls, outcome: { table.hasFailed($0) ? 1 : 0 })
    {
      all.append((.fails, failures.series(smallestRise: 0.01)))
    }
    let findings = all.flatMap { kind, series in
      series.rises.filter { $0.days.lowerBound >= firstDay }.compactMap { finding(of: kind, in: $0, among: rows) }
    }
    return (findings, all.first { $0.kind == .slower }?.series.detectable.map(expm1))
  }

  /// Sets the stretch's launches against those of its baseline, which says who is hit and why.
  private func finding(of kind: Effect.Kind, in rise: DaySeries.Rise, among rows: LaunchTable.Rows) -> Finding? {
    let days = controls.population.days
    let head = rows.filter { rise.days.contains(days[$0]) }
    // One slow night of a CI machine is the machine's.
    if rise.isOver, rise.days.count == 1, !controls.population.hasInstalls([head]),
      CIJobs(in: controls.table).madeMost(of: head)
    {
      return nil
    }
    // Every day is a chance of a false alarm.
    var criteria = criteria
    criteria.alpha /= 30
    let assessor = Assessor(
      base: rows.filter { rise.baseline.contains(days[$0]) }, head: head, controls: controls, criteria: criteria)
    let result = kind == .fails ? assessor.failures() : assessor.times().first { $0.assessment.kind == kind }
    guard let (assessment, effect) = result, let effect else { return nil }
    var finding = Finding(
      app: app.name, source: .date, since: Day(number: Int(rise.days.lowerBound)), effect: effect,
      observations: .init(assessment.model))
    finding.lastDay = rise.isOver ? Day(number: Int(rise.days.upperBound)) : nil
    return finding
  }
}

/// One fit over all versions, which gives each day's effect with the versions taken out.
private struct DayModel {
  private let rows: LaunchTable.Rows
  private let scale: SideModel.Scale
  private let controls: Controls
  private let design: Controls.Design
  private let fit: RegressionFit

  /// Nil if the outcome is always zero.
  init?(of rows: LaunchTable.Rows, scale: SideModel.Scale, controls: Controls, outcome: (_ row: Int) -> Double) {
    let outcomes = rows.map(outcome)
    guard outcomes.contains(where: { $0 != 0 }) else { return nil }
    var controls = controls
    controls.includesDays = true
    self.rows = rows
    self.scale = scale
    self.controls = controls
    design = controls.design(of: [rows], subject: nil, isOfRate: scale == .rate)
    fit = RegressionFit(outcomes, to: design.regression, isRobust: scale == .logTime, poolingDays: false)
  }

  var stalls: LaunchTable.Rows {
    fit.stalls(among: rows, followsInstalls: design.followsInstalls, in: controls.population)
  }

  func series(smallestRise: Double) -> DaySeries {
    let factor = design.regression.dayFactor ?? 0
    let effects = fit.effects(of: factor)
    let information = design.regression.information(about: factor)
    let days = controls.distinctDays(of: rows)
    // Days that the regression had to merge are known by the first of them.
    let points = effects.indices.filter { information[$0] >= 1 }.map { level in
      DaySeries.Point(
        day: days[(level * days.count + effects.count - 1) / effects.count], value: effects[level],
        variance: fit.noise / information[level])
    }
    return DaySeries(points, smallestRise: smallestRise, expectedDayNoise: scale == .logTime ? 0.03 : 0)
  }
}
