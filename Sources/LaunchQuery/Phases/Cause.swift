import LaunchModel

/// A phase that grew clearly while its launches got slower.
package struct Cause: Sendable {
  package let phase: String
  package let base: Double
  package let head: Double

  /// The largest growth first. `launch` is the percentile's duration on each side.
  static func find(base: PhaseSamples, head: PhaseSamples, percent: Double = 50, launch: (base: Double, head: Double))
    -> [Cause]
  {
    // What begins after the launch has ended didn't hold it up.
    let phases = head.summaries.filter { $0.start < launch.head }
    let confidence = 1 - 0.05 / Double(max(phases.count, 1))
    let hadSteps = base.durations.keys.contains { $0.kind == .step }
    let grown = phases.compactMap { summary -> (summary: PhaseSamples.Summary, cause: Cause)? in
      let cause: Cause
      if let before = base.durations[summary.phase] {
        let ratio = PercentileRatio(
          base: before, head: head.durations[summary.phase] ?? [], percent: percent, confidence: confidence)
        guard let ratio, ratio.interval.lowerBound > 0 else { return nil }
        cause = Cause(phase: summary.phase.name, base: ratio.base, head: ratio.head)
      } else {
        // A new step is new work, unless the base named no steps at all.
        guard summary.phase.kind == .step, hadSteps, summary.launches * 2 > head.launches else { return nil }
        cause = Cause(phase: summary.phase.name, base: 0, head: summary.p50)
      }
      return cause.head - cause.base >= 0.1 * (launch.head - launch.base) ? (summary, cause) : nil
    }
    return grown.filter { span, _ in
      span.phase.kind == .step
        || !grown.contains { step, _ in
          step.phase.kind == .step && (span.start...span.start + span.p50).contains(step.start + step.p50 / 2)
        }
    }.map(\.cause).sorted { $0.head - $0.base > $1.head - $1.base }
  }
}
