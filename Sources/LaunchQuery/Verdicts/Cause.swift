import LaunchModel

/// One phase's time on each side.
package struct PhaseChange: Sendable {
  package let phase: PhaseName
  /// Nil for a side that doesn't have the phase.
  package let base: Double?
  package let head: Double?
  /// Whether it grew clearly, or is new.
  let hasGrown: Bool
  /// Where it lies in the head's launches.
  let place: ClosedRange<Double>?

  var growth: Double { (head ?? 0) - (base ?? 0) }
}

extension LaunchTable {
  /// A phase's time on each side, and whether it clearly grew.
  typealias PhaseMeasurement = (base: Double, head: Double, hasGrown: Bool)

  /// Every phase of either side, in the order of the head's launches. `measure` is asked about those that both have.
  /// There are none where what is timed is itself a part of the launch.
  func phaseChanges(
    base: Rows, head: Rows, measure: @Sendable (_ before: PhaseSummary, _ alpha: Double) -> PhaseMeasurement?
  ) -> [PhaseChange] {
    guard selection.phase ?? Phase.ready == Phase.ready else { return [] }
    let before = phaseSummaries(of: base)
    let after = phaseSummaries(of: head)
    let earlier = Dictionary(uniqueKeysWithValues: before.map { ($0.phase, $0) })
    let measurements = after.mapOnAllCores { earlier[$0.phase].flatMap { measure($0, 0.05 / Double(after.count)) } }
    let hadSteps = before.contains { $0.phase.kind == .step }
    let timed = head.count { isSampled[$0] && milliseconds(of: $0) != nil }
    let kept = zip(after, measurements).map { summary, measured in
      // A new step is new work, unless the base named no steps at all.
      let isNewWork =
        earlier[summary.phase] == nil && summary.phase.kind == .step && hadSteps && summary.launches * 2 > timed
      return PhaseChange(
        phase: summary.phase, base: measured?.base ?? earlier[summary.phase]?.p50, head: measured?.head ?? summary.p50,
        hasGrown: isNewWork || measured?.hasGrown == true, place: summary.start...summary.start + summary.p50)
    }
    let later = Set(after.map(\.phase))
    return kept
      + before.filter { !later.contains($0.phase) }.map {
        PhaseChange(phase: $0.phase, base: $0.p50, head: nil, hasGrown: false, place: nil)
      }
  }

  /// The phases in which the stalled launches spent their extra time.
  func causes(ofStalls stalled: Rows, against others: Rows) -> [PhaseChange] {
    guard let usual = others.compactMap(milliseconds).median, let long = stalled.compactMap(milliseconds).median else {
      return []
    }
    let changes = phaseChanges(base: others, head: stalled) { before, _ in
      stalled.compactMap(timing(of: before.phase)).median.map { (before.p50, $0, $0 - before.p50 > (long - usual) / 3) }
    }
    return changes.causes(from: usual, to: long)
  }
}

extension SideModel {
  /// Each phase's milliseconds are the outcome of the same regression, so a server that slowed both sides is no cause.
  func phaseChanges(of cohort: Cohort = .everyone) -> [PhaseChange] {
    let table = controls.table
    let (base, head) = observations(of: cohort)
    return table.phaseChanges(base: base.map { rows[$0] }, head: head.map { rows[$0] }) { before, alpha in
      let times = rows.map(table.timing(of: before.phase))
      // A launch without the phase says nothing about it, and a rare hang mustn't drown what the others say.
      let usual = [times[..<baseCount], times[baseCount...]].map { $0.compactMap { $0 }.median ?? 0 }
      let limit = [base, head].compactMap { $0.compactMap { times[$0] }.percentile(98) }.max() ?? 0
      let outcomes = times.indices.map { min(times[$0] ?? usual[$0 < baseCount ? 0 : 1], limit) }
      let fit = RegressionFit(outcomes, to: design.regression, isRobust: false)
      return factors(of: cohort).flatMap(fit.sum).map {
        (before.p50, max(before.p50 + $0.value, 0), $0.value > 0 && $0.isClear(at: alpha / 2))
      }
    }
  }
}

extension [PhaseChange] {
  /// Those that grew clearly, and by at least a tenth of the launch's growth. The largest comes first, and a step stands
  /// in for the span that holds it.
  func causes(from base: Double, to head: Double) -> [PhaseChange] {
    // What begins after the launch has ended didn't hold it up.
    let grown = filter {
      $0.hasGrown && $0.phase.kind != .milestone && $0.growth >= 0.1 * (head - base)
        && $0.place?.lowerBound ?? head < head
    }
    let stepMiddles = grown.filter { $0.phase.kind == .step }.compactMap(\.place).map {
      ($0.lowerBound + $0.upperBound) / 2
    }
    return grown.filter { change in
      change.phase.kind == .step || !stepMiddles.contains { change.place?.contains($0) == true }
    }.sorted { $0.growth > $1.growth }
  }
}
