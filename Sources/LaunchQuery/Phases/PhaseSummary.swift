import LaunchModel

/// How long one phase took in some launches.
package struct PhaseSummary: Sendable {
  package let phase: PhaseName
  /// The phase's number in its table.
  let number: Int32
  package let launches: Int
  /// The median.
  package let start: Double
  package let p50: Double
  package let p90: Double
}

extension LaunchTable {
  /// In the order of the launch, with a span before the steps that begin with it, and `ready` last.
  func phaseSummaries(of rows: Rows) -> [PhaseSummary] {
    var places = [Int?](repeating: nil, count: phases.names.count)
    var samples: [(number: Int32, starts: [Double], lengths: [Double])] = []
    for row in rows where !isOutlier(row) {
      for entry in phases[row] {
        let place = places[Int(entry.name)] ?? samples.count
        if place == samples.count {
          places[Int(entry.name)] = place
          samples.append((entry.name, [], []))
          // The phases that come first are mostly those of every launch.
          samples[place].starts.reserveCapacity(place < 16 ? rows.count : 0)
          samples[place].lengths.reserveCapacity(place < 16 ? rows.count : 0)
        }
        samples[place].starts.append(Double(entry.start))
        samples[place].lengths.append(entry.milliseconds)
      }
    }
    let names = phases.names
    return samples.mapOnAllCores { number, starts, lengths in
      var sample = Sample(lengths)
      return PhaseSummary(
        phase: names[Int(number)], number: number, launches: lengths.count, start: starts.median ?? 0,
        p50: sample.percentile(50) ?? 0, p90: sample.percentile(90) ?? 0)
    }.sorted { $0.order < $1.order }
  }
}

extension PhaseSummary {
  fileprivate var order: (Double, String, Double, String) {
    (phase.kind == .milestone ? .infinity : start, phase.kind.rawValue, p50, phase.name)
  }
}
