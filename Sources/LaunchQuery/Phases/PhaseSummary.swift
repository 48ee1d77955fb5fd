import LaunchModel

/// One phase's times in some launches, in the pieces that a scan found them in.
struct PhaseSample: Sendable {
  var starts: [[Float]] = []
  var lengths: [[Double]] = []

  static func + (left: Self, right: Self) -> Self {
    Self(starts: left.starts + right.starts, lengths: left.lengths + right.lengths)
  }
}

/// How long one phase took in some launches.
package struct PhaseSummary: Sendable {
  package let phase: PhaseName
  package let launches: Int
  /// The median.
  package let start: Double
  package let p50: Double
  package let p90: Double

  /// In the order of the launch, with a span before the steps that begin with it, and `ready` last.
  static func all(of samples: [PhaseName: PhaseSample]) -> [PhaseSummary] {
    Array(samples).mapOnAllCores { phase, sample in
      let start = sample.starts.flatMap { $0.lazy.map(Double.init) }.median
      var lengths = Sample(sample.lengths.flatMap { $0 })
      return PhaseSummary(
        phase: phase, launches: lengths.count, start: start ?? 0, p50: lengths.percentile(50) ?? 0,
        p90: lengths.percentile(90) ?? 0)
    }.sorted { $0.order < $1.order }
  }

  private var order: (Double, String, Double, String) {
    (phase.kind == .milestone ? .infinity : start, phase.kind.rawValue, p50, phase.name)
  }
}

extension LaunchTable {
  /// Outliers are left out.
  func phaseSamples(of rows: Rows) -> [PhaseName: PhaseSample] {
    var starts = [[Float]](repeating: [], count: phases.names.count)
    var lengths = [[Double]](repeating: [], count: phases.names.count)
    for row in rows where !isOutlier(row) {
      for place in phases.range(of: row) {
        let entry = phases.entries[place]
        starts[Int(entry.name)].append(entry.start)
        lengths[Int(entry.name)].append(entry.milliseconds)
      }
    }
    return starts.indices.filter { !starts[$0].isEmpty }.reduce(into: [:]) {
      $0[phases.names[$1]] = PhaseSample(starts: [starts[$1]], lengths: [lengths[$1]])
    }
  }

  func phaseSummaries(of rows: Rows) -> [PhaseSummary] { PhaseSummary.all(of: phaseSamples(of: rows)) }
}
