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
    let slices = try Scan(of: selection, reading: dimensions, with: .phases, in: snapshot).map { table in
      table.groups(by: dimensions, of: table.rows()).map { group in
        (
          values: group.values, launches: group.rows.count, outliers: group.rows.count(where: table.isOutlier),
          samples: table.phaseSamples(of: group.rows)
        )
      }
    }
    var samples: [[String?]: [PhaseName: PhaseSample]] = [:]
    for part in slices.joined() where !part.samples.isEmpty {
      samples[part.values, default: [:]].merge(part.samples, uniquingKeysWith: +)
    }
    self.dimensions = dimensions
    groups = samples.sorted { precedes($0.key, $1.key) }.mapOnAllCores { ($0, PhaseSummary.all(of: $1)) }
    launches = slices.joined().reduce(0) { $0 + $1.launches }
    outliers = slices.joined().reduce(0) { $0 + $1.outliers }
    self.selection = selection
    noResults = launches == 0 ? try NoResults(of: snapshot, filter: selection.filter) : nil
  }
}
