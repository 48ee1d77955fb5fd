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
    samples.mapOnCores(holding: samples.map(\.value.count).max() ?? 0) { $1.summary(of: $0) }.sorted {
      $0.order < $1.order
    }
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

  /// Of only these phases.
  func phaseSummaries(_ wanted: Set<PhaseName>, of rows: Rows) -> [PhaseSummary] {
    guard !wanted.isEmpty else { return [] }
    let isWanted = phases.names.all.map(wanted.contains)
    return phaseSummaries(of: rows.filter { phases[$0].contains { isWanted[Int($0.name)] } }).filter {
      wanted.contains($0.phase)
    }
  }

  /// Those that would have a summary.
  func phaseNames(in rows: Rows) -> Set<PhaseName> {
    var isPresent = phases.names.all.map { _ in false }
    for row in rows where !isOutlier(row) {
      for entry in phases[row] { isPresent[Int(entry.name)] = true }
    }
    return Set(zip(phases.names.all, isPresent).filter(\.1).map(\.0))
  }
}
