import LaunchFormats
import LaunchModel
import LaunchStore
import LaunchText

/// MetricKit's histograms, added up by their kind and some dimensions.
package struct HistogramReport: Sendable {
  package static let defaultDimensions: [LaunchDimension] = [.appVersion]

  package struct Row: Sendable {
    package let kind: MetricKitPayload.Kind
    package let values: [String?]
    package let launches: Int
    package let outliers: Int
    /// The 50th, 90th and 99th, of the launches that are no outliers.
    package let percentiles: [Double?]
  }

  package let dimensions: [LaunchDimension]
  package let rows: [Row]
  package let hasPayloads: Bool

  /// A histogram has labels, a day and a starting state, and nothing else of a launch's.
  package static func knows(_ dimension: LaunchDimension) -> Bool {
    switch dimension.source {
    case .labels, .day: true
    case .kind, .text, .duration: dimension == .startState
    }
  }

  package init(by dimensions: [LaunchDimension], of selection: Selection, in snapshot: Snapshot) throws {
    if let other = (dimensions + selection.filter.conditions.keys).first(where: { !Self.knows($0) }) {
      let known = LaunchDimension.named.filter(Self.knows).map(\.name).joined(separator: ", ")
      throw Failure(.usage, "MetricKit's histograms have no \(other.name). They have \(known).")
    }
    var groups: [[String?]: [ClosedRange<Int>: Int]] = [:]
    // A period's date is the phone's own, so no zone applies.
    var reader = DimensionReader(zone: .utc, rules: RouteRules())
    var zone = selection.filter.zone
    try snapshot.forEachPayload { payload in
      let time = zone.instant(showing: payload.start.microseconds)
      for (kind, buckets) in Dictionary(grouping: payload.buckets, by: \.kind) {
        func value(of dimension: LaunchDimension) -> String? {
          if dimension == .startState { return kind.startState.rawValue }
          return reader.value(of: dimension, labels: payload.labels, time: payload.start)
        }
        guard selection.filter.accepts(time: time, where: value) else { continue }
        let key = [kind.rawValue] + dimensions.map(value)
        for bucket in buckets { groups[key, default: [:]][bucket.milliseconds, default: 0] += bucket.count }
      }
    }
    self.dimensions = dimensions
    hasPayloads = snapshot.totals.payloads > 0
    rows = groups.sorted { precedes($0.key, $1.key) }.compactMap { key, buckets in
      let usual = buckets.filter { Double($0.key.lowerBound) <= selection.longestMilliseconds }
      let launches = buckets.values.reduce(0, +)
      return MetricKitPayload.Kind(rawValue: key[0] ?? "").map {
        Row(
          kind: $0, values: Array(key.dropFirst()), launches: launches, outliers: launches - usual.values.reduce(0, +),
          percentiles: [50, 90, 99].map { Self.percentile($0, of: usual) })
      }
    }
  }

  /// A bucket's launches are taken to be spread evenly over it.
  private static func percentile(_ percent: Double, of buckets: [ClosedRange<Int>: Int]) -> Double? {
    var rank = Double(buckets.values.reduce(0, +)) * percent / 100
    let ordered = buckets.sorted { ($0.key.lowerBound, $0.key.upperBound) < ($1.key.lowerBound, $1.key.upperBound) }
    for (range, count) in ordered where count > 0 {
      if rank <= Double(count) {
        return Double(range.lowerBound) + Double(range.upperBound - range.lowerBound) * rank / Double(count)
      }
      rank -= Double(count)
    }
    return nil
  }
}
