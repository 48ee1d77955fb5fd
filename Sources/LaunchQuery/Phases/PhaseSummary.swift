import LaunchModel

/// How long one phase took in some launches.
package struct PhaseSummary: Sendable {
  package let phase: PhaseName
  package let launches: Int
  /// The median.
  package let start: Double
  package let p50: Double
  package let p90: Double

  /// In the order of the launch, with a span before the steps that begin with it, and `ready` last.
  static func all(of samples: [(key: PhaseName, value: PhaseSample)]) -> [PhaseSummary] {
    samples.mapOnAllCores { $1.summary(of: $0) }.sorted { $0.order < $1.order }
  }

  private var order: (Double, String, Double, String) {
    (phase.kind == .milestone ? .infinity : start, phase.kind.rawValue, p50, phase.name)
  }
}

extension LaunchTable {
  func phaseSummaries(of rows: Rows) -> [PhaseSummary] {
    var samples = PhaseSamples()
    for row in rows where !isOutlier(row) { samples.add(launch: phases[row]) }
    return PhaseSummary.all(of: Array(samples.byName(phases.names)))
  }
}
