import Foundation
import LaunchModel

/// Gives each group of a trend its verdict, and pools them.
struct TrendJudge: Sendable {
  private typealias Figures = Trend.Figures

  /// The chances of finding a change where there is none, which are shared out among the rows.
  private enum Alpha {
    static let groups = 0.03
    static let overall = 0.02
    static let broken = 0.005
  }

  private let controls: Controls
  private let hasInstalls: Bool
  private let settings: Trend.Settings

  private let periods: [String]
  /// For each launch of the table, an index into `periods`, or -1.
  private let periodOfRow: [Int]
  /// Their launches are in the order of their periods.
  private let groups: [RowGroup]

  private var table: LaunchTable { controls.table }
  private var grouping: Grouping { controls.grouping }

  init(rows: LaunchTable.Rows, settings: Trend.Settings, in population: Population) {
    let table = population.table
    self.settings = settings
    let column = table.column(settings.period)
    var numbers = column.values.map { _ in -1 }
    var periods: [String] = []
    for row in rows where numbers[column.code(of: row)] < 0 {
      guard let name = column[row] else { continue }
      numbers[column.code(of: row)] = periods.count
      periods.append(name)
    }
    let periodOfRow = (0..<table.count).map { numbers[column.code(of: $0)] }
    self.periods = periods
    self.periodOfRow = periodOfRow
    let dated = rows.filter { periodOfRow[$0] >= 0 }.sorted { periodOfRow[$0] < periodOfRow[$1] }
    let grouping = Grouping(adding: settings.moreDimensions, varying: [settings.period], sides: [dated], in: population)
    controls = Controls(population: population, grouping: grouping)
    hasInstalls = population.hasInstalls([dated])
    groups = grouping.groups(of: dated)
  }

  var trend: Trend {
    var trend = Trend(
      dimensions: grouping.dimensions, settings: settings, periods: periods, zone: table.selection.filter.zone)
    trend.hasInstalls = hasInstalls
    let timed = groups.filter { $0.rows.contains { table.milliseconds(of: $0) != nil } }
    let pools = Dictionary(grouping: timed) { grouping.pool(of: $0.values) }.sorted { precedes($0.key, $1.key) }
    let judged = timed.count { runs(of: $0.rows).count >= Trend.fewestPoints }
    let alpha = (Alpha.groups + (pools.count == timed.count ? Alpha.overall : 0)) / Double(max(judged, 1))
    for (values, members) in pools {
      let model = PeriodModel(
        groups: members.map(\.rows), periodOfRow: periodOfRow, periods: periods.count, controls: controls)
      // Among many groups, some always have a few slow launches in a row.
      let usualSpread = members.count > 20 ? model?.spread : nil
      var nuisance = [Float](repeating: 0, count: table.count)
      for (row, added) in zip(model?.rows ?? [], model?.nuisance ?? []) { nuisance[row] = Float(added) }
      trend.rows += members.mapOnAllCores { [nuisance] group in
        Trend.Row(
          values: group.values, figures: figures(of: group, nuisance: nuisance, alpha: alpha, usualSpread: usualSpread))
      }
      var overall = Trend.Overall(values: values, figures: Figures(), groups: model?.linkingGroups ?? 0)
      if let model, overall.groups > 1 || hasInstalls {
        overall.figures.points = model.points
        overall.figures.judgeLevels(
          threshold: settings.threshold, alpha: Alpha.overall / Double(max(pools.count { $1.count > 1 }, 1)),
          lastMayStandAlone: Self.isLastFull(of: model.points, amongManyGroups: members.count > 20))
        if hasInstalls { confirm(&overall.figures, by: members) }
        explain(&overall.figures, by: members, blaming: true)
      }
      trend.overall.append(overall)
    }
    markBroken(in: &trend)
    trend.rows.sort { precedes($0.values, $1.values) }
    link(&trend)
    return trend
  }

  /// The launches of each period.
  private func runs(of rows: LaunchTable.Rows) -> [ArraySlice<Int>] {
    let starts = rows.indices.filter { $0 == 0 || periodOfRow[rows[$0]] != periodOfRow[rows[$0 - 1]] }
    return zip(starts, starts.dropFirst() + [rows.count]).map { rows[$0..<$1] }
  }

  /// The launches behind a row's `before` and `after`.
  private func grouped(behind row: Figures, of members: [RowGroup]) -> GroupedSides {
    let groups = members.map { group in
      GroupedSides.Group(
        base: group.rows.filter { row.stretches?.before.contains(periodOfRow[$0]) == true },
        head: group.rows.filter { row.stretches?.after.contains(periodOfRow[$0]) == true })
    }
    return GroupedSides(table: table, groups: groups, controls: members.count > 1 ? controls : nil)
  }

  /// Where few installs link one period to the next, the levels' errors add up and look like a creep. So the two
  /// stretches must also differ when they are compared directly.
  private func confirm(_ row: inout Figures, by members: [RowGroup]) {
    guard row.since != nil, let change = row.change else { return }
    var sides = grouped(behind: row, of: members)
    sides.controls = controls
    guard let direct = sides.model()?.rest, !direct.isClear(at: 0.005) || direct.value / log1p(change) < 0.4 else {
      return
    }
    row.verdict = .steady
    row.since = nil
  }

  private func explain(_ row: inout Figures, by members: [RowGroup], blaming: Bool) {
    guard row.verdict == .slower, let before = row.before, let after = row.after else { return }
    let grouped = grouped(behind: row, of: members)
    row.causes = grouped.phaseChanges().causes(from: before, to: after)
    guard blaming, settings.period != .appVersion else { return }
    let rows = members.flatMap(\.rows)
    row.blame = Trend.Blame(rows: rows, stretches: grouped.sides, growth: log(after / before), controls: controls)
    // What a version did can't have begun before it ran.
    guard case .versions(let names) = row.blame else { return }
    let isBlamed = controls.population.column(.appVersion).matcher { $0 == names.first }
    row.since = [row.since, rows.filter(isBlamed).map { periodOfRow[$0] }.min()].compactMap { $0 }.max()
  }

  // MARK: Groups

  /// `nuisance` has what its context added to the logarithm of each launch's time.
  private func figures(of group: RowGroup, nuisance: [Float], alpha: Double, usualSpread: Double?) -> Figures {
    func timing(_ row: Int) -> Double? { table.milliseconds(of: row).map { $0 / exp(Double(nuisance[row])) } }
    let samples = runs(of: group.rows).map {
      (period: periodOfRow[$0[$0.startIndex]], durations: $0.compactMap(timing))
    }
    .filter { !$0.durations.isEmpty }
    let steps = samples.flatMap { $0.durations.map(\.logMilliseconds).successiveDifferences }
    let variance = max(SuccessiveDifferences.usualVariance(steps), pow(usualSpread ?? 0, 2))
    var row = Figures()
    row.points = samples.map { period, durations in
      // A median of many has π/2 times the variance of their mean.
      Trend.Point(
        period: period, milliseconds: durations.median ?? 0, timed: durations.count,
        variance: variance / Double(durations.count) * (durations.count > 2 ? Double.pi / 2 : 1))
    }
    row.judgeLevels(
      threshold: settings.threshold, alpha: alpha,
      lastMayStandAlone: Self.isLastFull(of: row.points, amongManyGroups: usualSpread != nil))
    if let usualSpread, row.since != nil {
      var grouped = grouped(behind: row, of: [group])
      grouped.usualSpread = usualSpread
      let change = grouped.directEstimate(timing: timing).map {
        Change($0, alpha: alpha, threshold: settings.threshold)
      }
      if change?.verdict != row.verdict {
        row.verdict = .steady
        row.since = nil
      }
    }
    explain(&row, by: [group], blaming: usualSpread == nil)
    return row
  }

  /// A period that has only begun mustn't make a level of one slow launch.
  private static func isLastFull(of points: [Trend.Point], amongManyGroups: Bool) -> Bool {
    let fewest = Double(PercentileRatio.fewestValues(for: 50))
    let usual = amongManyGroups ? fewest : points.map { Double($0.timed) }.median ?? 0
    return Double(points.last?.timed ?? 0) >= min(fewest, usual)
  }

  // MARK: Overall

  /// Tells each group its overall row, and makes an overall row with nothing to pool say what its one group does.
  private func link(_ trend: inout Trend) {
    let places = Dictionary(uniqueKeysWithValues: zip(trend.overall.map(\.values), trend.overall.indices))
    for index in trend.rows.indices { trend.rows[index].pool = places[grouping.pool(of: trend.rows[index].values)] }
    for (index, pool) in trend.overall.enumerated() where pool.groups <= 1 && !hasInstalls {
      let members = trend.rows.filter { $0.pool == index }
      guard let only = members.max(by: { $0.points.last?.period ?? 0 < $1.points.last?.period ?? 0 }) else { continue }
      trend.overall[index] = Trend.Overall(values: pool.values, figures: only.figures)
    }
  }

  // MARK: Broken

  private func markBroken(in trend: inout Trend) {
    let families = Dictionary(grouping: groups) { grouping.family(of: $0.values) }.mapValues { members in
      let rows =
        members.count == 1 ? members[0].rows : members.flatMap(\.rows).sorted { periodOfRow[$0] < periodOfRow[$1] }
      return runs(of: rows).map { (period: periodOfRow[$0[$0.startIndex]], failures: table.failures(among: Array($0))) }
    }
    for (family, series) in families where series.contains(where: { $0.failures.failed > 0 }) {
      if let rise = FailureRise(in: [series], alpha: Alpha.broken / Double(families.count)) {
        let index = longest(of: family, among: trend.rows.map { ($0.values, $0.figures) }) ?? trend.rows.count
        if index == trend.rows.count { trend.rows.append(Trend.Row(values: family, figures: Figures())) }
        trend.rows[index].figures.mark(rise)
      }
    }
    let pooled = Dictionary(grouping: families) { grouping.pool(of: $0.key) }.filter { $1.count > 1 || hasInstalls }
    for (family, members) in pooled.sorted(by: { precedes($0.key, $1.key) }) {
      if let rise = FailureRise(in: members.map(\.value), alpha: Alpha.broken / Double(pooled.count)) {
        let index = longest(of: family, among: trend.overall.map { ($0.values, $0.figures) }) ?? trend.overall.count
        if index == trend.overall.count { trend.overall.append(Trend.Overall(values: family, figures: Figures())) }
        trend.overall[index].figures.mark(rise)
        trend.overall[index].groups = max(trend.overall[index].groups, members.count)
      }
    }
  }

  /// A family is reported broken once: in its longest row, or with no timed launch at all in one of its own.
  private func longest(of family: [String?], among rows: [(values: [String?], figures: Figures)]) -> Int? {
    rows.indices.filter { grouping.family(of: rows[$0].values) == family }.max {
      rows[$0].figures.points.count < rows[$1].figures.points.count
    }
  }
}

extension Trend.Figures {
  fileprivate mutating func mark(_ rise: FailureRise) {
    verdict = .broken
    since = rise.since
    failures = (rise.before, rise.after)
  }
}
