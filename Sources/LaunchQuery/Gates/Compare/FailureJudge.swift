/// Finds the groups of a comparison, and the pools, in which clearly more launches never finish.
///
/// A launch that crashed has no measure, so failures are counted by *family*: the groups that differ only in their measure.
struct FailureJudge {
  private typealias Counts = (base: Failures, head: Failures)

  /// The chances of a false alarm, which are shared out among the families and among the pools.
  private enum Alpha {
    static let families = 0.01
    static let pools = 0.005
  }

  private let whole: GroupedSides
  private let grouping: Grouping
  private let settings: Comparison.Settings
  private let hasInstalls: Bool
  private var failures: [[String?]: Counts] = [:]

  init(of whole: GroupedSides, grouping: Grouping, settings: Comparison.Settings, hasInstalls: Bool) {
    self.whole = whole
    self.grouping = grouping
    self.settings = settings
    self.hasInstalls = hasInstalls
    for group in whole.groups {
      let family = grouping.family(of: group.values)
      let earlier = failures[family] ?? (Failures(), Failures())
      failures[family] = (
        earlier.base + whole.table.failures(among: group.base), earlier.head + whole.table.failures(among: group.head)
      )
    }
  }

  /// A row with its family's failures, and no times yet.
  func row(for values: [String?], percent: Double) -> Comparison.Row {
    var figures = Comparison.Figures(percent: percent)
    figures.base.failures = failures[grouping.family(of: values)]?.base ?? Failures()
    figures.head.failures = failures[grouping.family(of: values)]?.head ?? Failures()
    return Comparison.Row(values: values, figures: figures)
  }

  func markBroken(in comparison: inout Comparison) {
    let tested = failures.filter { $0.value.base.attempted > 0 && $0.value.head.attempted > 0 }
    let familyAlpha = Alpha.families / Double(max(tested.count, 1))
    let pools = Dictionary(grouping: failures) { grouping.pool(of: $0.key) }.sorted { precedes($0.key, $1.key) }
    for (values, families) in pools {
      let shared = families.filter { tested[$0.key] != nil }
      let broken = shared.filter { Failures.chanceOfRise(in: [$0.value]) < familyAlpha }.map(\.key)
      let pool = judge(pool: values, families: shared.map(\.value), alpha: Alpha.pools / Double(pools.count))
      for family in broken where !pool.isExplainedByDate { markBroken(family: family, in: &comparison.rows) }

      func isOfPool(_ row: Comparison.Overall) -> Bool { grouping.family(of: row.values) == values }
      if pool.isBroken || !broken.isEmpty, !comparison.overall.contains(where: isOfPool) {
        comparison.overall += settings.percents.map { Comparison.Overall(values: values, figures: .init(percent: $0)) }
      }
      let counted = (hasInstalls ? families : shared).map(\.value)
      let largest = comparison.overall.filter(isOfPool).max { $0.base.timed < $1.base.timed }?.values
      for index in comparison.overall.indices where isOfPool(comparison.overall[index]) {
        var row = comparison.overall[index]
        row.figures.base.failures = counted.map(\.base).reduce(Failures(), +)
        row.figures.head.failures = counted.map(\.head).reduce(Failures(), +)
        if pool.isBroken, row.values == largest {
          row.figures.verdict = .broken
          if let effect = pool.effect { row.figures.effects.insert(effect, at: 0) }
          row.groups = max(row.groups, shared.count)
        }
        comparison.overall[index] = row
      }
    }
  }

  private struct PoolVerdict {
    var isBroken = false
    var effect: Effect?
    /// Whether both sides fail more on the same days. That breaks no single group either.
    var isExplainedByDate = false
  }

  /// Field data goes through the regression. CI jobs and pairs need only the exact test.
  private func judge(pool values: [String?], families: [Counts], alpha: Double) -> PoolVerdict {
    guard let controls = whole.fieldControls else {
      return PoolVerdict(isBroken: families.count > 1 && Failures.chanceOfRise(in: families) < alpha)
    }
    let groups = whole.groups.filter { grouping.pool(of: grouping.family(of: $0.values)) == values }
    let sides = whole.narrowed(to: groups).sides
    let criteria = Assessment.Criteria(threshold: settings.threshold, alpha: 2 * alpha)
    guard
      let (assessment, effect) = Assessor(base: sides[0], head: sides[1], controls: controls, criteria: criteria)
        .failures()
    else { return PoolVerdict() }
    return PoolVerdict(
      isBroken: effect != nil, effect: effect,
      isExplainedByDate: effect == nil && assessment.plain.sharesDays && assessment.isExplainedByControls)
  }

  /// A family is reported broken once: in its largest row, or in a row of its own if it has no timed launch at all.
  private func markBroken(family: [String?], in rows: inout [Comparison.Row]) {
    let largest = rows.filter { grouping.family(of: $0.values) == family }.max { $0.base.timed < $1.base.timed }?.values
    if largest == nil { rows += settings.percents.map { row(for: family, percent: $0) } }
    for index in rows.indices where rows[index].values == largest ?? family { rows[index].figures.verdict = .broken }
  }
}
