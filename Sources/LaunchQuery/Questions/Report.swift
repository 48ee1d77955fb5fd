import LaunchModel
import LaunchStore

/// Launches by some dimensions, with their counts and percentiles.
package struct Report: Sendable {
  package struct Row: Sendable {
    package let values: [String?]
    package let launches: Int
    package let background: Int
    package let incomplete: Int
    package let unknownRoutes: Int
    package let timed: Int
    package let outliers: Int
    package let p50: Double?
    package let p90: Double?
    package let p99: Double?
    package let measures: Set<String>

    package var measure: String? { measures.count > 1 ? "mixed" : measures.first }

    init(_ group: LaunchGroup) {
      var sample = Sample(group.durations)
      (values, launches, background, incomplete) = (group.values, group.launches, group.background, group.incomplete)
      (unknownRoutes, timed, outliers, measures) = (group.unknownRoutes, sample.count, group.outliers, group.measures)
      (p50, p90, p99) = (sample.percentile(50), sample.percentile(90), sample.percentile(99))
    }
  }

  package static let defaultDimensions: [LaunchDimension] = [.route, .osVersion, .startState]

  package let dimensions: [LaunchDimension]
  package let selection: Selection
  /// Those that are shown, in their order.
  package private(set) var rows: [Row]
  package let allRows: [Row]
  package let launches: Int
  package let emptiness: Emptiness?
  package private(set) var complaintAboutPhase: String?

  package init(by dimensions: [LaunchDimension], of selection: Selection, in snapshot: Snapshot) throws {
    self.dimensions = dimensions
    self.selection = selection
    if selection.phase == nil {
      rows = try snapshot.groups(by: dimensions, of: selection).mapOnAllCores(Row.init)
    } else {
      let table = try LaunchTable(of: selection, reading: dimensions, withPhases: true, in: snapshot)
      rows = table.groups(by: dimensions, of: table.rows()).mapOnAllCores { Row(table.tally($0)) }
      complaintAboutPhase = table.complaintAboutPhase
    }
    allRows = rows
    launches = rows.reduce(0) { $0 + $1.launches }
    emptiness = rows.isEmpty ? try Emptiness(of: snapshot, filter: selection.filter) : nil
  }

  /// Of just these launches.
  package init(by dimensions: [LaunchDimension], of launches: [Launch], rules: RouteRules) {
    let table = LaunchTable(launches, reading: dimensions, rules: rules)
    self.init(table.groups(by: dimensions, of: table.rows()), by: dimensions, in: table)
  }

  init(_ groups: [RowGroup], by dimensions: [LaunchDimension], in table: LaunchTable) {
    self.dimensions = dimensions
    selection = table.selection
    rows = groups.map { Row(table.tally($0)) }
    allRows = rows
    launches = rows.reduce(0) { $0 + $1.launches }
    emptiness = nil
  }

  package mutating func show(rows indices: some Sequence<Int>) {
    rows = indices.map { allRows[$0] }
  }

  package func total(_ count: (Row) -> Int) -> Int { allRows.reduce(0) { $0 + count($1) } }
}
