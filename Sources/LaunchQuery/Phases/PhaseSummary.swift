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
    let rows = rows.filter { !isOutlier($0) }.sorted()
    // Each core takes some of the names.
    let shares = rows.count < 5000 ? 1 : Cores.count
    return Array(0..<shares).mapOnAllCores { share in
      summaries(of: rows, wanting: phases.names.indices.map { $0 % shares == share })
    }.joined().sorted { $0.order < $1.order }
  }

  private func summaries(of rows: Rows, wanting isWanted: [Bool]) -> [PhaseSummary] {
    var samples = isWanted.map { _ in (starts: Sample(), lengths: Sample()) }
    samples.withUnsafeMutableBufferPointer { samples in

      for name in samples.indices where isWanted[name] {
        samples[name].starts.reserveCapacity(min(phases.counts[name], rows.count))
        samples[name].lengths.reserveCapacity(min(phases.counts[name], rows.count))
      }
      phases.forEachEntry(of: rows) { entry in
        guard isWanted[Int(entry.name)] else { return }
        samples[Int(entry.name)].starts.append(Double(entry.start))
        samples[Int(entry.name)].lengths.append(entry.milliseconds)
      }
    }
    return samples.indices.compactMap { name in
      guard let start = samples[name].starts.percentile(50), let p50 = samples[name].lengths.percentile(50),
        let p90 = samples[name].lengths.percentile(90)
      else { return nil }
      return PhaseSummary(
        phase: phases.names[name], number: Int32(name), launches: samples[name].lengths.count, start: start, p50: p50,
        p90: p90)
    }
  }
}

extension PhaseSummary {
  fileprivate var order: (Double, String, Double, String) {
    (phase.kind == .milestone ? .infinity : start, phase.kind.rawValue, p50, phase.name)
  }
}
