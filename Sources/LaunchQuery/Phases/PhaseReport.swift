import LaunchModel
import LaunchStore

/// Where launches' time goes, by some dimensions.
package struct PhaseReport: Sendable {
  package static let defaultDimensions: [LaunchDimension] = [.startState, .measure]

  package let dimensions: [LaunchDimension]
  package let groups: [(values: [String?], phases: [PhaseSummary])]
  package let launches: Int
  /// Those of the launches that were left out for their length.
  package let outliers: Int
  package let selection: Selection
  package let noResults: NoResults?

  package init(by dimensions: [LaunchDimension], of selection: Selection, in snapshot: Snapshot) throws {
    let found = try Scan(of: selection, reading: dimensions, with: .phases, in: snapshot).groups(
      by: dimensions, withPhases: true)
    self.dimensions = dimensions
    groups = found.filter { !$0.phases.isEmpty }.mapOnAllCores { ($0.values, PhaseSummary.all(of: $0.phases)) }
    launches = found.reduce(0) { $0 + $1.launches }
    outliers = found.reduce(0) { $0 + $1.outliers }
    self.selection = selection
    noResults = found.isEmpty ? try NoResults(of: snapshot, filter: selection.filter) : nil
  }
}
