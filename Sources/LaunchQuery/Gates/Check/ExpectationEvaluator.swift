import LaunchModel
import LaunchText

/// Applies one expectation.
struct ExpectationEvaluator {
  private struct Cell: Hashable {
    let route: String
    let startState: String
  }

  private let expectation: Expectation
  private let number: Int
  private let longestMilliseconds: Double

  private var filter: Filter { expectation.filter }
  /// The launches that never became active, which exercise nothing unless they were asked for.
  private var incomplete: [Cell: [EventKey]] = [:]
  private var phaseNames: Set<String> = []
  private var cells: [Cell: [Check.Result: Check.Row]] = [:]
  /// By measure, since times with different ends can't stand in for one another.
  private var timed: [String?: [(milliseconds: Double, key: EventKey, cell: Cell)]] = [:]

  init(_ expectation: Expectation, number: Int, longestMilliseconds: Double) {
    self.expectation = expectation
    self.number = number
    self.longestMilliseconds = longestMilliseconds
  }

  mutating func consider(_ row: Int, of table: LaunchTable, claims: [Route], callbacks: [String]) {
    let launch = (key: table.keys[row], kind: table.kind(of: row))
    let cell = Cell(route: launch.kind.route.name, startState: launch.kind.startState.rawValue)
    if launch.kind.outcome == .incomplete, filter.conditions[.outcome] == nil {
      return incomplete[cell, default: []].append(launch.key)
    }
    // Every launch is counted as ok too. That stands only if nothing in its cell fails.
    record(.ok, nil, launch.key, in: cell)
    if let (verdict, explanation) = trackingFault(of: launch.kind.route, claims: claims) {
      record(verdict, explanation, launch.key, in: cell)
    }
    if let order = expectation.order, !Self.follows(order, callbacks) {
      let seen = callbacks.filter(order.contains)
      record(
        .wrongOrder, seen.isEmpty ? "none of them was logged" : "saw " + seen.joined(separator: ", "), launch.key,
        in: cell)
    }
    if !expectation.budgets.isEmpty, let duration = budgetedDuration(of: row, in: table) {
      timed[expectation.phase == nil ? launch.kind.measure : nil, default: []].append((duration, launch.key, cell))
    }
  }

  private mutating func budgetedDuration(of row: Int, in table: LaunchTable) -> Double? {
    guard let name = expectation.phase else { return table.anyMilliseconds(of: row) }
    if phaseNames.isEmpty { phaseNames = Set(table.phases.names.prefix(200).map(\.name)) }
    return table.phases[row].first { table.phases.names[Int($0.name)].name == name }?.milliseconds
  }

  /// A crash now and then fails nothing. Many do, and so does a route and state that only ever crashed.
  private var failingIncomplete: [Check.Row] {
    let count = incomplete.values.reduce(0) { $0 + $1.count }
    let picked = cells.values.reduce(count) { $0 + ($1[.ok]?.launches ?? 0) }
    return incomplete.compactMap { cell, keys in
      let isOnlyIncomplete =
        cells.isEmpty || (cells[cell] == nil && keys.count >= 3 && cell.route != Route.unknown.name)
      guard isOnlyIncomplete || (count >= 3 && count * 10 > picked) else { return nil }
      return Check.Row(
        expectation: number, route: cell.route, startState: cell.startState,
        verdict: isOnlyIncomplete ? .notExercised : .neverFinished,
        launches: keys.count, examples: Array(keys.prefix(3)),
        explanation: isOnlyIncomplete
          ? "every launch is incomplete: it never became active"
          : "\(count.grouped) of \(picked.grouped) launches are incomplete")
    }
  }

  var toleratedIncomplete: [EventKey] { failingIncomplete.isEmpty ? Array(incomplete.values.joined()) : [] }

  var rows: [Check.Row] {
    var judge = self
    judge.applyBudgets()
    let unfinished = failingIncomplete
    let found = judge.cells.flatMap { cell, verdicts in
      let hasFailed =
        verdicts.count > 1 || unfinished.contains { $0.route == cell.route && $0.startState == cell.startState }
      return verdicts.values.filter { $0.verdict != .ok || !hasFailed }
    }
    return (found + unexercised + unfinished).sorted {
      precedes([$0.route, $0.startState, $0.verdict.rawValue], [$1.route, $1.startState, $1.verdict.rawValue])
    }
  }

  private var unexercised: [Check.Row] {
    guard cells.isEmpty, incomplete.isEmpty else { return [] }
    func named(_ dimension: LaunchDimension) -> [String?] {
      let names = (filter.conditions[dimension] ?? []).compactMap {
        if case .equal(let name) = $0 { name } else { nil }
      }
      return names.isEmpty ? [nil] : names
    }
    let picks = expectation.picks.map { "\($0.dimension.name) \($0.values.joined(separator: " or "))" }
    let explanation = picks.isEmpty ? "there are no launches" : "no launch has " + picks.joined(separator: ", ")
    return named(.route).flatMap { route in
      named(.startState).map {
        Check.Row(
          expectation: number, route: route, startState: $0, verdict: .notExercised, explanation: explanation)
      }
    }
  }

  private func trackingFault(of route: Route, claims: [Route]) -> (Check.Result, String?)? {
    guard let tracked = expectation.tracked else { return nil }
    var names: String { "as " + claims.map(\.name).joined(separator: " and ") }
    guard tracked else { return claims.isEmpty ? nil : (.trackedUnexpectedly, names) }
    if claims.count != 1 { return claims.isEmpty ? (.neverTracked, nil) : (.trackedTwice, names) }
    return claims[0] == route ? nil : (.trackedAsAnotherRoute, names)
  }

  /// Other callbacks may come between. Unless the order itself has repeats, each counts where it first comes.
  private static func follows(_ order: [String], _ callbacks: [String]) -> Bool {
    var rest = order[...]
    for name in order.withoutRepeats == order ? callbacks.withoutRepeats : callbacks where name == rest.first {
      rest.removeFirst()
    }
    return rest.isEmpty
  }

  /// A budget is for all the expectation's launches of one measure together. The launches beyond it say where it was broken.
  private mutating func applyBudgets() {
    guard !expectation.budgets.isEmpty else { return }
    if timed.isEmpty {
      let reason = expectation.phase.map {
        "no launch has the phase \($0.quoted)." + $0.suggestion(among: phaseNames.sorted())
      }
      for (cell, verdicts) in cells {
        for key in verdicts[.ok]?.examples ?? [] {
          record(.notTimed, reason ?? "no duration", key, in: cell)
        }
        cells[cell]?[.notTimed]?.launches = verdicts[.ok]?.launches ?? 0
      }
    }
    for measure in timed.keys.sorted(by: { precedes([$0], [$1]) }) { applyBudgets(to: measure) }
  }

  private mutating func applyBudgets(to measure: String?) {
    let subject = expectation.phase ?? (self.timed.count > 1 ? measure : nil)
    let timed = timed[measure] ?? []
    var sample = Sample(timed.map(\.milliseconds))
    let broken = expectation.budgets.compactMap { budget -> (limit: Double, text: String)? in
      guard let value = sample.percentile(budget.percent), value > budget.milliseconds else { return nil }
      let name = budget.key + (subject.map { " of \($0)" } ?? "")
      return (budget.milliseconds, "\(name) is \((value * 1000).rounded() / 1000), over \(budget.milliseconds)")
    }
    guard let limit = broken.map(\.limit).min() else { return }
    // Launches that hang have another cause than launches that are slow.
    let outliers = timed.count { $0.milliseconds > longestMilliseconds }
    let explanation =
      broken.map(\.text).joined(separator: "; ") + (outliers > 0 ? ", with \(outliers.counting("outlier"))" : "")
    for slow in timed.filter({ $0.milliseconds > limit }).sorted(by: { $0.milliseconds > $1.milliseconds }) {
      record(.overBudget, explanation, slow.key, in: slow.cell)
    }
  }

  private mutating func record(_ verdict: Check.Result, _ explanation: String?, _ launch: EventKey, in cell: Cell) {
    var row =
      cells[cell]?[verdict]
      ?? Check.Row(
        expectation: number, route: cell.route, startState: cell.startState, verdict: verdict, explanation: explanation)
    row.launches += 1
    if row.examples.count < 3 { row.examples.append(launch) }
    cells[cell, default: [:]][verdict] = row
  }
}
