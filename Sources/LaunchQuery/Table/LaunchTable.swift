import LaunchModel
import LaunchText

/// Launches in memory, in order of time and a column at a time. A column that its `Scan` didn't ask for is empty.
package struct LaunchTable: Sendable {
  /// Launches, by their places in the table.
  typealias Rows = [Int]

  private(set) var selection: Selection
  let shared: SharedRows
  var labelIDs: [Int32] = []
  var kindIDs: [Int32] = []
  /// Not a number for a launch that has none.
  var durations: [Double] = []
  var keys: [EventKey] = []
  /// The dimensions that were read from each launch's own text.
  var texts: [LaunchDimension: Column] = [:]
  /// Only those of the launches that are sampled.
  var phases = PhaseColumn()
  private(set) var isSampled: [Bool] = []
  /// The time until `ready`, and that of the selected phase.
  private var readyTimes: [Double] = []
  private var phaseTimes: [Double] = []

  init(of selection: Selection, sharing shared: SharedRows) {
    self.selection = selection
    self.shared = shared
  }

  var count: Int { durations.count }
  func kind(of row: Int) -> Launch.Kind { shared.kinds[Int(kindIDs[row])] }
  func isBackground(_ row: Int) -> Bool { shared.facts[Int(kindIDs[row])].isBackground }
  func time(of row: Int) -> Timestamp { keys[row].time }

  /// The launch's duration or the selected phase's, however long.
  @inline(__always)
  func anyMilliseconds(of row: Int) -> Double? {
    let time = phaseTimes.isEmpty ? durations[row] : phaseTimes[row]
    return time.isNaN ? nil : time
  }

  /// The same, unless it is an outlier.
  @inline(__always) func milliseconds(of row: Int) -> Double? { anyMilliseconds(of: row).flatMap(unlessOutlier) }

  /// The same, on the scale that the regression works on.
  func logMilliseconds(of row: Int) -> Double? { milliseconds(of: row)?.logMilliseconds }
  func isOutlier(_ row: Int) -> Bool { anyMilliseconds(of: row) ?? 0 > selection.longestMilliseconds }
  func hasFailed(_ row: Int) -> Bool { shared.facts[Int(kindIDs[row])].isIncomplete || isOutlier(row) }
  private func unlessOutlier(_ time: Double) -> Double? { time <= selection.longestMilliseconds ? time : nil }

  /// The same launches, timed until `ready`. Nil if none has that, or if a phase is selected already.
  var untilReady: LaunchTable? {
    guard selection.phase == nil, readyTimes.contains(where: { !$0.isNaN }) else { return nil }
    var table = self
    table.selection.phase = Phase.ready
    table.phaseTimes = readyTimes
    return table
  }

  /// One phase's time in a sampled launch that is no outlier.
  func timing(of phase: PhaseName) -> @Sendable (_ row: Int) -> Double? {
    guard let name = phases.numbers[phase] else { return { _ in nil } }
    return { isOutlier($0) ? nil : phases.milliseconds(of: name, in: $0) }
  }

  func column(_ dimension: LaunchDimension) -> Column {
    switch dimension.source {
    case .labels(let read): return shared.column(dimension) { shared.labels.map(read) }.indexed(by: labelIDs)
    case .kind(let read): return shared.column(dimension) { shared.kinds.map(read) }.indexed(by: kindIDs)
    case .text: return texts[dimension] ?? .empty
    case .duration:
      let buckets = DurationBucket.allCases
      let codes = durations.map { $0.isNaN ? nil : buckets.firstIndex(of: DurationBucket(milliseconds: $0)) }
      return Column(buckets.map(\.rawValue) + [nil], indexedBy: codes.map { Int32($0 ?? buckets.count) })
    case .day:
      var zone = selection.filter.zone
      var days: [Day] = []
      let numbers = keys.map { key in
        let day = zone.day(of: key.time)
        if day != days.last { days.append(day) }
        return Int32(days.count - 1)
      }
      return Column(days.map(dimension.value(on:)), indexedBy: numbers)
    }
  }

  /// The launches that `filter` picks, of those that the selection does.
  func rows(matching filter: Filter = Filter()) -> Rows {
    let whole = selection.filter.narrowed(to: filter)
    var rows = Array(0..<count)
    if whole.releases != nil {
      let isAccepted = shared.labels.map(whole.accepts)
      rows.removeAll { !isAccepted[Int(labelIDs[$0])] }
    }
    for dimension in whole.conditions.keys {
      let isAccepted = column(dimension).matcher { whole.accepts(dimension, $0) }
      rows.removeAll { !isAccepted($0) }
    }
    return rows
  }

  /// For each launch of the table, whether it is among `rows`.
  func membership(of rows: Rows) -> [Bool] {
    rows.reduce(into: Array(repeating: false, count: count)) { $0[$1] = true }
  }

  /// In the order of their values.
  func groups(by dimensions: [LaunchDimension], of rows: Rows) -> [RowGroup] {
    RowGroup.split(rows, by: dimensions.map(column))
  }

  func failures(among rows: some Sequence<Int>) -> Failures {
    var failures = Failures()
    for row in rows where !isBackground(row) {
      failures.attempted += 1
      if hasFailed(row) { failures.failed += 1 }
    }
    return failures
  }

  /// A sentence about the selected phase, if no launch has it.
  var complaintAboutPhase: String? {
    guard let phase = selection.phase, !phases.names.contains(where: { $0.name == phase }) else { return nil }
    return
      "No launch has the phase \(phase.quoted).\(phase.suggestion(among: phases.names.map(\.name).sorted())) See launchdb phases."
  }
}

extension LaunchTable {
  /// A table of launches that are already in memory, with a column for each of `dimensions`.
  package init(
    _ launches: [Launch], reading dimensions: [LaunchDimension] = [], rules: RouteRules = RouteRules(),
    selection: Selection = Selection()
  ) {
    let launches = launches.sorted { $0.key.time < $1.key.time }
    let labels = Self.distinct(launches.map(\.labels))
    let kinds = Self.distinct(launches.map(\.kind))
    self.init(of: selection, sharing: SharedRows(labels: labels.values, kinds: kinds.values))
    labelIDs = labels.indices
    kindIDs = kinds.indices
    keys = launches.map(\.key)
    durations = launches.map { $0.durationMilliseconds ?? .nan }
    var reader = DimensionReader(zone: selection.filter.zone, rules: rules)
    for dimension in dimensions + Population.dimensions {
      texts[dimension] = Column(launches.map { reader.value(of: dimension, in: $0) })
    }
    for launch in launches {
      let entries = launch.allPhases.map {
        PhaseEntry(
          name: phases.number(of: PhaseName(kind: $0.kind, name: $0.name)), start: $0.startMilliseconds,
          milliseconds: $0.milliseconds)
      }
      append(phases: entries, isSampled: true)
    }
  }

  /// Appends the phases of the launch that was added last.
  mutating func append(phases entries: [PhaseEntry], isSampled: Bool) {
    self.isSampled.append(isSampled)
    phases.append(launch: isSampled ? entries : [])
    readyTimes.append(entries.last { [ready = phases.ready] in $0.name == ready }?.milliseconds ?? .nan)
    guard let phase = selection.phase else { return }
    phaseTimes.append(entries.first { phases.names[Int($0.name)].name == phase }?.milliseconds ?? .nan)
  }

  /// For the columns that every table has. Room that is never written to takes no memory, whereas an array that grows is copied.
  mutating func reserveCapacity(_ count: Int) {
    labelIDs.reserveCapacity(count)
    kindIDs.reserveCapacity(count)
    durations.reserveCapacity(count)
  }

  /// Appends a later slice of the same scan, except for its `texts`.
  mutating func append(_ other: LaunchTable) {
    labelIDs += other.labelIDs
    kindIDs += other.kindIDs
    durations += other.durations
    keys += other.keys
    phases.append(other.phases)
    isSampled += other.isSampled
    readyTimes += other.readyTimes
    phaseTimes += other.phaseTimes
  }

  private static func distinct<Value: Fingerprinted>(_ all: [Value]) -> (values: [Value], indices: [Int32]) {
    var known: [Int64: Int32] = [:]
    var values: [Value] = []
    let indices = all.map { value in
      if let index = known[value.fingerprint] { return index }
      known[value.fingerprint] = Int32(values.count)
      values.append(value)
      return Int32(values.count - 1)
    }
    return (values, indices)
  }
}
