import LaunchModel
import LaunchStore

/// The filter and the grouping, worked out once for each shared row so that a launch costs only array lookups.
struct ScanPlan: Sendable {
  let dimensions: [LaunchDimension]
  let selection: Selection
  let rules: RouteRules
  /// For the dimensions that are grouped by or filtered on.
  let texts: ScanTexts
  let needsDay: Bool
  let needsDurationBucket: Bool
  /// By a row's id: the number of its class, or -1 if it is filtered out.
  let labelClasses: [Int]
  let kindClasses: [Int]
  /// One member of each class. Kinds are also kept apart by all that a group counts.
  let labels: [Labels]
  let kinds: [Launch.Kind]
  /// Nil unless phases are wanted.
  let phaseReader: PhaseReader?

  var mayReadPacks: Bool { texts.finders.isEmpty && !needsDurationBucket && phaseReader == nil }

  init(dimensions: [LaunchDimension], selection: Selection, withPhases: Bool, snapshot: Snapshot) throws {
    self.dimensions = dimensions
    self.selection = selection
    rules = snapshot.totals.rules
    let filter = selection.filter
    let needed = Set(dimensions).union(filter.conditions.keys)
    texts = ScanTexts(for: needed, withPhases: withPhases)
    needsDay = needed.contains { if case .day = $0.source { true } else { false } }
    needsDurationBucket = needed.contains(.durationBucket)
    (labelClasses, labels) = Self.classify(try snapshot.labelSets()) { labels in
      guard filter.accepts(labels) else { return nil }
      return dimensions.map { $0.value(in: labels) }
    }
    (kindClasses, kinds) = Self.classify(try snapshot.launchKinds()) { kind in
      guard filter.accepts(kind) else { return nil }
      return (dimensions + [.outcome, .measure]).map { $0.value(in: kind) } + [kind.route == .unknown ? "" : nil]
    }
    phaseReader = withPhases ? try PhaseReader(ofLaunchesIn: filter.timeRange, kinds: kinds, in: snapshot) : nil
  }

  private static func classify<Value>(_ rows: [(id: Int64, value: Value)], by key: (Value) -> [String?]?) -> (
    [Int], [Value]
  ) {
    var classes = [Int](repeating: -1, count: Int(rows.map(\.id).max() ?? 0) + 1)
    var numbers: [[String?]: Int] = [:]
    var members: [Value] = []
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
