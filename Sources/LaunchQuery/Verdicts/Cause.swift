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

extension Contrast {
  /// Every phase of either side, in the order of the head's launches.
  func phaseChanges(percent: Double = 50) -> [PhaseChange] {
    let base = groups.flatMap(\.base)
    let head = groups.flatMap(\.head)
    let before = table.phaseSummaries(of: base)
    let earlier = Set(before.map(\.phase))
    let after = table.phaseSummaries(of: head)
    let changes = after.mapOnAllCores { summary -> Change? in
      guard earlier.contains(summary.phase) else { return nil }
      return estimate(percent: percent, timing: table.timing(of: summary.phase))
        .map { Change($0, alpha: 0.05 / Double(after.count), threshold: 0) }
    }

    let medians = Dictionary(uniqueKeysWithValues: before.map { ($0.phase, $0.p50) })
    let hadSteps = earlier.contains { $0.kind == .step }
    let kept = zip(after, changes).map { summary, change in
      // A new step is new work, unless the base named no steps at all.
      let isNewWork =
        !earlier.contains(summary.phase) && summary.phase.kind == .step && hadSteps
        && summary.launches * 2 > head.count { table.isSampled[$0] }
      return PhaseChange(
        phase: summary.phase, base: change?.base ?? medians[summary.phase], head: change?.head ?? summary.p50,
        hasGrown: isNewWork || change?.verdict == .slower, place: summary.start...summary.start + summary.p50)
    }
    let later = Set(after.map(\.phase))
    return kept
      + before.filter { !later.contains($0.phase) }.map {
        PhaseChange(phase: $0.phase, base: $0.p50, head: nil, hasGrown: false, place: nil)
      }
  }

  /// The phases that explain why launches went from `base` to `head` milliseconds.
  func causes(from base: Double, to head: Double, percent: Double = 50) -> [PhaseChange] {
    explainingPhases(percent: percent).causes(from: base, to: head)
  }

  /// None where what is timed is itself a part of the launch.
  func explainingPhases(percent: Double) -> [PhaseChange] {
    table.selection.phase ?? Phase.ready == Phase.ready ? phaseChanges(percent: percent) : []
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
