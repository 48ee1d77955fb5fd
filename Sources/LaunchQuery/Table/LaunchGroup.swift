import LaunchModel
import LaunchStore

/// The counts and times of the launches that share a value for each of some dimensions.
package struct LaunchGroup: Sendable {
  package var values: [String?]
  package var launches = 0
  package var background = 0
  package var incomplete = 0
  package var unknownRoutes = 0
  package var outliers = 0
  package var converted = 0
  /// The durations that aren't outliers, in the pieces that a scan found them in. Joining groups copies none.
  var pieces: [[Double]] = []
  /// The measures of those durations.
  package var measures: Set<String> = []
  /// Of the launches that aren't outliers, if they were asked for.
  var phases: [PhaseName: PhaseSample] = [:]

  package var durations: [Double] { pieces.flatMap { $0 } }
  var timed: Int { pieces.reduce(0) { $0 + $1.count } }

  mutating func add(_ other: LaunchGroup) {
    launches += other.launches
    background += other.background
    incomplete += other.incomplete
    unknownRoutes += other.unknownRoutes
    outliers += other.outliers
    converted += other.converted
    pieces += other.pieces
    measures.formUnion(other.measures)
    for (name, sample) in other.phases { phases[name, default: PhaseSample()].add(sample) }
  }
}

extension LaunchTable {
  func tally(_ group: RowGroup, conversions: Conversions? = nil) -> LaunchGroup {
    var tally = LaunchGroup(values: group.values, launches: group.rows.count)
    var durations: [Double] = []
    durations.reserveCapacity(group.rows.count)
    let measures = column(.measure)
    var isMeasured = measures.values.map { _ in false }
    for row in group.rows {
      let facts = shared.facts[Int(kindIDs[row])]
      tally.background &+= facts.outcome == .background ? 1 : 0
      tally.incomplete &+= facts.outcome == .incomplete ? 1 : 0
      tally.unknownRoutes &+= facts.hasUnknownRoute ? 1 : 0
      if let milliseconds = milliseconds(of: row) {
        durations.append(milliseconds)
        isMeasured[measures.code(of: row)] = true
      } else if isOutlier(row) {
        tally.outliers += 1
      }
    }
    tally.measures = Set(zip(measures.values, isMeasured).compactMap { $1 ? $0 : nil })
    tally.pieces = [durations]
    if let conversions { tally.converted = group.rows.count { conversions.credits(keys[$0]) } }
    return tally
  }
}

extension Scan {
  /// In the order of their values.
  func groups(by dimensions: [LaunchDimension], withPhases: Bool = false, conversions: Conversions? = nil) throws
    -> [LaunchGroup]
  {
    let slices = try map { table in
      table.groups(by: dimensions, of: table.rows()).map { group in
        var tally = table.tally(group, conversions: conversions)
        if withPhases { tally.phases = table.phaseSamples(of: group.rows) }
        return tally
      }
    }
    var groups: [[String?]: LaunchGroup] = [:]
    for group in slices.joined() { groups[group.values, default: LaunchGroup(values: group.values)].add(group) }
    return groups.values.sorted { precedes($0.values, $1.values) }
  }
}

extension Snapshot {
  /// Counts the selected launches by `dimensions`, in the order of their values.
  package func groups(by dimensions: [LaunchDimension], of selection: Selection) throws -> [LaunchGroup] {
    try Scan(of: selection, reading: dimensions, in: self).groups(by: dimensions)
  }

  func reader(for filter: Filter) -> DimensionReader { DimensionReader(zone: filter.zone, rules: totals.rules) }
}
