import LaunchModel
import LaunchStore

/// The filter and the grouping, worked out once for each shared row so that a launch costs only array lookups.
struct ScanPlan: Sendable {
  let dimensions: [LaunchDimension]
  let selection: Selection
  /// By a row's id: the number of its class, or -1 if it is filtered out.
  private(set) var labelClasses: [Int] = []
  private(set) var kindClasses: [Int] = []
  /// One member of each class. Kinds are also kept apart by all that a group counts.
  private(set) var labels: [Labels] = []
  private(set) var kinds: [Launch.Kind] = []

  init(dimensions: [LaunchDimension], selection: Selection, snapshot: Snapshot) throws {
    self.dimensions = dimensions
    self.selection = selection
    let filtered = selection.filter.conditions.keys
    (labelClasses, labels) = Self.classify(try snapshot.labelSets()) { labels in
      guard filtered.allSatisfy({ $0.label == nil || selection.filter.accepts($0, $0.value(in: labels)) }) else {
        return nil
      }
      return dimensions.map { $0.value(in: labels) }
    }
    (kindClasses, kinds) = Self.classify(try snapshot.launchKinds()) { kind in
      guard filtered.allSatisfy({ !$0.isOfKind || selection.filter.accepts($0, $0.value(in: kind)) }) else {
        return nil
      }
      return (dimensions + [.outcome, .measure]).map { $0.value(in: kind) } + [kind.route == .unknown ? "" : nil]
    }
  }

  func needs(_ dimension: LaunchDimension) -> Bool {
    dimensions.contains(dimension) || selection.filter.conditions[dimension] != nil
  }

  private static func classify<Value>(_ rows: [(id: Int64, value: Value)], by key: (Value) -> [String?]?) -> (
    [Int], [Value]
  ) {
    var classes = [Int](repeating: -1, count: Int(rows.map(\.id).max() ?? 0) + 1)
    var (numbers, members): ([[String?]: Int], [Value]) = ([:], [])
    for (id, value) in rows where id >= 0 {
      guard let key = key(value) else { continue }
      if numbers[key] == nil {
        numbers[key] = members.count
        members.append(value)
      }
      classes[Int(id)] = numbers[key] ?? -1
    }
    return (classes, members)
  }
}

/// One thread's share of a scan. It is handed to that thread, and taken back when the thread is done.
final class LaunchScan: @unchecked Sendable {
  private struct Key: Hashable {
    let labels: Int
    let kind: Int
    var day: Day?
    var detail: String?
  }

  private struct Cell {
    var launches = 0
    var outliers = 0
    var durations: [Double] = []
  }

  /// Changed through a pointer during the scan, where Swift's exclusivity checks would cost as much as the work.
  private struct State {
    var cells: [Cell] = []
    var keys: [Key] = []
    var numbers: [Key: Int] = [:]
    /// The cell that each pair of classes had last, in a slot picked by a cheap hash. Most launches find theirs here.
    var recent = [(pair: Int, cell: Int)](repeating: (-1, 0), count: 1 << 13)
    var day: Day?
    var zone: Zone
  }

  private let plan: ScanPlan
  private let snapshot: Snapshot

  init(plan: ScanPlan, snapshot: Snapshot) {
    self.plan = plan
    self.snapshot = snapshot
  }

  /// Scans slices until none is left.
  func groups(in work: ScanWork) throws -> [LaunchGroup] {
    let (byDay, byDetail) = (plan.needs(.day), plan.needs(.detail))
    let (labelClasses, kindClasses, longest) = (plan.labelClasses, plan.kindClasses, plan.selection.longestMilliseconds)
    let kindCount = plan.kinds.count
    var state = State(zone: plan.selection.filter.zone)
    try withUnsafeMutablePointer(to: &state) { state in
      while let slice = work.next() {
        try snapshot.scanLaunches(in: slice, withTime: byDay, withDetail: byDetail) { launch in
          let (labelsID, kindID) = (launch.labelsID, launch.kindID)
          guard labelClasses.indices.contains(labelsID), kindClasses.indices.contains(kindID) else { return }
          let (labels, kind) = (labelClasses[labelsID], kindClasses[kindID])
          guard labels >= 0, kind >= 0 else { return }
          if byDay { Self.move(&state.pointee, to: launch.time) }
          let pair = labels &* kindCount &+ kind
          let slot = pair & (1 << 13 - 1)
          if byDetail || state.pointee.recent[slot].pair != pair {
            let key = Key(labels: labels, kind: kind, day: state.pointee.day, detail: byDetail ? launch.detail : nil)
            state.pointee.recent[slot] = (pair, Self.cell(for: key, in: &state.pointee))
          }
          let cell = state.pointee.recent[slot].cell
          state.pointee.cells[cell].launches &+= 1
          guard let duration = launch.durationMilliseconds else { return }
          if duration > longest {
            state.pointee.cells[cell].outliers &+= 1
          } else {
            state.pointee.cells[cell].durations.append(duration)
          }
        }
      }
    }
    return groups(in: state)
  }

  private func groups(in state: State) -> [LaunchGroup] {
    zip(state.keys, state.cells).compactMap { key, cell in
      let filter = plan.selection.filter
      guard filter.accepts(.day, key.day?.description), filter.accepts(.detail, key.detail) else { return nil }
      let kind = plan.kinds[key.kind]
      let values = plan.dimensions.map { dimension in
        switch dimension {
        case .day: key.day?.description
        case .detail: key.detail
        default: dimension.isOfKind ? dimension.value(in: kind) : dimension.value(in: plan.labels[key.labels])
        }
      }
      return LaunchGroup(
        values: values, launches: cell.launches, background: kind.outcome == .background ? cell.launches : 0,
        incomplete: kind.outcome == .incomplete ? cell.launches : 0,
        unknownRoutes: kind.route == .unknown ? cell.launches : 0, outliers: cell.outliers, pieces: [cell.durations],
        measures: cell.durations.isEmpty ? [] : Set([kind.measure].compactMap { $0 }))
    }
  }

  private static func move(_ state: inout State, to time: Timestamp) {
    let day = state.zone.day(of: time)
    guard day != state.day else { return }
    state.day = day
    for slot in state.recent.indices { state.recent[slot].pair = -1 }
  }

  private static func cell(for key: Key, in state: inout State) -> Int {
    if let number = state.numbers[key] { return number }
    state.numbers[key] = state.cells.count
    state.keys.append(key)
    state.cells.append(Cell())
    return state.cells.count - 1
  }
}
