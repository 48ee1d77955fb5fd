import LaunchModel

/// Gives each group of a comparison its verdict, and pools them.
struct ComparisonJudge {
  private typealias Row = Comparison.Row

  /// The chances of error that are shared out among the rows. The intervals err upwards half the time, so false alarms
  /// come to 5%.
  private enum Alpha {
    static let groups = 0.05
    static let overall = 0.02
    static let brokenGroups = 0.01
    static let brokenOverall = 0.005
  }

  /// The groups of one overall row.
  private struct Pool {
    let values: [String?]
    let groups: [Contrast.Group]
    /// Those with timed launches on both sides.
    let shared: [Contrast.Group]
  }

  private let table: LaunchTable
  private let settings: Comparison.Settings
  private let likeness: Likeness
  private let whole: Contrast
  private let absence: Absence
  private let base: LaunchTable.Rows
  private let head: LaunchTable.Rows
  private var failures: [[String?]: (base: Failures, head: Failures)] = [:]
  private var pools: [Pool] = []

  init(
    base: LaunchTable.Rows, head: LaunchTable.Rows, varying: [LaunchDimension], settings: Comparison.Settings,
    in table: LaunchTable
  ) {
    self.table = table
    self.settings = settings
    self.base = base
    self.head = head
    likeness = Likeness(
      adding: settings.moreDimensions, varying: varying + [settings.pairing].compactMap { $0 }, sides: [base, head],
      in: table)
    let sittings = Sittings(in: table)
    var whole = Contrast(base: base, head: head, likeness: likeness, in: table)
    whole.pairing = settings.pairing.map(table.column)
    whole.sittings = sittings.hold(base) ? sittings : nil
    if let count = settings.last { whole.keepLatestOfBase(count, likeness: likeness) }
    self.whole = whole
    absence = Absence(
      base: base, headCount: head.count, groups: whole.groups.count, isPlanned: sittings.hold(head), in: table)

    for (group, sides) in zip(whole.groups, whole.failures) {
      let earlier = failures[likeness.family(of: group.values)] ?? (Failures(), Failures())
      failures[likeness.family(of: group.values)] = (earlier.base + sides.base, earlier.head + sides.head)
    }
    let timed = whole.groups.filter { isTimed($0.base) || isTimed($0.head) }
    pools = Dictionary(grouping: timed) { likeness.pool(of: $0.values) }.sorted { precedes($0.key, $1.key) }.map {
      Pool(values: $0, groups: $1, shared: $1.filter { isTimed($0.base) && isTimed($0.head) })
    }
  }

  var comparison: Comparison {
    var comparison = Comparison(dimensions: likeness.dimensions, settings: settings)
    let alpha = Alpha.groups / Double(max(intervalCount, 1))
    for pool in pools {
      var contrast = whole
      if pool.shared.count > 20 {
        contrast.usualSpread = whole.narrowed(to: pool.shared).fit(timing: table.milliseconds).spread
      }
      let rows = pool.groups.flatMap { self.rows(of: contrast.narrowed(to: [$0]), alpha: alpha, into: &comparison) }
      comparison.rows += rows
      comparison.overall += settings.percents.map { overallRow(of: pool, percent: $0) }
    }
    markBroken(in: &comparison)
    comparison.rows.sort { $0.values == $1.values ? $0.percent < $1.percent : precedes($0.values, $1.values) }
    link(&comparison)
    comparison.risenTails.removeAll { tail in
      comparison.rows.contains { $0.values == tail.values && $0.verdict.isRegression }
    }
    comparison.outliers = (
      whole.groups.flatMap(\.base).count(where: table.isOutlier), head.count(where: table.isOutlier)
    )
    comparison.isOneSittingEach =
      whole.pairing == nil && whole.sittings.map { $0.isOne(base) && $0.isOne(head) } == true
    if let pairing = whole.pairing {
      let sides = [whole.groups.flatMap(\.base), head].map { Set($0.map { pairing[$0] }) }
      comparison.unpaired = sides[0].symmetricDifference(sides[1]).count
    }
    return comparison
  }

  func contrast(ofPool values: [String?]) -> Contrast {
    whole.narrowed(to: pools.first { $0.values == values }?.shared ?? [])
  }

  private func isTimed(_ rows: LaunchTable.Rows) -> Bool { rows.contains { table.milliseconds(of: $0) != nil } }

  private var intervalCount: Int {
    let sizes = pools.flatMap(\.shared).map { min($0.base.count, $0.head.count) }
    return settings.percents.reduce(0) { count, percent in
      let fewest = whole.pairing == nil ? PercentileRatio.fewestValues(for: percent) : PairedRatio.fewestPairs
      return count + sizes.count { $0 >= fewest }
    }
  }

  private func judge(_ row: inout Row, by contrast: Contrast, alpha: Double) {
    if contrast.pairing != nil { row.pairs = contrast.pairs(timing: table.milliseconds).count }
    guard let estimate = contrast.estimate(percent: row.percent) else { return }
    let change = Change(estimate, alpha: alpha, threshold: settings.threshold)
    row.change = change
    row.verdict = change.verdict
    row.base.value = change.base
    row.head.value = change.head
    if change.verdict == .slower {
      row.phases = contrast.explainingPhases(percent: row.percent)
      row.causes = row.phases.causes(from: change.base, to: change.head)
    }
  }

  // MARK: Groups

  private func rows(of contrast: Contrast, alpha: Double, into comparison: inout Comparison) -> [Row] {
    let group = contrast.groups[0]
    let durations = [group.base, group.head].map { $0.compactMap(table.milliseconds) }
    let isMissing =
      durations[1].isEmpty && durations[0].count >= PercentileRatio.fewestValues(for: 50)
      && absence.isTelling(group.history)
    if !settings.percents.contains(where: { $0 >= 90 }), let tail = contrast.estimate(percent: 90) {
      let change = Change(tail, alpha: alpha, threshold: settings.threshold)
      if change.verdict == .slower { comparison.risenTails.append((group.values, change)) }
    }
    return settings.percents.map { percent in
      var row = emptyRow(group.values, percent: percent)
      for (side, durations) in zip([\Row.base, \.head], durations) {
        row[keyPath: side].timed = durations.count
        row[keyPath: side].median = durations.median
        row[keyPath: side].value = durations.percentile(percent)
      }
      if isMissing { row.verdict = .missing } else { judge(&row, by: contrast, alpha: alpha) }
      return row
    }
  }

  private func emptyRow(_ values: [String?], percent: Double) -> Row {
    var row = Row(values: values, percent: percent)
    row.base.failures = failures[likeness.family(of: values)]?.base ?? Failures()
    row.head.failures = failures[likeness.family(of: values)]?.head ?? Failures()
    return row
  }

  // MARK: Overall

  private func overallRow(of pool: Pool, percent: Double) -> Row {
    var row = Row(values: pool.values, percent: percent, groups: pool.shared.count)
    guard pool.shared.count > 1 else { return row }
    let contrast = whole.narrowed(to: pool.shared)
    let count = pools.count { $0.shared.count > 1 } * settings.percents.count
    judge(&row, by: contrast, alpha: Alpha.overall / Double(count))
    let middle = percent == 50 ? nil : contrast.estimate()
    row.base.median = middle?.base ?? row.base.value
    row.head.median = middle?.head ?? row.head.value
    row.base.timed = pool.shared.reduce(0) { $0 + $1.base.compactMap(table.milliseconds).count }
    row.head.timed = pool.shared.reduce(0) { $0 + $1.head.compactMap(table.milliseconds).count }
    return row
  }

  /// Tells each group its overall row, and makes an overall row with nothing to pool say what its one group does.
  private func link(_ comparison: inout Comparison) {
    for index in comparison.overall.indices {
      let pool = comparison.overall[index]
      let members = comparison.rows.indices.filter {
        comparison.rows[$0].percent == pool.percent && likeness.pool(of: comparison.rows[$0].values) == pool.values
      }
      for member in members { comparison.rows[member].pool = index }
      let candidates = members.map { comparison.rows[$0] }
      guard pool.groups <= 1,
        let only = candidates.first(where: { min($0.base.timed, $0.head.timed) > 0 })
          ?? candidates.min(by: { $0.verdict < $1.verdict })
      else { continue }
      comparison.overall[index] = Row(
        values: pool.values, percent: pool.percent, base: only.base, head: only.head, change: only.change,
        verdict: only.verdict, causes: only.causes, phases: only.phases, pairs: only.pairs)
    }
  }

  // MARK: Broken

  private func markBroken(in comparison: inout Comparison) {
    let tested = failures.filter { $0.value.base.attempted > 0 && $0.value.head.attempted > 0 }
    for (family, sides) in tested where Failures.chanceOfRise(in: [sides]) < Alpha.brokenGroups / Double(tested.count) {
      mark(family, in: &comparison.rows) { emptyRow(family, percent: $0) }
      guard !comparison.overall.contains(where: { likeness.family(of: $0.values) == likeness.pool(of: family) }) else {
        continue
      }
      comparison.overall += settings.percents.map { Row(values: likeness.pool(of: family), percent: $0) }
    }
    let pooled = Dictionary(grouping: tested) { likeness.pool(of: $0.key) }.mapValues { $0.map(\.value) }.filter {
      $1.count > 1
    }
    for (family, groups) in pooled.sorted(by: { precedes($0.key, $1.key) }) {
      if Failures.chanceOfRise(in: groups) < Alpha.brokenOverall / Double(pooled.count) {
        mark(family, in: &comparison.overall) { Row(values: family, percent: $0) }
      }
      for (index, row) in comparison.overall.enumerated() where likeness.family(of: row.values) == family {
        comparison.overall[index].base.failures = groups.map(\.base).reduce(Failures(), +)
        comparison.overall[index].head.failures = groups.map(\.head).reduce(Failures(), +)
        if row.verdict == .broken { comparison.overall[index].groups = max(row.groups, groups.count) }
      }
    }
  }

  /// A family is reported broken once: in its largest row, or with no timed launch at all in one of its own.
  private func mark(_ family: [String?], in rows: inout [Row], orAdd newRow: (_ percent: Double) -> Row) {
    let largest = rows.filter { likeness.family(of: $0.values) == family }.max { $0.base.timed < $1.base.timed }?.values
    if largest == nil { rows += settings.percents.map(newRow) }
    for index in rows.indices where rows[index].values == largest ?? family { rows[index].verdict = .broken }
  }
}

extension Contrast {
  /// Launches with no duration count only while they are among the latest of any measure, or old crashes would linger.
  fileprivate mutating func keepLatestOfBase(_ count: Int, likeness: Likeness) {
    let families = Dictionary(grouping: groups) { likeness.family(of: $0.values) }
    let firstKept = families.mapValues { $0.flatMap { $0.base.suffix(count) }.sorted().suffix(count).first ?? 0 }
    for index in groups.indices {
      let first = firstKept[likeness.family(of: groups[index].values)] ?? 0
      groups[index].base = groups[index].base.suffix(count).filter {
        $0 >= first || table.anyMilliseconds(of: $0) != nil
      }
    }
  }
}
