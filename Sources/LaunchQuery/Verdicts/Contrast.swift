import Foundation
import LaunchModel

/// Two sets of launches, side by side in groups of like ones. It picks the estimator that suits them.
struct Contrast: Sendable {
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
  var sittings: Sittings?
  /// The standard deviation in groups like these, where there are many.
  var usualSpread = 0.0

  /// Nil if there are too few launches to tell.
  func estimate(percent: Double = 50, timing: Timing? = nil) -> Estimate? {
    let timing = timing ?? table.milliseconds
    guard pairing == nil else { return PairedRatio.estimate(pairs(percent: percent, timing: timing)) }
    var estimate =
      groups.count == 1
      ? PercentileRatio.estimate(
        base: groups[0].base.compactMap(timing), head: groups[0].head.compactMap(timing), percent: percent,
        usualSpread: usualSpread) : pooled(percent: percent, timing: timing)
    if var widened = estimate, let sittings {
      sittings.allow(in: &widened, for: groups, timing: timing)
      estimate = widened
    }
    return estimate
  }

  func fit(timing: Timing) -> LikeForLike {
    let observations = groups.map { group in
      [group.base, group.head].enumerated().flatMap { side, rows in
        rows.compactMap { timing($0).map { LikeForLike.Observation(period: side, value: $0.logMilliseconds) } }
      }
    }
    return LikeForLike(groups: observations, periods: 2)
  }

  private func pooled(percent: Double, timing: Timing) -> Estimate? {
    let fit = fit(timing: timing)
    guard let base = fit.levels[0], let head = fit.levels[1],
      fit.counts.allSatisfy({ $0 >= PercentileRatio.fewestValues(for: percent) })
    else { return nil }
    guard percent != 50 else {
      return Estimate(base: exp(base), head: exp(head), variance: fit.variances[1], freedom: fit.freedom)
    }
    let aligned = fit.alignedDurations
    var tails = PercentileRatio.estimate(base: aligned[0], head: aligned[1], percent: percent)
    tails?.allow(for: fit.variances[1], freedom: fit.freedom)
    return tails
  }

  /// One for each value of `pairing` that both sides have, as the mean over the groups in which they do.
  func pairs(percent: Double = 50, timing: Timing) -> [PairedRatio.Pair] {
    guard let pairing else { return [] }
    var found: [Int32: [PairedRatio.Pair]] = [:]
    for group in groups {
      let bases = Dictionary(grouping: group.base) { pairing.codes[$0] }
      for (code, head) in Dictionary(grouping: group.head, by: { pairing.codes[$0] }) where pairing[head[0]] != nil {
        let pair = PairedRatio.Pair(
          base: (bases[code] ?? []).compactMap(timing), head: head.compactMap(timing), percent: percent)
        if let pair { found[code, default: []].append(pair) }
      }
    }
    return found.sorted { $0.key < $1.key }.map {
      PairedRatio.Pair(base: $1.map(\.base).mean, head: $1.map(\.head).mean)
    }
  }

  var failures: [(base: Failures, head: Failures)] {
    groups.map { (table.failures(among: $0.base), table.failures(among: $0.head)) }
  }
}

extension Contrast {
  /// Sorts two sets of launches into the groups of `likeness`. A launch may be in both.
  init(base: LaunchTable.Rows, head: LaunchTable.Rows, likeness: Likeness, in table: LaunchTable) {
    let isBase = table.membership(of: base)
    let isHead = table.membership(of: head)
    let groups = likeness.groups(of: table.keys.indices.filter { isBase[$0] || isHead[$0] }).map { group in
      let base = group.rows.filter { isBase[$0] }
      return Group(values: group.values, base: base, head: group.rows.filter { isHead[$0] }, history: base)
    }
    self.init(table: table, groups: groups)
  }

  func narrowed(to groups: [Group]) -> Contrast {
    var contrast = self
    contrast.groups = groups
    return contrast
  }
}
