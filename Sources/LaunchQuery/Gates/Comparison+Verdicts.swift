import LaunchModel

extension Comparison {
  /// The share of false alarms that the tests for `broken` may take. The intervals' upper tails take another 2.5%.
  private static let brokenAlpha = 0.015

  init(base: [LaunchGroup], head: [LaunchGroup], dimensions: [LaunchDimension], settings: Settings) {
    typealias Failures = (failed: Int, of: Int)
    var samples: [[String?]: [[Double]]] = [:]
    var families: [[String?]: [Failures]] = [:]
    for (side, groups) in [base, head].enumerated() {
      for group in groups {
        if group.timed > 0 { samples[group.values, default: [[], []]][side] = group.durations }
        let family = Likeness.family(of: group.values, in: dimensions)
        let attempted = group.launches - group.background
        families[family, default: [(0, 0), (0, 0)]][side].of += attempted
        families[family, default: [(0, 0), (0, 0)]][side].failed += min(group.incomplete + group.outliers, attempted)
      }
    }
    let tested = families.filter { $0.value.allSatisfy { $0.of > 0 } }
    let broken = tested.filter {
      $0.value[1].failed > 0
        && Distributions.fisher(base: $0.value[0], head: $0.value[1]) < Self.brokenAlpha / Double(tested.count)
    }
    // A family is reported broken once: in its largest group, or with no timed launch at all in one of its own.
    var brokenGroups: Set<[String?]> = []
    for family in broken.keys {
      let members = samples.filter { Likeness.family(of: $0.key, in: dimensions) == family }.sorted {
        precedes($0.key, $1.key)
      }
      let values = members.max { $0.value[0].count < $1.value[0].count }?.key ?? family
      samples[values] = samples[values] ?? [[], []]
      brokenGroups.insert(values)
    }

    let intervals = settings.percents.reduce(0) { count, percent in
      count + samples.values.count { $0.allSatisfy { $0.count >= PercentileRatio.fewestValues(for: percent) } }
    }
    let confidence = 1 - 0.05 / Double(max(intervals, 1))
    var (rows, tails): ([Row], [(values: [String?], ratio: PercentileRatio)]) = ([], [])
    for (values, pair) in samples.sorted(by: { precedes($0.key, $1.key) }) {
      func ratio(_ percent: Double) -> PercentileRatio? {
        PercentileRatio(base: pair[0], head: pair[1], percent: percent, confidence: confidence)
      }
      let failures = families[Likeness.family(of: values, in: dimensions)] ?? [(0, 0), (0, 0)]
      let group = settings.percents.map { percent in
        let sides = zip(pair, failures).map { durations, failures in
          var sample = Sample(durations)
          return Side(
            timed: sample.count, median: sample.percentile(50), value: sample.percentile(percent),
            failed: failures.failed,
            attempted: failures.of)
        }
        let ratio = ratio(percent)
        let isMissing = pair[1].isEmpty && pair[0].count >= PercentileRatio.fewestValues(for: 50)
        let verdict =
          ratio.map { Self.verdict(on: $0, threshold: settings.threshold) } ?? (isMissing ? .missing : .skipped)
        return Row(
          values: values, percent: percent, base: sides[0], head: sides[1], ratio: ratio,
          verdict: brokenGroups.contains(values) ? .broken : verdict)
      }
      rows += group
      if !settings.percents.contains(where: { $0 >= 90 }),
        !group.contains(where: { [.slower, .broken].contains($0.verdict) }),
        let tail = ratio(90), Self.verdict(on: tail, threshold: settings.threshold) == .slower
      {
        tails.append((values, tail))
      }
    }
    self.init(
      dimensions: dimensions, settings: settings, rows: rows, confidence: confidence,
      outliers: (base.reduce(0) { $0 + $1.outliers }, head.reduce(0) { $0 + $1.outliers }), risenTails: tails)
  }

  private static func verdict(on ratio: PercentileRatio, threshold: Double) -> Verdict {
    if ratio.interval.contains(0) { return .noChange }
    // Dividing 105 by 100 gives a hair over 5%.
    return abs(ratio.change) <= threshold + 1e-12 ? .withinLimit : ratio.change > 0 ? .slower : .faster
  }
}
