import LaunchModel
import LaunchStore
import LaunchText

/// Launches in memory, in order of time and a column at a time. A question that has to look at the same launches in
/// several ways scans the database once, into this.
package struct LaunchTable: Sendable {
  /// Launches, by their places in the table.
  typealias Rows = [Int]

  let selection: Selection
  var keys: [EventKey] = []
  /// Not a number for a launch that has none.
  var durations: [Double] = []
  /// The same, or the selected phase's time.
  var times: [Double] = []
  /// For each launch, an index into `labels` and one into `kinds`.
  var labelNumbers: [Int32] = []
  var kindNumbers: [Int32] = []
  var labels: [Labels] = []
  var kinds: [Launch.Kind] = []
  /// The dimensions that were read from each launch's own text.
  var texts: [LaunchDimension: Column] = [:]
  var phases = PhaseColumn()

  func kind(of row: Int) -> Launch.Kind { kinds[Int(kindNumbers[row])] }
  func outcome(of row: Int) -> Outcome { kinds[Int(kindNumbers[row])].outcome }
  func time(of row: Int) -> Timestamp { keys[row].time }

  /// The launch's duration or the selected phase's, however long.
  func anyMilliseconds(of row: Int) -> Double? { times[row].isNaN ? nil : times[row] }

  /// The same, unless it is an outlier.
  func milliseconds(of row: Int) -> Double? {
    anyMilliseconds(of: row).flatMap { $0 <= selection.longestMilliseconds ? $0 : nil }
  }

  /// One phase's time in a launch that is no outlier. For many launches it is cheaper to go through all in their order
  /// than to look each up in the order of its group.
  func timing(of phase: PhaseName, forAbout count: Int) -> (_ row: Int) -> Double? {
    guard let name = phases.names.numbers[phase] else { return { _ in nil } }
    guard count * 16 > keys.count else { return { isOutlier($0) ? nil : phases.milliseconds(of: name, in: $0) } }
    var all = phases.times(of: name)
    for row in all.indices where isOutlier(row) { all[row] = .nan }
    return { [all] in all[$0].isNaN ? nil : all[$0] }
  }

  func isOutlier(_ row: Int) -> Bool { anyMilliseconds(of: row) ?? 0 > selection.longestMilliseconds }

  /// A dimension that is read from text must have been asked for when the table was made.
  func column(_ dimension: LaunchDimension) -> Column {
    switch dimension.source {
    case .labels(let read): return Column(labels.map(read), pickedBy: labelNumbers)
    case .kind(let read): return Column(kinds.map(read), pickedBy: kindNumbers)
    case .text: return texts[dimension] ?? Column(values: [nil], codes: keys.map { _ in 0 })
    case .duration:
      let buckets = DurationBucket.allCases
      let codes = durations.map { $0.isNaN ? nil : buckets.firstIndex(of: DurationBucket(milliseconds: $0)) }
      return Column(values: buckets.map(\.rawValue) + [nil], codes: codes.map { Int32($0 ?? buckets.count) })
    case .day:
      var zone = selection.filter.zone
      var days: [Day] = []
      let numbers = keys.map { key in
        let day = zone.day(of: key.time)
        if day != days.last { days.append(day) }
        return Int32(days.count - 1)
      }
      return Column(days.map(dimension.value(on:)), pickedBy: numbers)
    }
  }

  /// The launches that `filter` picks, of those that the selection does.
  func rows(matching filter: Filter = Filter()) -> Rows {
    var whole = selection.filter
    whole.narrow(to: filter)
    var rows = Array(keys.indices)
    for dimension in whole.conditions.keys {
      let column = column(dimension)
      let isAccepted = column.values.map { whole.accepts(dimension, $0) }
      rows.removeAll { !isAccepted[Int(column.codes[$0])] }
    }
    return rows
  }

  /// For each launch of the table, whether it is among `rows`.
  func membership(of rows: Rows) -> [Bool] {
    rows.reduce(into: keys.map { _ in false }) { $0[$1] = true }
  }

  /// In the order of their values.
  func groups(by dimensions: [LaunchDimension], of rows: Rows) -> [RowGroup] {
    RowGroup.split(rows, by: dimensions.map(column))
  }

  func tally(_ group: RowGroup) -> LaunchGroup {
    var tally = LaunchGroup(values: group.values, launches: group.rows.count)
    var timedKinds: Set<Int32> = []
    var durations: [Double] = []
    for row in group.rows {
      if outcome(of: row) == .background { tally.background += 1 }
      if outcome(of: row) == .incomplete { tally.incomplete += 1 }
      if kind(of: row).route == .unknown { tally.unknownRoutes += 1 }
      if isOutlier(row) { tally.outliers += 1 }
      guard let milliseconds = milliseconds(of: row) else { continue }
      durations.append(milliseconds)
      timedKinds.insert(kindNumbers[row])
    }
    tally.pieces = [durations]
    tally.measures = Set(timedKinds.compactMap { kinds[Int($0)].measure })
    return tally
  }

  func failures(among rows: Rows) -> Failures {
    var failures = Failures()
    for row in rows where outcome(of: row) != .background {
      failures.attempted += 1
      if outcome(of: row) == .incomplete || isOutlier(row) { failures.failed += 1 }
    }
    return failures
  }

  /// A sentence about the selected phase, if no launch has it.
  var complaintAboutPhase: String? {
    guard let phase = selection.phase, !keys.isEmpty, !phases.names.all.contains(where: { $0.name == phase }) else {
      return nil
    }
    return "No launch has the phase \(phase.quoted).\(phase.suggestion(among: phases.names.all.map(\.name).sorted())) "
      + "See launchdb phases."
  }
}

extension LaunchTable {
  /// Of launches that are at hand, with every dimension of `texts` that is read from text.
  package init(
    _ launches: [Launch], reading texts: [LaunchDimension] = [], rules: RouteRules = RouteRules(),
    selection: Selection = Selection()
  ) {
    self.selection = selection
    let launches = launches.sorted { $0.key.time < $1.key.time }
    keys = launches.map(\.key)
    durations = launches.map { $0.durationMilliseconds ?? .nan }
    labelNumbers = Self.numbers(of: launches.map(\.labels), collectedIn: &labels)
    kindNumbers = Self.numbers(of: launches.map(\.kind), collectedIn: &kinds)
    var reader = DimensionReader(zone: selection.filter.zone, rules: rules)
    for dimension in texts + Likeness.texts {
      let values = launches.map { reader.value(of: dimension, in: $0) }
      self.texts[dimension] = Column(values, pickedBy: values.indices.map(Int32.init))
    }
    var piece = PhasePiece()
    var own = LaunchPhases()
    for launch in launches {
      own.beginLaunch()
      for phase in launch.allPhases { own.add(phase) }
      piece.append(launch: own.entries)
    }
    piece.names = own.names.all
    phases = PhaseColumn([piece])
    times = selection.phase.map(phases.times(named:)) ?? durations
  }

  private static func numbers<Value: Fingerprinted>(of values: [Value], collectedIn distinct: inout [Value]) -> [Int32]
  {
    var numbers: [Int64: Int32] = [:]
    return values.map { value in
      if let known = numbers[value.fingerprint] { return known }
      numbers[value.fingerprint] = Int32(distinct.count)
      distinct.append(value)
      return Int32(distinct.count - 1)
    }
  }
}
