import LaunchModel

/// Gives each group of a comparison its verdict, and pools them.
struct ComparisonJudge {
  private typealias Row = Comparison.Row
  private typealias Figures = Comparison.Figures

  /// The chances of error that are shared out among the rows. The intervals err upwards half the time, so false alarms
  /// come to 5%.
  private enum Alpha {
    static let groups = 0.05
    static let overall = 0.02
    /// For the searches of field data: who is slower, and stalls.
    static let searches = 0.004
  }

  /// The groups of one overall row.
  private struct Pool {
    let values: [String?]
    let groups: [GroupedSides.Group]
    /// Those with timed launches on both sides.
    let shared: [GroupedSides.Group]
  }

  private let population: Population
  private let settings: Comparison.Settings
  private let grouping: Grouping
  private let whole: GroupedSides
  private let missingGroups: MissingGroupTest
  private let base: LaunchTable.Rows
  private let head: LaunchTable.Rows
  /// How much of the chances of error is this judge's.
  private let alphaShare: Double
  private let hasInstalls: Bool
  private let isOfVersions: Bool
  private let failures: FailureJudge
  private var pools: [Pool] = []

  private var table: LaunchTable { population.table }

  init(
    base: LaunchTable.Rows, head: LaunchTable.Rows, varying: [LaunchDimension], settings: Comparison.Settings,
    alphaShare: Double, in population: Population
  ) {
    let table = population.table
    self.population = population
    self.settings = settings
    self.base = base
    self.head = head
    self.alphaShare = alphaShare
    isOfVersions = varying.contains(.appVersion)
    grouping = Grouping(
      adding: settings.moreDimensions, varying: varying + [settings.pairing].compactMap { $0 }, sides: [base, head],
      in: population)
    hasInstalls = settings.pairing == nil && population.hasInstalls([base, head])
    let jobs = hasInstalls ? nil : CIJobs(in: table)
    var whole = GroupedSides(base: base, head: head, grouping: grouping, in: table)
    whole.pairing = settings.pairing.map(table.column)
    whole.jobs = jobs?.madeMost(of: base) == true ? jobs : nil
    // Where two stretches of time are compared, the days and the versions that came with them are the question.
    let includesDays = whole.jobs == nil && Set(varying).isDisjoint(with: [.day, .week])
    whole.controls = Controls(
      population: population, grouping: grouping, includesDays: includesDays,
      includesVersions: includesDays && Set(varying).isDisjoint(with: [.appVersion, .run]))
    if let count = settings.last { whole.keepLatestOfBase(count, grouping: grouping) }
    self.whole = whole
    missingGroups = MissingGroupTest(
      base: base, headCount: head.count, groups: whole.groups.count, isPlanned: jobs?.madeMost(of: head) == true,
      in: table)

    failures = FailureJudge(of: whole, grouping: grouping, settings: settings, hasInstalls: hasInstalls)
    let timed = whole.groups.filter { isTimed($0.base) || isTimed($0.head) }
    pools = Dictionary(grouping: timed) { grouping.pool(of: $0.values) }.sorted { precedes($0.key, $1.key) }.map {
      Pool(values: $0, groups: $1, shared: $1.filter { isTimed($0.base) && isTimed($0.head) })
    }
  }

  var comparison: Comparison {
    var comparison = judgingTimes()
    failures.markBroken(in: &comparison)
    finish(&comparison)
    return comparison
  }

  var comparisonOfTimes: Comparison {
    var comparison = judgingTimes()
    finish(&comparison)
    return comparison
  }

  private func judgingTimes() -> Comparison {
    var comparison = Comparison(dimensions: grouping.dimensions, settings: settings)
    comparison.hasInstalls = hasInstalls
    let alpha = Alpha.groups * alphaShare / Double(max(intervalCount, 1))
    for pool in pools {
      let pooled = whole.narrowed(to: hasInstalls ? pool.groups : pool.shared)
      let criteria = Assessment.Criteria(threshold: settings.threshold, alpha: Alpha.searches * alphaShare)
      let times = whole.fieldControls.map {
        Assessor(base: pooled.sides[0], head: pooled.sides[1], controls: $0, criteria: criteria).times()
      }
      let model =
        times?.first?.assessment.plain ?? (pool.shared.count > 1 && whole.pairing == nil ? pooled.model() : nil)
      let estimator = GroupEstimator(in: whole, pooledBy: model, groups: pool.shared.count, hasInstalls: hasInstalls)
      comparison.rows += pool.groups.flatMap { rows(of: $0, by: estimator, alpha: alpha, into: &comparison) }
      let effects = times?.compactMap(\.effect) ?? []
      let phases = effects.first { $0.kind == .slower && $0.who == .everyone }?.phases
      for percent in settings.percents {
        var row = overallRow(of: pool, pooled: pooled, by: model, percent: percent, phases: phases)
        if percent == settings.percents[0] { row.figures.effects = effects }
        if isOfVersions, whole.fieldControls != nil, let model, let first = head.first, let last = (base + head).max() {
          row.figures.caveats = Caveats(about: model, age: Int(population.days[last] - population.days[first]))
        }
        comparison.overall.append(row)
      }
    }
    return comparison
  }

  private func finish(_ comparison: inout Comparison) {
    comparison.rows.sort { $0.values == $1.values ? $0.percent < $1.percent : precedes($0.values, $1.values) }
    link(&comparison)
    for index in comparison.overall.indices { comparison.overall[index].figures.settleVerdict() }
    comparison.risenTails.removeAll { tail in
      comparison.rows.contains { $0.values == tail.values && $0.verdict.isRegression }
    }
    comparison.outliers = (
      whole.groups.flatMap(\.base).count(where: table.isOutlier), head.count(where: table.isOutlier)
    )
    comparison.isOneJobEach =
      whole.pairing == nil && whole.jobs.map { $0.isOne(base) && $0.isOne(head) } == true
    if let pairing = whole.pairing {
      let sides = [whole.groups.flatMap(\.base), head].map { Set($0.map { pairing[$0] }) }
      comparison.unpaired = sides[0].symmetricDifference(sides[1]).count
    }
  }

  private func isTimed(_ rows: LaunchTable.Rows) -> Bool { rows.contains { table.milliseconds(of: $0) != nil } }

  private var intervalCount: Int {
    let sizes = pools.flatMap(\.shared).map { min($0.base.count, $0.head.count) }
    return settings.percents.reduce(0) { count, percent in
      let fewest = whole.pairing == nil ? PercentileRatio.fewestValues(for: percent) : PairedRatio.fewestPairs
      return count + sizes.count { $0 >= fewest }
    }
  }

  private func judge(
    _ figures: inout Figures, of grouped: GroupedSides, by estimate: Estimate?, alpha: Double,
    phases: [PhaseChange]? = nil
  ) {
    if grouped.pairing != nil { figures.pairs = grouped.pairs(timing: table.milliseconds).count }
    guard let estimate else { return }
    let change = Change(estimate, alpha: alpha, threshold: settings.threshold)
    figures.change = change
    figures.verdict = change.verdict
    figures.base.value = change.base
    figures.head.value = change.head
    if change.verdict == .slower {
      figures.phases = phases ?? grouped.phaseChanges(percent: figures.percent)
      figures.causes = figures.phases.causes(from: change.base, to: change.head)
    }
  }

  // MARK: Groups

  private func rows(
    of group: GroupedSides.Group, by estimator: GroupEstimator, alpha: Double, into comparison: inout Comparison
  ) -> [Row] {
    let durations = [group.base, group.head].map { $0.compactMap(table.milliseconds) }
    let isMissing =
      durations[1].isEmpty && durations[0].count >= PercentileRatio.fewestValues(for: 50)
      && missingGroups.isMissing(group.history)
    if !hasInstalls, !settings.percents.contains(where: { $0 >= 90 }),
      let tail = estimator.estimate(of: group, percent: 90)
    {
      let change = Change(tail, alpha: alpha, threshold: settings.threshold)
      if change.verdict == .slower { comparison.risenTails.append((group.values, change)) }
    }
    return settings.percents.map { percent in
      var row = failures.row(for: group.values, percent: percent)
      for (side, durations) in zip([\Figures.base, \.head], durations) {
        row.figures[keyPath: side].timed = durations.count
        row.figures[keyPath: side].median = durations.median
        row.figures[keyPath: side].value = durations.percentile(percent)
      }
      if isMissing {
        row.figures.verdict = .missing
      } else {
        judge(
          &row.figures, of: whole.narrowed(to: [group]), by: estimator.estimate(of: group, percent: percent),
          alpha: alpha)
      }
      return row
    }
  }

  // MARK: Overall

  private func overallRow(
    of pool: Pool, pooled: GroupedSides, by model: SideModel?, percent: Double, phases: [PhaseChange]?
  ) -> Comparison.Overall {
    var row = Comparison.Overall(values: pool.values, figures: Figures(percent: percent), groups: pool.shared.count)
    guard pool.shared.count > 1 || hasInstalls else { return row }
    func estimate(percent: Double) -> Estimate? {
      guard pooled.pairing == nil else { return pooled.directEstimate(percent: percent, timing: table.milliseconds) }
      // A tail takes in the slow installs, so they aren't compared only with themselves.
      return (percent == 50 || !hasInstalls ? model : pooled.model(followingInstalls: false)).flatMap {
        pooled.estimate(percent: percent, by: $0)
      }
    }
    let count = pools.count { $0.shared.count > 1 || hasInstalls } * settings.percents.count
    judge(
      &row.figures, of: pooled, by: estimate(percent: percent), alpha: Alpha.overall * alphaShare / Double(count),
      phases: phases)
    let middle = percent == 50 ? nil : estimate(percent: 50)
    row.figures.base.median = middle?.base ?? row.base.value
    row.figures.head.median = middle?.head ?? row.head.value
    row.figures.base.timed = pooled.sides[0].count { table.milliseconds(of: $0) != nil }
    row.figures.head.timed = pooled.sides[1].count { table.milliseconds(of: $0) != nil }
    return row
  }

  /// Tells each group its overall row, and makes an overall row with nothing to pool say what its one group does.
  private func link(_ comparison: inout Comparison) {
    for index in comparison.overall.indices {
      let pool = comparison.overall[index]
      let members = comparison.rows.indices.filter {
        comparison.rows[$0].percent == pool.percent && grouping.pool(of: comparison.rows[$0].values) == pool.values
      }
      for member in members { comparison.rows[member].pool = index }
      let candidates = members.map { comparison.rows[$0] }
      guard pool.groups <= 1, !hasInstalls,
        var only = candidates.first(where: { min($0.base.timed, $0.head.timed) > 0 })
          ?? candidates.min(by: { $0.verdict < $1.verdict })
      else { continue }
      only.figures.effects = pool.effects
      only.figures.caveats = pool.caveats
      comparison.overall[index] = Comparison.Overall(values: pool.values, figures: only.figures)
    }
  }
}

extension Comparison.Figures {
  /// Takes the worst of its effects. A slowdown for everyone is told by the row's own change, if that shows it.
  fileprivate mutating func settleVerdict() {
    if change?.verdict == .slower { effects.removeAll { $0.kind == .slower && $0.who == .everyone } }
    verdict = (effects.map(\.verdict) + [verdict]).min() ?? verdict
  }
}

extension GroupedSides {
  /// Launches with no duration count only while they are among the latest of any measure, or old crashes would linger.
  fileprivate mutating func keepLatestOfBase(_ count: Int, grouping: Grouping) {
    let families = Dictionary(grouping: groups) { grouping.family(of: $0.values) }
    let firstKept = families.mapValues { $0.flatMap { $0.base.suffix(count) }.sorted().suffix(count).first ?? 0 }
    for index in groups.indices {
      let first = firstKept[grouping.family(of: groups[index].values)] ?? 0
      groups[index].base = groups[index].base.suffix(count).filter {
        $0 >= first || table.anyMilliseconds(of: $0) != nil
      }
    }
  }
}
