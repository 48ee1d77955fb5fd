import Foundation
import LaunchModel

/// Gives each group of a trend its verdict, and pools them.
struct TrendJudge: Sendable {
  private typealias Row = Trend.Row

  /// The chances of finding a change where there is none, which are shared out among the rows.
  private enum Alpha {
    static let groups = 0.03
    static let overall = 0.02
    static let broken = 0.005
  }

  private let table: LaunchTable
  private let settings: Trend.Settings
  private let likeness: Likeness
  private let periods: [String]
  /// For each launch of the table, an index into `periods`, or -1.
  private let periodOfRow: [Int]
  /// Their launches are in the order of their periods.
  private let groups: [RowGroup]

  init(rows: LaunchTable.Rows, settings: Trend.Settings, in table: LaunchTable) {
    self.table = table
    self.settings = settings
    let column = table.column(settings.period)
    var numbers = column.values.map { _ in -1 }
    var periods: [String] = []
    for row in rows where numbers[Int(column.codes[row])] < 0 {
      guard let name = column[row] else { continue }
      numbers[Int(column.codes[row])] = periods.count
      periods.append(name)
    }
    let periodOfRow = column.codes.map { numbers[Int($0)] }
    self.periods = periods
    self.periodOfRow = periodOfRow
    let dated = rows.filter { periodOfRow[$0] >= 0 }.sorted { periodOfRow[$0] < periodOfRow[$1] }
    likeness = Likeness(adding: settings.moreDimensions, varying: [settings.period], sides: [dated], in: table)
    groups = likeness.groups(of: dated)
  }

  var trend: Trend {
    var trend = Trend(
      dimensions: likeness.dimensions, settings: settings, periods: periods, zone: table.selection.filter.zone)
    let timed = groups.filter { $0.rows.contains { table.milliseconds(of: $0) != nil } }
    let pools = Dictionary(grouping: timed) { likeness.pool(of: $0.values) }.sorted { precedes($0.key, $1.key) }
    let judged = timed.count { runs(of: $0.rows).count >= Trend.fewestPoints }
    let alpha = (Alpha.groups + (pools.count == timed.count ? Alpha.overall : 0)) / Double(max(judged, 1))
    for (values, members) in pools {
      let fit = LikeForLike(groups: members.map { observations(of: $0.rows) }, periods: periods.count)
      // Among many groups, some always have a few slow launches in a row.
      let usualSpread = members.count > 20 ? fit.spread : nil
      trend.rows += members.mapOnAllCores { row(of: $0, alpha: alpha, usualSpread: usualSpread) }
      var overall = Row(values: values, groups: fit.offsets.count { $0 != nil })
      if overall.groups > 1 {
        judge(&overall, pooling: members, fit: fit, alpha: Alpha.overall / Double(pools.count { $1.count > 1 }))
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

  private func observations(of rows: LaunchTable.Rows) -> [LikeForLike.Observation] {
    rows.compactMap { row in
      table.milliseconds(of: row).map { LikeForLike.Observation(period: periodOfRow[row], value: $0.logMilliseconds) }
    }
  }

  /// The launches behind a row's `before` and `after`.
  private func contrast(behind row: Row, of members: [RowGroup]) -> Contrast {
    let groups = members.map { group in
      Contrast.Group(
        base: group.rows.filter { row.stretches?.before.contains(periodOfRow[$0]) == true },
        head: group.rows.filter { row.stretches?.after.contains(periodOfRow[$0]) == true })
    }
    return Contrast(table: table, groups: groups)
  }

  private func explain(_ row: inout Row, by members: [RowGroup], offsets: [Double?]?) {
    guard row.verdict == .slower, let before = row.before, let after = row.after else { return }
    let contrast = contrast(behind: row, of: members)
    row.causes = contrast.causes(from: before, to: after)
    guard let offsets, settings.period != .appVersion else { return }
    let search = VersionBlame(groups: members, offsets: offsets, stretches: contrast, growth: log(after / before))
    row.blame = search.blame
  }

  // MARK: Groups

  private func row(of group: RowGroup, alpha: Double, usualSpread: Double?) -> Row {
    let samples = runs(of: group.rows).map {
      (period: periodOfRow[$0[$0.startIndex]], durations: $0.compactMap(table.milliseconds))
    }
    .filter { !$0.durations.isEmpty }
    let steps = samples.flatMap { $0.durations.map(\.logMilliseconds).successiveDifferences }
    let variance = max(SuccessiveDifferences.usualVariance(steps), pow(usualSpread ?? 0, 2))
    var row = Row(values: group.values)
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
      var contrast = contrast(behind: row, of: [group])
      contrast.usualSpread = usualSpread
      let change = contrast.estimate().map { Change($0, alpha: alpha, threshold: settings.threshold) }
      if change?.verdict != row.verdict {
        row.verdict = .steady
        row.since = nil
      }
    }
    explain(&row, by: [group], offsets: usualSpread == nil ? [0] : nil)
    return row
  }

  /// A period that has only begun mustn't make a level of one slow launch.
  private static func isLastFull(of points: [Trend.Point], amongManyGroups: Bool) -> Bool {
    let fewest = Double(PercentileRatio.fewestValues(for: 50))
    let usual = amongManyGroups ? fewest : points.map { Double($0.timed) }.median ?? 0
    return Double(points.last?.timed ?? 0) >= min(fewest, usual)
  }

  // MARK: Overall

  private func judge(_ row: inout Row, pooling members: [RowGroup], fit: LikeForLike, alpha: Double) {
    row.points = fit.levels.enumerated().compactMap { period, level in
      level.map {
        Trend.Point(period: period, milliseconds: exp($0), timed: fit.counts[period], variance: fit.variances[period])
      }
    }
    row.judgeLevels(
      threshold: settings.threshold, alpha: alpha,
      lastMayStandAlone: Self.isLastFull(of: row.points, amongManyGroups: members.count > 20))
    explain(&row, by: members, offsets: fit.offsets)
  }

  /// Tells each group its overall row, and makes an overall row with nothing to pool say what its one group does.
  private func link(_ trend: inout Trend) {
    let places = Dictionary(uniqueKeysWithValues: zip(trend.overall.map(\.values), trend.overall.indices))
    for index in trend.rows.indices { trend.rows[index].pool = places[likeness.pool(of: trend.rows[index].values)] }
    for (index, pool) in trend.overall.enumerated() where pool.groups <= 1 {
      let members = trend.rows.filter { $0.pool == index }
      guard var only = members.max(by: { $0.points.last?.period ?? 0 < $1.points.last?.period ?? 0 }) else { continue }
      only.values = pool.values
      trend.overall[index] = only
    }
  }

  // MARK: Broken

  private func markBroken(in trend: inout Trend) {
    let families = Dictionary(grouping: groups) { likeness.family(of: $0.values) }.mapValues { members in
      let rows =
        members.count == 1 ? members[0].rows : members.flatMap(\.rows).sorted { periodOfRow[$0] < periodOfRow[$1] }
      return runs(of: rows).map { (period: periodOfRow[$0[$0.startIndex]], failures: table.failures(among: Array($0))) }
    }
    for (family, series) in families where series.contains(where: { $0.failures.failed > 0 }) {
      if let breakage = Breakage(in: [series], alpha: Alpha.broken / Double(families.count)) {
        mark(family, with: breakage, groups: 1, in: &trend.rows)
      }
    }
    let pooled = Dictionary(grouping: families) { likeness.pool(of: $0.key) }.filter { $1.count > 1 }
    for (family, members) in pooled.sorted(by: { precedes($0.key, $1.key) }) {
      if let breakage = Breakage(in: members.map(\.value), alpha: Alpha.broken / Double(pooled.count)) {
        mark(family, with: breakage, groups: members.count, in: &trend.overall)
      }
    }
  }

  /// A family is reported broken once: in its longest row, or with no timed launch at all in one of its own.
  private func mark(_ family: [String?], with breakage: Breakage, groups: Int, in rows: inout [Row]) {
    let members = rows.indices.filter { likeness.family(of: rows[$0].values) == family }
    let index = members.max { rows[$0].points.count < rows[$1].points.count } ?? rows.count
    if index == rows.count { rows.append(Row(values: family)) }
    rows[index].verdict = .broken
    rows[index].since = breakage.since
    rows[index].failures = (breakage.before, breakage.after)
    rows[index].groups = max(rows[index].groups, groups)
  }
}
