import LaunchFormats
import LaunchModel
import LaunchStore

/// Where launches' time goes, by some dimensions.
package struct PhaseReport: Sendable {
  package static let defaultDimensions: [LaunchDimension] = [.startState, .measure]

  package let dimensions: [LaunchDimension]
  package let groups: [(values: [String?], launches: Int, phases: [PhaseSummary])]
  package let zone: Zone
  package let emptiness: Emptiness?

  package init(by dimensions: [LaunchDimension], of selection: Selection, in snapshot: Snapshot) throws {
    let table = try LaunchTable(of: selection, reading: dimensions, withPhases: true, in: snapshot)
    let rows = table.rows().filter { !table.isOutlier($0) }
    self.dimensions = dimensions
    groups = table.groups(by: dimensions, of: rows).map {
      ($0.values, $0.rows.count, table.phaseSummaries(of: $0.rows))
    }
    .filter { !$0.2.isEmpty }
    zone = selection.filter.zone
    emptiness = rows.isEmpty ? try Emptiness(of: snapshot, filter: selection.filter) : nil
  }
}
