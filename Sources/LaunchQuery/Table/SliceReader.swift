import LaunchModel
import LaunchStore

/// Reads the launches of a slice into a table. What they share is worked out once, so that each costs array lookups.
struct SliceReader: Sendable {
  let emptyTable: LaunchTable
  private let rules: RouteRules
  private let details: ScannedLaunch.Details
  private let dimensions: [LaunchDimension]
  /// By a stored row's id: whether any filter may pick a launch that has it.
  private let wantsLabels: [Bool]
  private let wantsKind: [Bool]
  /// The numbers of the names in each stored list of phases, and of the one span that each kind's measure names.
  private var phaseLists = Cache<[Int32]>(limit: .max)
  private var spans: [Int32?] = []
  private let keepsPhases: Bool
  private let sampling: Sampling?

  init(selection: Selection, filters: [Filter], dimensions: [LaunchDimension], extras: Scan.Extras, snapshot: Snapshot)
    throws
  {
    let shared = try SharedRows(in: snapshot)
    var table = LaunchTable(of: selection, sharing: shared)
    rules = snapshot.totals.rules
    wantsLabels = shared.labels.map { labels in filters.contains { $0.accepts(labels) } }
    wantsKind = shared.kinds.map { kind in filters.contains { $0.accepts(kind) } }
    keepsPhases = !extras.isDisjoint(with: [.phases, .sampledPhases])
    sampling =
      extras.contains(.sampledPhases)
      ? try Sampling(of: selection, sides: filters, labels: shared.labels, in: snapshot) : nil

    var details: ScannedLaunch.Details = extras.contains(.keys) || sampling != nil ? .key : []
    self.dimensions = Array(Set(dimensions + filters.flatMap(\.conditions.keys) + (sampling == nil ? [] : [.install])))
    if self.dimensions.contains(where: { if case .day = $0.source { true } else { false } }) { details.insert(.key) }
    if keepsPhases || selection.phase != nil {
      details.insert(.phases)
      for (id, list) in try snapshot.phaseLists() {
        phaseLists.insert(list.names.map { table.phases.number(of: PhaseName(kind: $0.kind, name: $0.name)) }, for: id)
      }
      spans = shared.kinds.map { kind in
        Phase(spanning: kind.measure, milliseconds: 0).map {
          table.phases.number(of: PhaseName(kind: .span, name: $0.name))
        }
      }
    }
    self.details = details
    emptyTable = table
  }

  var mayReadPacks: Bool { details.isEmpty && TextColumns(of: dimensions, rules: rules).texts.isEmpty }

  func table(of slice: Slice, in snapshot: Snapshot) throws -> LaunchTable {
    var table = emptyTable
    table.reserveCapacity(slice.parts.count * Pack.usualSize)
    for (times, isPack) in slice.parts {
      if isPack, let pack = try snapshot.pack(at: times.lowerBound) {
        append(pack, to: &table)
      } else {
        try appendRows(in: times, of: snapshot, to: &table)
      }
    }
    return table
  }

  private func wants(labels: Int, kind: Int) -> Bool {
    wantsLabels.indices.contains(labels) && wantsKind.indices.contains(kind) && wantsLabels[labels] && wantsKind[kind]
  }

  private func append(_ pack: Pack, to table: inout LaunchTable) {
    let isWanted = pack.pairs.map { wants(labels: Int($0.labels), kind: Int($0.kind)) }
    var pairs = pack.pairOfLaunch
    var durations = pack.durations
    if isWanted.contains(false) {
      durations = zip(pairs, durations).filter { isWanted[Int($0.0)] }.map(\.1)
      pairs.removeAll { !isWanted[Int($0)] }
    }
    table.labelIDs += pairs.lazy.map { Int32(truncatingIfNeeded: pack.pairs[Int($0)].labels) }
    table.kindIDs += pairs.lazy.map { Int32(truncatingIfNeeded: pack.pairs[Int($0)].kind) }
    table.durations += durations.lazy.map { $0 < 0 ? .nan : $0 }
  }

  private func appendRows(in times: Range<Int64>, of snapshot: Snapshot, to table: inout LaunchTable) throws {
    var columns = TextColumns(of: dimensions, rules: rules)
    let install = columns.index(of: .install)
    var phases: [PhaseEntry] = []
    try snapshot.scanLaunches(in: times, reading: details, texts: columns.texts) { launch in
      let labels = launch.labelsID
      let kind = launch.kindID
      guard wants(labels: labels, kind: kind) else { return }
      table.labelIDs.append(Int32(labels))
      table.kindIDs.append(Int32(kind))
      table.durations.append(launch.durationMilliseconds ?? .nan)
      if details.contains(.key) { table.keys.append(launch.key) }
      columns.append(launch)
      guard details.contains(.phases) else { return }
      readPhases(of: launch, into: &phases)
      let isSampled = sampling?.takes(
        labels: labels, by: install.flatMap(columns.fingerprint) ?? launch.key.hash &+ launch.time.microseconds)
      table.append(phases: phases, isSampled: isSampled ?? keepsPhases)
    }
    table.texts = columns.columns
  }

  private func readPhases(of launch: ScannedLaunch, into entries: inout [PhaseEntry]) {
    entries.removeAll(keepingCapacity: true)
    if let names = launch.phaseListID.flatMap({ phaseLists[$0] }), var times = launch.phaseTimes {
      for name in names {
        guard let (start, milliseconds) = times.next() else { break }
        entries.append(PhaseEntry(name: name, start: start, milliseconds: milliseconds))
      }
    } else if let name = spans[launch.kindID], let milliseconds = launch.durationMilliseconds {
      entries.append(PhaseEntry(name: name, start: 0, milliseconds: milliseconds))
    }
  }
}
