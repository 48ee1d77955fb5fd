import LaunchModel

/// The control variables of a verdict, and the regression that holds them constant. Every verdict on pooled launches is
/// built here.
struct Controls: Sendable {
  let population: Population
  let grouping: Grouping
  /// Whether what all the launches of a day share, such as a slow server, is taken out.
  var includesDays = false
  var includesVersions = false
  /// Whether each install is compared with itself, where enough of them are on both sides.
  var followsInstalls = true
  /// More that is known to matter: each tells whether a launch is hit by some other incident.
  var incidents: [@Sendable (_ row: Int) -> Bool] = []

  /// The days on which every version was slow. A slow server adds the same milliseconds to each launch, which is a smaller
  /// fraction of a slow one. So these days get an effect for each model of phone, and for each cohort.
  var slowDays: Set<Int32> = []

  var table: LaunchTable { population.table }

  /// A regression, and where the caller's factors are among its factors.
  struct Design: Sendable {
    let regression: Regression
    let followsInstalls: Bool
    /// The factor that is asked about, or nil if it has so many levels that it is absorbed in place of the units.
    let subject: Int?
    /// Those of the launch's context, and the app version.
    let context: Range<Int>
    let interactions: Range<Int>
  }

  /// The observations are the launches of `sides`, end to end.
  ///
  /// The subject gets an extra term for each of `cohorts`. So do the app versions, or else a release that is slower on
  /// old phones would be charged to the system that those phones were updated to meanwhile.
  ///
  /// What tells groups apart comes before `subject`, so a difference that it could explain is never claimed. The context
  /// comes after, so a context that only one side has doesn't block the comparison.
  func design(of sides: [LaunchTable.Rows], subject: Factor?, cohorts: [Cohort] = [], isOfRate: Bool = false)
    -> Design
  {
    let rows = Array(sides.joined())
    func factor(_ columns: [Column]) -> Factor { Factor(Levels(of: rows, in: columns)) }
    func factor(_ dimensions: [LaunchDimension]) -> Factor { factor(dimensions.map(population.column)) }
    let installs = population.hasInstalls(sides) ? factor([.device, .install] as [LaunchDimension]) : nil
    let followed = installs.flatMap { followsInstalls && !isOfRate && Self.link($0, sides: sides) ? $0 : nil }
    let isSubjectAbsorbed = subject?.count ?? 0 > Regression.mostLevels

    // A launch that never finished has no measure.
    let groups = zip(grouping.dimensions, grouping.columns).filter { !isOfRate || $0.0 != .measure }
    let phone = groups.filter { $0.0 == .device }.map(\.1)
    var units = followed ?? factor(isOfRate ? phone : groups.map(\.1))
    var factors: [Factor] = []
    if let subject, isSubjectAbsorbed {
      factors = units.count > Regression.mostLevels ? groups.map { factor([$0.1]) } : [units]
      units = subject
    } else if followed != nil || isOfRate {
      factors = groups.filter { $0.0 != .device }.map { factor([$0.1]) }.filter { $0.count > 1 }
    }
    let dayFactor = includesDays ? factors.count : nil
    if includesDays { factors.append(days(of: rows)) }
    let subjectIndex = subject == nil || isSubjectAbsorbed ? nil : factors.count
    if let subject, !isSubjectAbsorbed { factors.append(subject) }

    let memberships = cohorts.map { rows.map($0.matcher(in: population)) }
    let versions = includesVersions && !cohorts.isEmpty ? factor([.appVersion] as [LaunchDimension]) : nil
    var context = contextDimensions(of: sides).map(factor).filter { $0.count > 1 }
    context +=
      incidents.map { Factor(indicating: rows.map($0)) } + memberships.compactMap { versions?.restricted(to: $0) }
    if !slowDays.isEmpty, !isOfRate {
      let isSlowDay = rows.map { slowDays.contains(population.days[$0]) }
      let kinds =
        [factor([.device] as [LaunchDimension]).withoutCommonestLevel] + memberships.map(Factor.init(indicating:))
      context += kinds.map { $0.restricted(to: isSlowDay) }
    }
    let interactions = memberships.compactMap { subject?.restricted(to: $0) }
    let end = factors.count + context.count
    // Without installs, a heavy user's launches at least share a phone and a system.
    let cells = factor([.device, .osVersion] as [LaunchDimension])
    return Design(
      regression: Regression(
        absorbing: units, factors: factors + context + interactions, dayFactor: dayFactor,
        clusters: installs ?? (cells.count >= 30 ? cells : nil)),
      followsInstalls: followed != nil, subject: subjectIndex, context: factors.count..<end,
      interactions: end..<end + interactions.count)
  }

  /// Launches of one stratum have the same known risk of failing: they share an app version, if that is controlled for,
  /// and are hit by the same incidents.
  var stratum: (_ row: Int) -> Int {
    let versions = population.column(.appVersion)
    return { row in incidents.reduce(includesVersions ? versions.code(of: row) : 0) { $0 &* 2 &+ ($1(row) ? 1 : 0) } }
  }

  /// The days of these launches, in order. They are the levels of the day factor.
  func distinctDays(of rows: LaunchTable.Rows) -> [Int32] {
    var days: Set<Int32> = []
    for index in rows.indices where index == 0 || population.days[rows[index]] != population.days[rows[index - 1]] {
      days.insert(population.days[rows[index]])
    }
    return days.sorted()
  }

  private func days(of rows: LaunchTable.Rows) -> Factor {
    let days = distinctDays(of: rows)
    return Factor(
      levels: rows.map { row in Int32(days.partitioningIndex { $0 >= population.days[row] }) }, count: days.count)
  }

  /// Each list is one factor. A first launch costs more in some starting states than in others, and in some versions.
  private func contextDimensions(of sides: [LaunchTable.Rows]) -> [[LaunchDimension]] {
    let first = population.records(.firstLaunch, in: sides) ? [LaunchDimension.firstLaunch] : []
    let others = [LaunchDimension.lowPower, .thermal, .distribution].filter { population.records($0, in: sides) }
    return (includesVersions ? [[.appVersion] + first] : []) + (first.isEmpty ? [] : [first + [.startState]])
      + others.map { [$0] }
  }

  /// Whether enough installs are on both sides for their launches to carry a comparison.
  private static func link(_ installs: Factor, sides: [LaunchTable.Rows]) -> Bool {
    guard sides.count == 2 else { return installs.count * 3 <= installs.levels.count * 2 }
    let inHead = installs.sums(of: installs.levels.indices.map { $0 < sides[0].count ? 0 : 1 })
    let shared = zip(installs.sizes, inHead).map { min($0 - $1, $1) }.filter { $0 > 0 }
    return shared.count >= Population.fewestInstalls
      && shared.reduce(0, +) * 10 >= Double(min(sides[0].count, sides[1].count))
  }
}

extension Controls.Design {
  /// For each observation, what its day and its context add to its outcome, beyond what they add on average.
  func nuisance(in fit: RegressionFit) -> [Double] {
    var effects = fit.effects.map { _ in 0.0 }
    for column in (Array(context) + [regression.dayFactor].compactMap { $0 }).flatMap(regression.columns) {
      effects[column] = fit.effects[column]
    }
    let sums = regression.predictions(from: effects)
    let mean = sums.mean
    return sums.map { $0 - mean }
  }
}
