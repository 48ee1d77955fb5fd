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

  package init(by columns: [Column], filter: Filter, in snapshot: Snapshot) throws {
    var counts: [[String?]: Int] = [:]
    var (zone, unattached) = (filter.zone, 0)
    try snapshot.forEachTrack { attributes, labels, time, launch in
      // An event with no launch still has labels and a day of its own.
      func value(of dimension: LaunchDimension) -> String? {
        if let launch { return dimension.value(in: launch, zone: &zone) }
        return dimension == .day ? zone.day(of: time).description : dimension.value(in: labels)
      }
      guard filter.accepts(time: time, where: value) else { return }
      let values = columns.map {
        if case .dimension(let dimension) = $0 { value(of: dimension) } else { attributes.name }
      }
      counts[values, default: 0] += 1
      if launch == nil { unattached += 1 }
    }
    self.columns = columns
    self.unattached = unattached
    rows = counts.sorted { precedes($0.key, $1.key) }.map { ($0.key, $0.value) }
  }
}
