import LaunchModel
import LaunchStore

/// Track events, counted by their name and their launch's dimensions.
package struct Tracking: Sendable {
  package enum Column: Hashable, Sendable {
    case name
    case dimension(LaunchDimension)
  }

  package let columns: [Column]
  package let rows: [(values: [String?], events: Int)]
  /// How many of the events belong to no launch.
  package let unattached: Int
  package let suggestion: String

  package init(by columns: [Column], filter: Filter, in snapshot: Snapshot) throws {
    var counts: [[String?]: Int] = [:]
    var reader = snapshot.reader(for: filter)
    var unattached = 0
    try snapshot.forEachTrack(in: filter.timeRange) { track in
      let attributes = track.attributes
      let launch = track.launch
      func value(of dimension: LaunchDimension) -> String? {
        if let launch { return reader.value(of: dimension, in: launch) }
        return reader.value(of: dimension, labels: track.labels, time: track.time)
      }
      guard filter.accepts(time: track.time, where: value) else { return }
      let values = columns.map {
        if case .dimension(let dimension) = $0 { value(of: dimension) } else { attributes.name }
      }
      counts[values, default: 0] += 1
      if launch == nil { unattached += 1 }
    }
    self.columns = columns
    self.unattached = unattached
    suggestion = counts.isEmpty ? try snapshot.suggestion(for: filter) : ""
    rows = counts.sorted { precedes($0.key, $1.key) }.map { ($0.key, $0.value) }
  }
}
