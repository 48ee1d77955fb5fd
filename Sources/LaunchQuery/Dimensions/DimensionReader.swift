import LaunchFormats
import LaunchModel

/// Reads dimensions, some of which depend on where days begin and on the database's path templates.
package struct DimensionReader: Sendable {
  package var zone: Zone
  package let rules: RouteRules

  package init(zone: Zone, rules: RouteRules) {
    self.zone = zone
    self.rules = rules
  }

  package mutating func value(of dimension: LaunchDimension, in launch: Launch) -> String? {
    switch dimension.source {
    case .labels(let read): return read(launch.labels)
    case .kind(let read): return read(launch.kind)
    case .day: return dimension.value(on: zone.day(of: launch.key.time))
    case .duration: return launch.durationMilliseconds.map { DurationBucket(milliseconds: $0).rawValue }
    case .text(let column, let find, let decode):
      let text = column == .url ? launch.url : column == .detail ? launch.detail : launch.properties
      return text?.withBytes { find($0, rules).map(decode) }
    }
  }

  package mutating func values(of dimensions: [LaunchDimension], in launch: Launch) -> [String?] {
    dimensions.map { value(of: $0, in: launch) }
  }

  /// For an event or a histogram, which has labels and a day but no other dimension of a launch.
  package mutating func value(of dimension: LaunchDimension, labels: Labels, time: Timestamp) -> String? {
    if case .day = dimension.source { dimension.value(on: zone.day(of: time)) } else { dimension.value(in: labels) }
  }
}
