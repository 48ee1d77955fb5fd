import Foundation
import LaunchModel

/// The base's and the head's launches, split into groups of comparable ones.
struct GroupedSides: Sendable {
  /// A launch's time in milliseconds, if it has one that counts.
  typealias Timing = (_ row: Int) -> Double?

  struct Group {
    var values: [String?] = []
    var base: LaunchTable.Rows
    var head: LaunchTable.Rows
    /// All of the base's, where `base` is only the latest.
    var history: LaunchTable.Rows = []
  }

  let table: LaunchTable
  var groups: [Group]
  /// With this, the sides are paired by its values.
  var pairing: Column?
  var jobs: CIJobs?
  /// The regression's controls. Nil if there is only one group.
  var controls: Controls?
  /// The standard deviation in groups like these, where there are many.
  var usualSpread = 0.0

  /// The regression's controls, unless the launches were made in CI jobs or pairs.
  var fieldControls: Controls? { pairing == nil && jobs == nil ? controls : nil }

  var sides: [LaunchTable.Rows] { [groups.flatMap(\.base), groups.flatMap(\.head)] }

  /// Estimates the change without the regression, from the pairs or else from the only group. Nil if there are too few
  /// launches.
  func directEstimate(percent: Double = 50, timing: Timing) -> Estimate? {
    guard pairing == nil else { return PairedRatio.estimate(pairs(percent: percent, timing: timing)) }
    return PercentileRatio.estimate(
      base: groups[0].base.compactMap(timing), head: groups[0].head.compactMap(timing), percent: percent,
      usualSpread: usualSpread
    )
    .map { allowingForJobs($0, timing: timing) }
  }

  /// Fits the regression to the times of all the groups.
  func model(followingInstalls: Bool = true) -> SideModel? {
    guard var controls else { return nil }
    controls.followsInstalls = followingInstalls
    return SideModel(.logTime, sides: sides, controls: controls) { table.logMilliseconds(of: $0) }
  }

  /// For a tail, it compares the percentiles of the launches once all else is taken out of them.
  func estimate(percent: Double = 50, by model: SideModel) -> Estimate? {
    let middle = model.estimate(of: model.rest)
    let aligned = zip(
      [middle.base, middle.head], [model.fit.residuals[..<model.baseCount], model.fit.residuals[model.baseCount...]])
    guard aligned.allSatisfy({ $1.count >= PercentileRatio.fewestValues(for: percent) }) else { return nil }
    guard percent != 50 else { return allowingForJobs(middle, timing: table.milliseconds) }
    let durations = aligned.map { level, residuals in residuals.map { level * exp($0) } }
    var tails = PercentileRatio.estimate(base: durations[0], head: durations[1], percent: percent)
    tails?.logRatio.allow(for: model.rest.variance, freedom: model.rest.freedom)
    return tails.map { allowingForJobs($0, timing: table.milliseconds) }
  }

  /// Pairs, and one group of CI launches, are compared directly. Otherwise they go through the regression.
  func phaseChanges(percent: Double = 50) -> [PhaseChange] {
    guard pairing != nil || controls == nil || (jobs != nil && groups.count == 1) else {
      return model()?.phaseChanges() ?? []
    }
    return table.phaseChanges(base: sides[0], head: sides[1]) { before, alpha in
      directEstimate(percent: percent, timing: table.timing(of: before.phase)).map {
        ($0.base, $0.head, Change($0, alpha: alpha, threshold: 0).verdict == .slower)
      }
    }
  }

  private func allowingForJobs(_ estimate: Estimate, timing: Timing) -> Estimate {
    var estimate = estimate
    jobs?.allow(in: &estimate, for: groups, timing: timing)
    return estimate
  }

  /// One for each value of `pairing` that both sides have, as the mean over the groups in which they do.
  func pairs(percent: Double = 50, timing: Timing) -> [PairedRatio.Pair] {
    guard let pairing else { return [] }
    var found: [Int: [PairedRatio.Pair]] = [:]
    for group in groups {
      let bases = Dictionary(grouping: group.base) { pairing.code(of: $0) }
      for (code, head) in Dictionary(grouping: group.head, by: { pairing.code(of: $0) }) where pairing[head[0]] != nil {
        let pair = PairedRatio.Pair(
          base: (bases[code] ?? []).compactMap(timing), head: head.compactMap(timing), percent: percent)
        if let pair { found[code, default: []].append(pair) }
      }
    }
    return found.sorted { $0.key < $1.key }.map {
      PairedRatio.Pair(base: $1.map(\.base).mean, head: $1.map(\.head).mean)
    }
  }
}

extension GroupedSides {
  /// Sorts two sets of launches into the groups of `grouping`. A launch may be in both.
  init(base: LaunchTable.Rows, head: LaunchTable.Rows, grouping: Grouping, in table: LaunchTable) {
    let isBase = table.membership(of: base)
    let isHead = table.membership(of: head)
    let groups = grouping.groups(of: table.keys.indices.filter { isBase[$0] || isHead[$0] }).map { group in
      let base = group.rows.filter { isBase[$0] }
      return Group(values: group.values, base: base, head: group.rows.filter { isHead[$0] }, history: base)
    }
    self.init(table: table, groups: groups)
  }

  func narrowed(to groups: [Group]) -> GroupedSides {
    var grouped = self
    grouped.groups = groups
    return grouped
  }
}
