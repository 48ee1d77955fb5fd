import LaunchModel
import LaunchStore

/// Where launches' time goes, by some dimensions.
package struct PhaseReport: Sendable {
  package static let defaultDimensions: [LaunchDimension] = [.startState, .measure]

  package let dimensions: [LaunchDimension]
  package let groups: [(values: [String?], launches: Int, phases: [PhaseSamples.Summary])]
  package let zone: Zone
  package let emptiness: Emptiness?

  package init(by dimensions: [LaunchDimension], of selection: Selection, in snapshot: Snapshot) throws {
    let samples = try snapshot.phases(of: selection) { $1.values(of: dimensions, in: $0) }
    self.dimensions = dimensions
    groups = samples.sorted { precedes($0.key, $1.key) }.map { ($0.key, $0.value.launches, $0.value.summaries) }
      .filter { !$0.2.isEmpty }
    zone = selection.filter.zone
    emptiness = samples.isEmpty ? try Emptiness(of: snapshot, filter: selection.filter) : nil
  }
}
