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
    package var conversion: Conversions.Count?

    package var measure: String? { measures.count > 1 ? "mixed" : measures.first }

    init(_ group: LaunchGroup) {
      var sample = Sample(group.durations)
      values = group.values
      launches = group.launches
      background = group.background
      incomplete = group.incomplete
      unknownRoutes = group.unknownRoutes
      timed = sample.count
      outliers = group.outliers
      measures = group.measures
      p50 = sample.percentile(50)
      p90 = sample.percentile(90)
      p99 = sample.percentile(99)
    }
  }

  package static let defaultDimensions: [LaunchDimension] = [.route, .osVersion, .startState]

  package let dimensions: [LaunchDimension]
  package let selection: Selection
  /// The rows that are shown, after sorting and any limit.
  package private(set) var rows: [Row]
  package let allRows: [Row]
  package let launches: Int
  package internal(set) var noResults: NoResults?
  package private(set) var complaintAboutPhase: String?
  package private(set) var conversions: Conversions?

  package init(
    by dimensions: [LaunchDimension], of selection: Selection, goal: Conversions.Goal? = nil, in snapshot: Snapshot
  ) throws {
    let conversions = try goal.map {
      try Conversions(of: $0, since: selection.filter.timeRange.lowerBound, in: snapshot)
    }
    let scan = try Scan(of: selection, reading: dimensions, with: goal == nil ? [] : .keys, in: snapshot)
    self.init(
      try scan.groups(by: dimensions, conversions: conversions), by: dimensions, of: selection, conversions: conversions
    )
    complaintAboutPhase = scan.complaintAboutPhase
    if rows.isEmpty { noResults = try NoResults(of: snapshot, filter: selection.filter) }
  }

  /// A report on launches that are already in memory.
  package init(by dimensions: [LaunchDimension], of launches: [Launch], rules: RouteRules) {
    let table = LaunchTable(launches, reading: dimensions, rules: rules)
    self.init(table.groups(by: dimensions, of: table.rows()), by: dimensions, in: table)
  }

  init(_ groups: [RowGroup], by dimensions: [LaunchDimension], in table: LaunchTable, conversions: Conversions? = nil) {
    self.init(
      groups.map { table.tally($0, conversions: conversions) }, by: dimensions, of: table.selection,
      conversions: conversions)
  }

  private init(
    _ groups: [LaunchGroup], by dimensions: [LaunchDimension], of selection: Selection, conversions: Conversions?
  ) {
    let rows = groups.mapOnAllCores { group in
      var row = Row(group)
      let seen = group.launches - group.background - group.incomplete
      row.conversion = conversions.map { _ in Conversions.Count(converted: group.converted, seen: seen) }
      return row
    }
    self.conversions = conversions
    self.dimensions = dimensions
    self.selection = selection
    self.rows = rows
    allRows = rows
    launches = rows.reduce(0) { $0 + $1.launches }
  }

  package mutating func show(rows indices: some Sequence<Int>) {
    rows = indices.map { allRows[$0] }
  }

  package func total(_ count: (Row) -> Int) -> Int { allRows.reduce(0) { $0 + count($1) } }
}
