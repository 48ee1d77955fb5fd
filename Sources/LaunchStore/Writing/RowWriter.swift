import LaunchModel
import LaunchSQLite

/// The inserts that ingest spends its time in. Rows wait here until there are enough for a many-row statement.
///
/// Every change to the `launch` table is made here, which is what keeps its packed copy true.
final class RowWriter {
  /// A batch's events, with the rows of the values that they share.
  struct Source {
    var events = PackedEvents()
    var attributesIDs: [Int64] = []
    var labelsIDs: [Int64] = []
    var sourceIDs: [Int64] = []
  }

  struct MembershipRow {
    let process: Int64
    let position: Position
    let launch: EventKey?
    let checkpoint: String?
  }

  /// What is derived from a `launch` event that has no process.
  struct Derived {
    let kind: Int64
    var phases: (list: Int64, times: String)?

    func bind(to parameters: inout Parameters) {
      parameters.add(kind)
      parameters.add(phases?.list)
      parameters.add(phases?.times)
    }
  }
  typealias Derive = (_ index: Int, _ url: Bytes?, _ properties: Bytes?) throws -> Derived

  struct LaunchRow {
    let process: Int64
    let launch: Launch
    let kind: Int64
    let labels: Int64
    let phaseList: Int64?
  }

  private static let standaloneColumns = EventColumn.names + ["kind", "phase_list", "phase_times"]

  let packs: PackKeeper
  let scattered: ScatteredLaunches
  private let connection: Connection
  private let standaloneInsert: BulkInsert
  private let eventInsert: BulkInsert
  private let launchInsert: BulkInsert
  private let seenInsert: BulkInsert
  private let membershipInsert: BulkInsert
  private var memberships: [MembershipRow] = []
  private var launches: [LaunchRow] = []
  private var launchBytes = 0

  init(sizes: StoreSizes, on connection: Connection) throws {
    self.connection = connection
    packs = PackKeeper(size: sizes.pack, on: connection)
    scattered = ScatteredLaunches(
      columns: Self.standaloneColumns, smallestTable: sizes.tableWorthSorting, on: connection)
    standaloneInsert = try BulkInsert(
      into: "launch", columns: Self.standaloneColumns, onConflict: "ON CONFLICT (ts, hash) DO NOTHING",
      on: connection)
    eventInsert = try BulkInsert(into: "event", columns: EventColumn.names + PlaceColumn.names, on: connection)
    launchInsert = try BulkInsert(into: "launch", columns: LaunchColumn.names, on: connection)
    membershipInsert = try BulkInsert(
      into: "membership", columns: ["process", "ts", "rank", "hash", "launch_ts", "launch_hash", "checkpoint"],
      on: connection)
    seenInsert = try BulkInsert(into: "seen", columns: ["ts", "hash"], on: connection)
  }

  /// Inserts `launch` events that have no process, and returns how many were new.
  func insertStandalone(_ indices: [Int], of source: Source, derive: Derive) throws -> Int {
    var entries: [Pack.Entry] = []
    entries.reserveCapacity(indices.count)
    let count = try source.events.text.withBytes { text in
      try standaloneInsert.run(count: indices.count) { number, parameters in
        let row = source.events.rows[indices[number]]
        let derived = try derive(indices[number], text[row.url], text[row.properties])
        Self.bind(row, of: source, text: text, to: &parameters)
        derived.bind(to: &parameters)
        entries.append(
          .init(
            time: row.key.time, labels: source.labelsIDs[row.labels], kind: derived.kind,
            duration: row.durationMilliseconds))
      }
    }
    if count == entries.count {
      try packs.noteInserted(entries)
    } else if count > 0 {
      for entry in entries { try packs.noteChange(at: entry.time) }
    }
    return count
  }

  /// The same, but they wait for `insertScattered`.
  func holdScattered(_ indices: [Int], of source: Source, derive: Derive) throws {
    let times = indices.lazy.map { source.events.rows[$0].key.time.microseconds }
    guard let first = times.min(), let last = times.max() else { return }
    try source.events.text.withBytes { text in
      try scattered.add(times: first...last, count: indices.count) { number, parameters in
        let row = source.events.rows[indices[number]]
        Self.bind(row, of: source, text: text, to: &parameters)
        try derive(indices[number], text[row.url], text[row.properties]).bind(to: &parameters)
      }
    }
  }

  /// Returns how many were new.
  func insertScattered() throws -> Int {
    guard let times = scattered.times else { return 0 }
    let count = try scattered.moveToTable()
    if count > 0 { try packs.noteChanges(in: times) }
    return count
  }

  /// Only if it is that process's, where one is given. Returns false if there was none.
  func deleteLaunch(_ key: EventKey, of process: Int64?) throws -> Bool {
    try changeLaunch(key, by: "DELETE FROM launch WHERE ts = ?1 AND hash = ?2 AND ifnull(?3, process) IS process") {
      $0.add(process)
    }
  }

  func set(_ derived: Derived, ofLaunch key: EventKey) throws {
    let sql = """
      UPDATE launch SET kind = ?3, phase_list = ?4, phase_times = ?5
      WHERE ts = ?1 AND hash = ?2 AND (kind, phase_list, phase_times) IS NOT (?3, ?4, ?5)
      """
    try changeLaunch(key, by: sql, with: derived.bind)
  }

  @discardableResult
  private func changeLaunch(_ key: EventKey, by sql: String, with bindMore: (inout Parameters) -> Void) throws -> Bool {
    let count = try connection.statement(sql).run {
      $0.add(key: key)
      bindMore(&$0)
    }
    if count > 0 { try packs.noteChange(at: key.time) }
    return count > 0
  }

  func insertSeen(_ keys: [EventKey]) throws {
    try seenInsert.run(count: keys.count) { $1.add(key: keys[$0]) }
  }

  func insertEvents(_ events: [(index: Int, process: Int64)], of source: Source) throws {
    _ = try source.events.text.withBytes { text in
      try eventInsert.run(count: events.count) { number, parameters in
        let row = source.events.rows[events[number].index]
        Self.bind(row, of: source, text: text, to: &parameters)
        parameters.add(PlaceColumn.self) {
          $0.set(.process, to: events[number].process)
          $0.set(.rank, to: Int64(row.rank))
          $0.set(.textFingerprint, to: row.textFingerprint)
          $0.set(.loggedBy, borrowing: text[row.loggedBy])
          $0.set(.pid, to: row.pid.map(Int64.init))
        }
      }
    }
  }

  func add(_ row: consuming MembershipRow) {
    memberships.append(row)
  }

  func add(_ row: consuming LaunchRow) throws {
    launchBytes += (row.launch.url?.utf8.count ?? 0) + (row.launch.detail?.utf8.count ?? 0)
    launchBytes += (row.launch.properties?.utf8.count ?? 0) + row.launch.labels.weight + row.launch.kind.weight
    launches.append(row)
    if launches.count == 4096 || launchBytes > 2 << 20 { try flush() }
  }

  func flush() throws {
    try membershipInsert.run(count: memberships.count) { number, parameters in
      let row = memberships[number]
      for value in [row.process, row.position.time.microseconds, Int64(row.position.rank), row.position.hash] {
        parameters.add(value)
      }
      parameters.add(key: row.launch)
      parameters.add(row.checkpoint)
    }
    // They were made process by process, and the table is in order of time.
    let order = launches.indices.map { (time: launches[$0].launch.key.time.microseconds, index: $0) }.sorted {
      $0.time < $1.time
    }
    try launchInsert.run(count: order.count) { Self.bind(launches[order[$0].index], to: &$1) }
    try packs.noteInserted(
      launches.map {
        .init(time: $0.launch.key.time, labels: $0.labels, kind: $0.kind, duration: $0.launch.durationMilliseconds)
      })
    memberships.removeAll(keepingCapacity: true)
    launches.removeAll(keepingCapacity: true)
    launchBytes = 0
  }

  private static func bind(_ row: borrowing LaunchRow, to parameters: inout Parameters) {
    parameters.add(LaunchColumn.self) {
      $0.set(.ts, to: row.launch.key.time.microseconds)
      $0.set(.hash, to: row.launch.key.hash)
      $0.set(.kind, to: row.kind)
      $0.set(.labels, to: row.labels)
      $0.set(.durationMs, to: row.launch.durationMilliseconds)
      $0.set(.url, to: row.launch.url)
      $0.set(.detail, to: row.launch.detail)
      $0.set(.properties, to: row.launch.properties)
      $0.set(.process, to: row.process)
      $0.set(.timedFrom, to: row.launch.timedFrom == 0 ? nil : row.launch.timedFrom)
      $0.set(.phaseList, to: row.phaseList)
      $0.set(.phaseTimes, to: row.phaseList == nil ? nil : PhaseTimes.json(of: row.launch.phases))
    }
  }

  @inline(__always)
  private static func bind(
    _ row: PackedEvents.Row, of source: borrowing Source, text: Bytes, to parameters: inout Parameters
  ) {
    parameters.add(EventColumn.self) {
      $0.set(.ts, to: row.key.time.microseconds)
      $0.set(.hash, to: row.key.hash)
      $0.set(.form, to: source.attributesIDs[row.attributes])
      $0.set(.labels, to: source.labelsIDs[row.labels])
      $0.set(.source, to: source.sourceIDs[row.source])
      $0.set(.line, to: Int64(row.line))
      $0.set(.writtenClock, to: row.writtenClock)
      $0.set(.durationMs, to: row.durationMilliseconds)
      $0.set(.eventId, borrowing: text[row.id])
      $0.set(.url, borrowing: text[row.url])
      $0.set(.detail, borrowing: text[row.detail])
      $0.set(.properties, borrowing: text[row.properties])
    }
  }
}

extension Bytes {
  fileprivate subscript(stretch: PackedEvents.Stretch) -> Bytes? {
    stretch.range.map { slice($0.lowerBound, $0.upperBound) }
  }
}
