import LaunchModel

/// What `drive` measured, by scenario.
package struct ScenarioReport: Sendable {
  package let report: Report
  /// For each of its rows: the median time until `ready`, and the range of the launches' times.
  package let extras: [(ready: Double?, range: ClosedRange<Double>?)]

  /// `order` is that of the rows.
  package init(of launches: [Launch], by dimensions: [LaunchDimension], order: [ScenarioName], rules: RouteRules) {
    let table = LaunchTable(launches, reading: dimensions + [.scenario], rules: rules)
    self.init(of: table.rows(), by: dimensions, order: order, in: table)
  }

  init(of rows: LaunchTable.Rows, by dimensions: [LaunchDimension], order: [ScenarioName], in table: LaunchTable) {
    let scenarios = table.column(.scenario)
    let states = table.column(.startState)
    func place(of group: RowGroup) -> Int {
      order.firstIndex { $0.name == scenarios[group.rows[0]] && $0.startState.rawValue == states[group.rows[0]] }
        ?? order.count + (states[group.rows[0]] == StartState.notLoaded.rawValue ? 0 : 2)
        + (scenarios[group.rows[0]] == "direct" ? 0 : 1)
    }
    let groups = table.groups(by: dimensions + [.scenario], of: rows).sorted { place(of: $0) < place(of: $1) }
    report = Report(groups, by: dimensions + [.scenario], in: table)
    extras = groups.map { group in
      let times = group.rows.compactMap(table.milliseconds)
      let ready = table.phaseSummaries(of: group.rows).first { $0.phase.kind == .milestone }
      return (ready?.p50, times.min().map { $0...(times.max() ?? $0) })
    }
  }
}
