import LaunchFormats
import LaunchModel
import LaunchStore

/// One thread's share of a scan. It is handed to that thread, and taken back when the thread is done.
final class LaunchScan: @unchecked Sendable {
  /// The launches that are alike in all that the scan looks at.
  private struct Cell {
    var untimed = 0
    var outliers = 0
    var durations: [Double] = []

    @inline(__always)
    mutating func count(_ duration: Double?, longest: Double) {
      guard let duration else { return untimed &+= 1 }
      if duration > longest { outliers &+= 1 } else { durations.append(duration) }
    }
  }

  private struct Description {
    let labels: Int
    let kind: Int
    let values: [String?]
    let isAccepted: Bool
  }

  private let plan: ScanPlan
  private let snapshot: Snapshot
  private let longest: Double
  /// Only what each launch needs of the plan's, since going through those whole is slower.
  private let finders: [(column: Int, find: @Sendable (Bytes, RouteRules) -> Bytes?)]

  @exclusivity(unchecked) private var cells: [Cell] = []
  @exclusivity(unchecked) private var descriptions: [Description] = []
  /// By a fingerprint of what the launches have in common.
  @exclusivity(unchecked) private var numbers = Memo<Int>(limit: .max)
  @exclusivity(unchecked) private var zone: Zone
  @exclusivity(unchecked) private var phaseReader: PhaseReader?
  /// One for each cell, if phases are wanted.
  @exclusivity(unchecked) private var phases: [PhaseSamples] = []

  init(plan: ScanPlan, snapshot: Snapshot) {
    self.plan = plan
    self.snapshot = snapshot
    longest = plan.selection.longestMilliseconds
    zone = plan.selection.filter.zone
    phaseReader = plan.phaseReader
    finders = plan.texts.finders.map { ($0.column, $0.find) }
  }

  /// Scans slices until none is left.
  func groups(in work: ScanWork) throws -> [LaunchGroup] {
    var pack = Pack()
    while let slice = work.next() {
      let ends = [slice.times.lowerBound, slice.times.upperBound - 1].map { zone.day(of: Timestamp(microseconds: $0)) }
      if let first = slice.pack, !plan.needsDay || ends[0] == ends[1], try snapshot.read(packAt: first, into: &pack) {
        count(pack, on: plan.needsDay ? ends[0] : nil)
      } else {
        try scan(slice.times)
      }
    }
    return cells.indices.filter { descriptions[$0].isAccepted }.map { number in
      let description = descriptions[number]
      let cell = cells[number]
      let kind = plan.kinds[description.kind]
      let launches = cell.untimed + cell.outliers + cell.durations.count
      return LaunchGroup(
        values: description.values, launches: launches, background: kind.outcome == .background ? launches : 0,
        incomplete: kind.outcome == .incomplete ? launches : 0, unknownRoutes: kind.route == .unknown ? launches : 0,
        outliers: cell.outliers, pieces: [cell.durations],
        measures: cell.durations.isEmpty ? [] : Set([kind.measure].compactMap { $0 }),
        phases: phaseReader.map { phases[number].byName($0.phases.names) } ?? [:])
    }
  }

  private func count(_ pack: Pack, on day: Day?) {
    let numbers = pack.pairs.map { cell(labelsID: Int($0.labels), kindID: Int($0.kind), day: day, launch: nil) }
    cells.withUnsafeMutableBufferPointer { [longest] cells in
      for (pair, duration) in zip(pack.pairOfLaunch, pack.durations) {
        if let number = numbers[Int(pair)] { cells[number].count(duration < 0 ? nil : duration, longest: longest) }
      }
    }
  }

  private func scan(_ times: Range<Int64>) throws {
    let needsDay = plan.needsDay
    let details = (phaseReader?.details ?? []).union(needsDay ? .time : [])
    try snapshot.scanLaunches(in: times, reading: details, texts: plan.texts.columns) { launch in
      let day = needsDay ? zone.day(of: launch.time) : nil
      guard let number = cell(labelsID: launch.labelsID, kindID: launch.kindID, day: day, launch: launch) else {
        return
      }
      let duration = launch.durationMilliseconds
      cells[number].count(duration, longest: longest)
      if details.contains(.phases), duration ?? 0 <= longest, descriptions[number].isAccepted {
        phaseReader?.read(launch, kind: descriptions[number].kind, into: &phases[number])
      }
    }
  }

  /// Returns nil if the labels or the kind are filtered out.
  @inline(__always)
  private func cell(labelsID: Int, kindID: Int, day: Day?, launch: ScannedLaunch?) -> Int? {
    guard plan.labelClasses.indices.contains(labelsID), plan.kindClasses.indices.contains(kindID) else { return nil }
    let labels = plan.labelClasses[labelsID]
    let kind = plan.kindClasses[kindID]
    guard labels >= 0, kind >= 0 else { return nil }
    var key = Fingerprint()
    key.add(Int64(labels) << 32 | Int64(kind))
    if let day { key.add(Int64(day.number)) }
    if plan.needsDurationBucket { key.add(launch?.durationBucket) }
    if let launch, !finders.isEmpty {
      for (column, find) in finders {
        if let found = launch.text(column).flatMap({ find($0, plan.rules) }) {
          key.add(found)
        } else {
          key.add(Int64(0))
        }
      }
    }
    return numbers[key.value] ?? addCell(key: key.value, labels: labels, kind: kind, day: day, launch: launch)
  }

  @inline(never)
  private func addCell(key: Int64, labels: Int, kind: Int, day: Day?, launch: ScannedLaunch?) -> Int {
    func text(in column: TextColumn) -> Bytes? {
      plan.texts.columns.firstIndex(of: column).flatMap { launch?.text($0) }
    }
    func value(of dimension: LaunchDimension) -> String? {
      switch dimension.source {
      case .labels(let read): read(plan.labels[labels])
      case .kind(let read): read(plan.kinds[kind])
      case .day: day.flatMap(dimension.value(on:))
      case .duration: launch?.durationBucket
      case .text(let column, let find, let decode): text(in: column).flatMap { find($0, plan.rules) }.map(decode)
      }
    }
    // A class stands for rows that all passed the filter, and its member is one of them.
    let isAccepted = plan.selection.filter.conditions.keys.allSatisfy {
      plan.selection.filter.accepts($0, value(of: $0))
    }
    descriptions.append(
      Description(
        labels: labels, kind: kind, values: isAccepted ? plan.dimensions.map(value) : [], isAccepted: isAccepted))
    cells.append(Cell())
    if plan.phaseReader != nil { phases.append(PhaseSamples()) }
    numbers.insert(cells.count - 1, for: key)
    return cells.count - 1
  }
}

extension ScannedLaunch {
  fileprivate var durationBucket: String? { durationMilliseconds.map { DurationBucket(milliseconds: $0).rawValue } }
}
