import LaunchFormats
import LaunchModel
import LaunchSQLite

/// Makes the changes of a write transaction. Events are only ever appended. Each marks its stretch of time in `changes`,
/// and `applyChanges` replaces the launches of those stretches.
package final class Writer {
  let connection: Connection
  let tables: RowReader
  var rules: RouteRules
  /// The changes to the totals that haven't been written yet.
  var added = (events: 0, launches: 0, rejects: 0, payloads: 0)
  /// The result so far of the batch that is being stored.
  var receipt = Receipt()
  var listsChanges = false
  /// Whether rows that it remembers have been deleted, so that the next transaction needs a new writer.
  var isStale = false
  /// The kinds of `launch` events, by all that goes into one.
  @exclusivity(unchecked) var kindIDs = Cache<Int64>()
  /// As of the last commit.
  private var storedLaunches: Int
  private var hasLegacyEvents: Bool
  let rows: RowWriter
  private let sizes: StoreSizes
  var changes = Changes()
  /// Whether many events of this transaction have landed among the stored ones of their process.
  private var hasShuffledProcess = false

  init(connection: Connection, file: DatabaseFile, sizes: StoreSizes = StoreSizes()) throws {
    self.sizes = sizes
    self.connection = connection
    tables = RowReader(on: connection, of: file)
    let totals = try DatabaseTotals(reading: connection, of: file)
    rules = totals.rules
    storedLaunches = totals.launches
    hasLegacyEvents = totals.hasLegacyEvents
    rows = try RowWriter(sizes: sizes, on: connection)
  }

  /// Appends what is new in `batch`, and brings the launches that it touches up to date.
  package func store(_ batch: Batch, listingChanges: Bool = false) throws -> Receipt {
    let isBulk = batch.isPartOfBulk && !listingChanges
    let mayWait =
      try isBulk && batch.hasOnlyStandaloneLaunches
      && (rows.scattered.times != nil
        || rows.scattered.isWorthWaiting(for: batch.packed.rows, stored: storedLaunches + added.launches))
    let released = mayWait || batch.isEmpty ? Receipt() : try releaseScattered()
    receipt = released
    listsChanges = listingChanges

    try append(eventsOf: batch, mayWait: mayWait)
    try applyChanges(deferring: isBulk)
    try store(lateFacts: batch.lateFacts)
    for payload in batch.payloads { try store(payload) }
    try storeRejects(of: batch)
    try storeOrigins(of: batch)

    if listsChanges { receipt.dropUndoneChanges() }
    return receipt
  }

  /// Whether launches of a bulk input are waiting to be sorted or derived, at a cost that a longer transaction would
  /// spread. The receipts are short of whatever waits until `releaseLaunches`.
  package var isHoldingLaunches: Bool { rows.scattered.times != nil || hasShuffledProcess }

  /// Stores the launches that are waiting, and returns the correction to the receipts so far.
  package func releaseLaunches() throws -> Receipt {
    receipt = try releaseScattered()
    try applyChanges()
    hasShuffledProcess = false
    return receipt
  }

  private var legacyRepair: LegacyRepair? { hasLegacyEvents ? LegacyRepair(writer: self) : nil }

  private func append(eventsOf batch: Batch, mayWait: Bool) throws {
    let events = batch.packed.detached
    // An event that is read again in place of one that was taken back is no news.
    receipt.duplicates += try batch.retraction.map(retract) ?? 0
    var new = try claim(events, except: legacyRepair?.storedEvents(in: batch) ?? [])
    if batch.isUnfinished {
      new.standalone = try new.standalone.filter { try !hasStandaloneLaunch(events.rows[$0].key) }
    }
    var count = 0
    if !new.standalone.isEmpty || new.byProcess.contains(where: { !$0.isEmpty }) {
      let source = RowWriter.Source(
        events: events, attributesIDs: try events.attributes.values.map(tables.attributes.id),
        labelsIDs: try events.labels.values.map(tables.labels.id), sourceIDs: try events.sources.map(sourceID))
      count =
        try insert(standalone: new.standalone, of: source, mayWait: mayWait)
        + insert(byProcess: new.byProcess, of: source)
    }
    if batch.isUnfinished, let bookmark = batch.bookmark {
      try noteUnfinished(new, of: events, rejects: batch.rejects, in: bookmark)
    }
    added.events += count
    receipt.events += count
    receipt.duplicates += events.rows.count - count
  }

  /// Returns how many there were.
  private func insert(byProcess: [[Int]], of source: RowWriter.Source) throws -> Int {
    let events = source.events
    var placed: [(index: Int, process: Int64)] = []
    for (process, unsorted) in zip(events.processes.values, byProcess) where !unsorted.isEmpty {
      let indices = events.sorted(unsorted)
      let times =
        events.rows[indices[0]].key.time.microseconds...events.rows[indices[indices.count - 1]].key.time.microseconds
      let (id, isNew) = try identify(process, times: times, facts: events.joiningFacts(ofRows: indices))
      if isNew {
        changes.newProcesses.insert(id)
      } else if !hasShuffledProcess, indices.count >= sizes.lateEventsWorthWaiting {
        hasShuffledProcess = try hasMore(than: indices.count / 2, in: times, of: id)
      }
      changes.arrivals[id] = indices.map(events.outline)
      changes.unjoined[process.scope].widen(to: times)
      placed += indices.lazy.map { ($0, id) }
    }
    try rows.insertEvents(placed, of: source)
    return placed.count
  }

  private func store(lateFacts: [Event]) throws {
    var needed = Batch()
    for fact in lateFacts {
      let isNews =
        try connection.integer(
          """
            SELECT 1 FROM event WHERE process = ?1 AND ts <= ?2 AND (?3 IS NULL OR labels IN (
            SELECT id FROM label_set WHERE os_version IS NULL OR (defaulted AND os_version <> ?3)))
          LIMIT 1
          """, fact.process.flatMap(existingID), fact.time.microseconds, fact.labels.osVersion) != nil
      if isNews { needed.add(fact) }
    }
    guard !needed.isEmpty else { return }
    try append(eventsOf: needed, mayWait: false)
    try applyChanges()
  }

  private func storeOrigins(of batch: Batch) throws {
    if let bookmark = batch.bookmark { try advance(bookmark) }
    for bookmark in batch.foreignBookmarks { try adopt(bookmark) }
    try keep(batch.keptNames)
    guard batch.hasLegacyEvents, !hasLegacyEvents else { return }
    try connection.run("UPDATE ledger SET has_legacy_events = 1")
    hasLegacyEvents = true
  }

  /// Whether new events at these times would land among that many stored ones of the process.
  private func hasMore(than count: Int, in times: ClosedRange<Int64>, of process: Int64) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM event WHERE process = ? AND ts BETWEEN ? AND ? LIMIT 1 OFFSET ?", process, times.lowerBound,
      times.upperBound, count) != nil
  }

  private func releaseScattered() throws -> Receipt {
    let count = try rows.insertScattered()
    added.events += count
    added.launches += count
    var correction = Receipt()
    correction.events = count
    correction.launches = count
    correction.duplicates = -count
    return correction
  }

  /// Brings the packed copy of the launches up to date. Until then, reports read the table wherever it has gaps.
  package func packLaunches() throws {
    try rows.packs.fillGaps()
  }

  func updateTotals() throws {
    _ = try releaseLaunches()
    storedLaunches += added.launches
    try connection.run(
      """
      UPDATE ledger SET events = events + ?, launches = launches + ?, rejects = rejects + ?,
        histograms = histograms + ?, commits = commits + 1
      """, added.events, added.launches, added.rejects, added.payloads)
    added = (0, 0, 0, 0)
  }

  func countLaunches(_ change: Int) {
    receipt.launches += change
    added.launches += change
  }

  private func sourceID(_ name: String) throws -> Int64 {
    if let id = try connection.integer("SELECT id FROM source WHERE name = ?", name) { return id }
    try connection.run("INSERT INTO source (name) VALUES (?)", name)
    return connection.lastInsertedRowID
  }

  /// The row of a process that is about to get events at those times.
  private func identify(_ process: ProcessKey, times: ClosedRange<Int64>, facts: (app: String?, needsJoin: Bool)) throws
    -> (id: Int64, isNew: Bool)
  {
    let added = try connection.statement(
      "INSERT INTO process (name, scope, first_ts, last_ts, app, needs_join) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (name, scope) DO NOTHING"
    ).run {
      $0.add(process.name)
      $0.add(process.scope)
      $0.add(times.lowerBound)
      $0.add(times.upperBound)
      $0.add(facts.app)
      facts.needsJoin.bind(to: &$0)
    }
    if added > 0 { return (connection.lastInsertedRowID, true) }
    let id = try existingID(of: process) ?? 0
    try extendLifetime(of: id, to: times)
    if facts.needsJoin {
      try connection.run("UPDATE process SET needs_join = 1, app = ifnull(app, ?) WHERE id = ?", facts.app, id)
    }
    return (id, false)
  }

  func extendLifetime(of process: Int64, to times: ClosedRange<Int64>) throws {
    try connection.run(
      "UPDATE process SET first_ts = min(first_ts, ?), last_ts = max(last_ts, ?) WHERE id = ?", times.lowerBound,
      times.upperBound, process)
  }

  func existingID(of process: ProcessKey) throws -> Int64? {
    try connection.integer("SELECT id FROM process WHERE name = ? AND scope = ?", process.name, process.scope)
  }

  /// Returns how many were new, not counting those that wait.
  private func insert(standalone indices: [Int], of source: RowWriter.Source, mayWait: Bool) throws -> Int {
    let events = source.events
    var fresh = indices
    if listsChanges {
      var keys: Set<EventKey> = []
      fresh = try indices.filter {
        try keys.insert(events.rows[$0].key).inserted && !hasStandaloneLaunch(events.rows[$0].key)
      }
      receipt.changes += fresh.map {
        .stored(Launch(reportedBy: events.outline(at: $0), rules: rules), isSettled: true)
      }
    }
    let attributes = events.attributes.values.map(\.fingerprint)
    let hasRules = !rules.rules.isEmpty
    func derive(at index: Int, url: Bytes?, properties: Bytes?) throws -> RowWriter.Derived {
      if properties?.contains("\"phases\"") == true { return try derived(from: events.outline(at: index)) }
      // Without rules, only the URL's origin bears on the kind.
      var key = Fingerprint()
      key.add(attributes[events.rows[index].attributes])
      if let url { key.add(hasRules ? url : url.origin) }
      return .init(kind: try kindIDs[key.value] ?? findKind(of: events.outline(at: index), key: key.value))
    }
    if mayWait { try rows.holdScattered(fresh, of: source, derive: derive) }
    let count = mayWait ? 0 : try rows.insertStandalone(fresh, of: source, derive: derive)
    countLaunches(count)
    return count
  }

  private func findKind(of launch: Event, key: Int64) throws -> Int64 {
    let id = try tables.kinds.id(of: Launch.Kind(reportedBy: launch, rules: rules))
    kindIDs.insert(id, for: key)
    return id
  }

  func hasPayload(_ hash: Int64) throws -> Bool {
    try connection.integer("SELECT 1 FROM histogram WHERE hash = ?", hash) != nil
  }

  private func store(_ payload: MetricKitPayload) throws {
    guard try !hasPayload(payload.hash), try legacyRepair?.isStored(payload) != true else {
      receipt.duplicates += 1
      return
    }
    try connection.run(
      "INSERT INTO histogram VALUES (?, ?, ?, ?, ?, ?)", payload.hash, payload.start.microseconds,
      tables.labels.id(of: payload.labels), sourceID(payload.source), payload.line, payload.bucketsJSON)
    receipt.events += 1
    added.payloads += 1
  }

  private func storeRejects(of batch: Batch) throws {
    for hash in batch.resolvedRejects { added.rejects -= try connection.run("DELETE FROM reject WHERE hash = ?", hash) }
    for reject in batch.rejects {
      added.rejects += try connection.run(
        """
        INSERT INTO reject (hash, ts, source, line, run, reason, text) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (hash) DO NOTHING
        """, reject.hash, reject.time.microseconds, reject.source, reject.line, reject.run, reject.reason, reject.text)
    }
  }
}
