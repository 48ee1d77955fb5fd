import LaunchModel
import LaunchStore

extension LaunchTable {
  /// Reads the launches that the selection may pick, or with `sides` those that it and one of them may. Of the
  /// dimensions that are read from text, it gets those of the filters and of `dimensions`.
  init(
    of selection: Selection, sides: [Filter] = [Filter()], reading dimensions: [LaunchDimension], withPhases: Bool,
    in snapshot: Snapshot
  ) throws {
    self.selection = selection
    let plan = try TablePlan(
      selection: selection, sides: sides, dimensions: dimensions, withPhases: withPhases || selection.phase != nil,
      snapshot: snapshot)
    labels = plan.labels
    kinds = plan.kinds
    guard let times = try snapshot.launchTimes(in: plan.timeRange) else { return }
    let loans = try snapshot.oneForEachCore().map(SnapshotLoan.init)
    reserveCapacity(snapshot.totals.launches)
    var pieces: [PhasePiece] = []
    var textColumns = plan.finders.map { _ in Column(values: [], codes: []) }
    // It is read a stretch at a time, so that little is held both as a part and in the table.
    for stretch in ScanWork.stretches(of: times, count: snapshot.totals.launches / 150_000 + 1) {
      for part in try plan.read(stretch, through: loans) {
        keys += part.keys
        durations += part.durations
        labelNumbers += part.labelNumbers
        kindNumbers += part.kindNumbers
        if let piece = part.phases { pieces.append(piece) }
        for index in textColumns.indices { textColumns[index].append(part.texts[index]) }
      }
    }
    phases = PhaseColumn(consume pieces)
    self.times = selection.phase.map(phases.times(named:)) ?? durations
    for (finder, column) in zip(plan.finders, textColumns) {
      texts[finder.dimension] = Column(column.values, pickedBy: column.codes)
    }
  }

  private mutating func reserveCapacity(_ count: Int) {
    keys.reserveCapacity(count)
    durations.reserveCapacity(count)
    labelNumbers.reserveCapacity(count)
    kindNumbers.reserveCapacity(count)
  }
}

extension Column {
  /// Its values may repeat after this.
  fileprivate mutating func append(_ other: Column) {
    let offset = Int32(values.count)
    codes += other.codes.lazy.map { $0 + offset }
    values += other.values
  }
}

/// A snapshot that is handed to one thread, and taken back when that is done.
private struct SnapshotLoan: @unchecked Sendable {
  let snapshot: Snapshot
}

/// What a scan needs to know, worked out once so that a launch costs only array lookups.
private struct TablePlan: Sendable {
  /// The launches of one slice of time.
  struct Part {
    var keys: [EventKey] = []
    var durations: [Double] = []
    var labelNumbers: [Int32] = []
    var kindNumbers: [Int32] = []
    var texts: [Column]
    var phases: PhasePiece?
  }

  let timeRange: Range<Int64>
  private(set) var labels: [Labels] = []
  private(set) var kinds: [Launch.Kind] = []
  /// By a stored row's id: its place in `labels` or `kinds`, or nil if no side can have it.
  private var labelNumbers: [Int32?] = []
  private var kindNumbers: [Int32?] = []
  private let texts: ScanTexts
  private let rules: RouteRules
  /// Nil unless phases are wanted.
  private var phaseReader: PhaseReader?

  var finders: [ScanTexts.Finder] { texts.finders }

  init(selection: Selection, sides: [Filter], dimensions: [LaunchDimension], withPhases: Bool, snapshot: Snapshot)
    throws
  {
    let filters = sides.map { side in
      var filter = selection.filter
      filter.narrow(to: side)
      return filter
    }
    let ranges = filters.map(\.timeRange)
    timeRange = (ranges.map(\.lowerBound).min() ?? 0)..<(ranges.map(\.upperBound).max() ?? 0)
    rules = snapshot.totals.rules
    texts = ScanTexts(for: Set(dimensions + filters.flatMap(\.conditions.keys)), withPhases: withPhases)
    labelNumbers = Self.numbers(of: try snapshot.labelSets(), keptIn: &labels) { labels in
      filters.contains { $0.accepts(labels) }
    }
    kindNumbers = Self.numbers(of: try snapshot.launchKinds(), keptIn: &kinds) { kind in
      filters.contains { $0.accepts(kind) }
    }
    if withPhases { phaseReader = try PhaseReader(ofLaunchesIn: timeRange, kinds: kinds, in: snapshot) }
  }

  private static func numbers<Value>(
    of rows: [(id: Int64, value: Value)], keptIn kept: inout [Value], where isWanted: (Value) -> Bool
  ) -> [Int32?] {
    var numbers = [Int32?](repeating: nil, count: Int(rows.map(\.id).max() ?? 0) + 1)
    for (id, value) in rows where id >= 0 && isWanted(value) {
      numbers[Int(id)] = Int32(kept.count)
      kept.append(value)
    }
    return numbers
  }

  /// In order of time.
  func read(_ times: ClosedRange<Timestamp>, through loans: [SnapshotLoan]) throws -> [Part] {
    let work = ScanWork(times: times, within: timeRange, packs: [], threads: loans.count)
    return try loans.mapOnAllCores { loan in
      Result { try AnyIterator(work.next).map { try read($0.times, in: loan.snapshot) } }
    }.flatMap { try $0.get() }.filter { !$0.keys.isEmpty }.sorted { $0.keys[0].time < $1.keys[0].time }
  }

  private func read(_ times: Range<Int64>, in snapshot: Snapshot) throws -> Part {
    var part = Part(texts: finders.map { _ in Column(values: [nil], codes: []) })
    var textCodes = finders.map { _ in Memo<Int32>(limit: .max) }
    var reader = phaseReader
    part.phases = reader.map { _ in PhasePiece() }
    let details: ScannedLaunch.Details = reader == nil ? .key : [.key, .phases]
    try snapshot.scanLaunches(in: times, reading: details, texts: texts.columns) { launch in
      guard labelNumbers.indices.contains(launch.labelsID), kindNumbers.indices.contains(launch.kindID),
        let labels = labelNumbers[launch.labelsID], let kind = kindNumbers[launch.kindID]
      else { return }
      part.keys.append(launch.key)
      part.durations.append(launch.durationMilliseconds ?? .nan)
      part.labelNumbers.append(labels)
      part.kindNumbers.append(kind)
      for index in finders.indices {
        read(finders[index], of: launch, into: &part.texts[index], codes: &textCodes[index])
      }
      reader?.read(launch, kind: Int(kind))
      part.phases?.append(launch: reader?.phases.entries ?? [])
    }
    part.phases?.names = reader?.phases.names.all ?? []
    return part
  }

  private func read(
    _ finder: borrowing ScanTexts.Finder, of launch: ScannedLaunch, into column: inout Column, codes: inout Memo<Int32>
  ) {
    guard let whole = launch.text(finder.column), let found = finder.find(whole, rules) else {
      return column.codes.append(0)
    }
    var key = Fingerprint()
    key.add(found)
    if codes[key.value] == nil {
      codes.insert(Int32(column.values.count), for: key.value)
      column.values.append(finder.decode(found))
    }
    column.codes.append(codes[key.value] ?? 0)
  }
}
