import Foundation

/// Estimates one group's change from its own launches, with what the regression of its pool has learnt.
struct GroupEstimator {
  private var contrast: Contrast
  private let installs: Column?
  /// What its day and its context added to the logarithm of each launch's time.
  private var nuisance: [Int: Double] = [:]
  /// What the pool leaves unsure beyond the noise of its launches, such as whether a change is the date's.
  private var shared: Coefficient?

  init(in whole: Contrast, pooledBy model: SideModel?, groups: Int, hasInstalls: Bool) {
    contrast = whole
    installs = hasInstalls ? whole.controls?.population.column(.install) : nil
    guard let model else { return }
    if groups > 20 { contrast.usualSpread = model.fit.spread }
    guard whole.sittings == nil else { return }
    nuisance = Dictionary(zip(model.rows, model.design.nuisance(in: model.fit))) { first, _ in first }
    shared = model.rest
    shared?.variance -= model.fit.noise * (1 / Double(model.baseCount) + 1 / Double(model.rows.count - model.baseCount))
  }

  func estimate(of group: Contrast.Group, percent: Double) -> Estimate? {
    let table = contrast.table
    // Where the regression sampled, the group has the same sample.
    func timing(_ row: Int) -> Double? {
      guard shared != nil else { return table.milliseconds(of: row) }
      return nuisance[row].flatMap { added in table.milliseconds(of: row).map { $0 / exp(added) } }
    }
    var group = group
    if let installs {
      // A heavy user's launches aren't so many opinions, so each install is heard once: by its middle launch.
      for side in [\Contrast.Group.base, \.head] {
        group[keyPath: side] = Dictionary(grouping: group[keyPath: side].filter { timing($0) != nil }) {
          installs.codes[$0]
        }.values.map { rows in
          rows.sorted { timing($0) ?? 0 < timing($1) ?? 0 }[rows.count / 2]
        }
      }
    }
    var estimate = contrast.narrowed(to: [group]).directEstimate(percent: percent, timing: timing)
    if let shared { estimate?.logRatio.allow(for: shared.variance, freedom: shared.freedom) }
    return estimate
  }
}
