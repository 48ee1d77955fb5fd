import LaunchFormats
import LaunchModel
import LaunchSQLite

/// Makes the changes of a write transaction.
package final class Writer {
  let connection: Connection
  let tables: RowReader
  private(set) var rules: RouteRules
  /// The changes to the totals that haven't been written yet.
  var added = (events: 0, launches: 0, rejects: 0, payloads: 0)
  /// What the batch in hand has come to so far.
  var receipt = Receipt()
  var listsChanges = false
  /// Whether rows that it remembers have been deleted, so that the next transaction needs a new writer.
  var isStale = false
  /// The kinds of `launch` events, by all that goes into one.
  @exclusivity(unchecked) private var kindIDs = Memo<Int64>()
  /// As of the last commit.
  private var storedLaunches: Int
  /// Only a database from format 2 has any, and looking for each is 7% of storing the system's lines.
  let hasFormerSystemLines: Bool
  let rows: RowWriter
  private let sizes: StoreSizes
  /// The processes that have events whose launches wait to be derived.
  private var underived: Set<Int64> = []

  init(connection: Connection, file: DatabaseFile, sizes: StoreSizes = StoreSizes()) throws {
    self.sizes = sizes
    self.connection = connection
    tables = RowReader(on: connection, of: file)
    let totals = try DatabaseTotals(reading: connection, of: file)
    rules = totals.rules
    storedLaunches = totals.launches
    hasFormerSystemLines = try connection.integer("SELECT 1 FROM former_system_line LIMIT 1") != nil
    rows = try RowWriter(sizes: sizes, on: connection)
  }

  /// Stores what is new in `batch`, and brings the launches that it touches up to date.
  package func store(_ batch: Batch, listingChanges: Bool = false) throws -> Receipt {
    let mayWait =
      try batch.isPartOfBulk && batch.hasOnlyStandaloneLaunches && !listingChanges
      && (rows.scattered.times != nil
        || rows.scattered.isWorthWaiting(for: batch.packed.rows, stored: storedLaunches + added.launches))
    let released = mayWait || batch.isEmpty ? Receipt() : try releaseScattered()
    receipt = Receipt()
    listsChanges = listingChanges
    let events = batch.packed.detached
    let retracted = try batch.retraction.map(retract) ?? 0
    for reassignment in batch.reassignments { try reassign(reassignment) }
    var new = try claim(events, formerIdentities: batch.formerIdentities)
    if batch.isUnfinished {
      new.standalone = try new.standalone.filter { try !hasStandaloneLaunch(events.rows[$0].key) }
    }
    let earlier = receipt.events
    if !new.standalone.isEmpty || new.byProcess.contains(where: { !$0.isEmpty }) {
      rows.source = RowWriter.Source(
        events: events, attributesIDs: try events.attributes.values.map(tables.attributes.id),
        labelsIDs: try events.labels.values.map(tables.labels.id), sourceIDs: try events.sources.map(sourceID))
    }
    try insert(standalone: new.standalone, of: events, mayWait: mayWait)
    var joiner = ProcessJoiner(writer: self)
    let namesAnyApp = events.namesAnyApp
    if namesAnyApp { new.houseRemarks(of: events) }
    for (process, indices) in zip(events.processes.values, new.byProcess) where !indices.isEmpty {
      let eachTime = indices.lazy.map { events.rows[$0].key.time.microseconds }
      let times = (eachTime.min() ?? 0)...(eachTime.max() ?? 0)
      let (id, isNew) = try identify(process, times: times)
      let mayWait = batch.isPartOfBulk && !listingChanges && !isNew && indices.count >= sizes.lateEventsWorthWaiting
      if try underived.contains(id) || (mayWait && hasMore(than: indices.count / 2, in: times, of: id)) {
        underived.insert(id)
        for index in indices.sorted(by: { events.rows[$0].position < events.rows[$1].position }) {
          rows.add(.init(index: index, process: id, launch: nil, checkpoint: nil))
        }
      } else {
        try ProcessUpdate(writer: self, process: id, isNew: isNew).add(indices, of: events)
      }
      receipt.events += indices.count
      try joiner.note(process, id: id, times: times, app: namesAnyApp ? events.app(amongRows: indices) : nil)
    }
    try rows.flush()
    if batch.isUnfinished, let bookmark = batch.bookmark {
      try noteUnfinished(new, of: events, rejects: batch.rejects, in: bookmark)
    }
    try joiner.join()
    for (process, os, version) in batch.lateRuntimes { try setDefault(os: os, version: version, of: process) }
    try reorder(new.repeatsInWholeSeconds, of: events)
    if let (source, ending) = batch.voidRejects {
      added.rejects -= try connection.run("DELETE FROM reject WHERE source = ? AND instr(reason, ?)", source, ending)
    }
    try store(batch.rejects)
    try keep(batch.keptNames)
    if let bookmark = batch.bookmark { try advance(bookmark) }
    for bookmark in batch.foreignBookmarks { try adopt(bookmark) }
    added.events += receipt.events - earlier
    // An event that is read again in place of one that was taken back is no news.
    receipt.duplicates = events.rows.count - (receipt.events - earlier) + retracted
    for payload in batch.payloads { try store(payload) }
    receipt += released
    if listsChanges { receipt.dropUndoneChanges() }
    return receipt
  }

  /// Whether launches of a bulk input are waiting to be sorted or derived. The receipts are short of them until
  /// `releaseLaunches`.
  package var isHoldingLaunches: Bool { rows.scattered.times != nil || !underived.isEmpty }

  /// Stores the launches that are waiting, and returns the correction to the receipts so far.
  package func releaseLaunches() throws -> Receipt {
    var correction = try releaseScattered()
    let before = added.launches
    for process in underived.sorted() { try mend(process: process) }
    underived = []
    correction.launches += added.launches - before
    return correction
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

  /// Keeps the rules, and derives every launch again by them.
  package func setRules(_ rules: RouteRules) throws {
    self.rules = rules
    kindIDs = Memo()
    try connection.run("UPDATE ledger SET rules = ?", rules.json)
    try deriveEverything()
  }

  /// Derives every launch by this release's rules.
  func upgrade(_ name: String) throws {
    let total = Double(try connection.integer("SELECT max(id) FROM process") ?? 1)
    StoreActivity.shared.state = .upgrading(name: name, fraction: 0)
    try deriveEverything { StoreActivity.shared.state = .upgrading(name: name, fraction: Double($0) / total) }
    if try hasSecrets { StoreActivity.shared.noteSecrets(in: name) }
  }

  func deriveEverything(progress: (_ process: Int64) -> Void = { _ in }) throws {
    listsChanges = false
    try tables.forEachStandaloneEvent { event in
      let kind = try tables.kinds.id(of: Launch.Kind(reportedBy: event, rules: rules))
      try rows.setKind(kind, ofLaunch: event.key)
      return true
    }
    try tables.forEachProcess { id, _ in
      try deriveAgain(process: id)
      progress(id)
    }
    try connection.run("UPDATE ledger SET deriver_version = ?", Deriver.version)
    try packLaunches()
  }

  func deriveAgain(process: Int64) throws {
    try ProcessUpdate(writer: self, process: process, isNew: false).deriveAll()
    try rows.flush()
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
  func identify(_ process: ProcessKey, times: ClosedRange<Int64>) throws -> (id: Int64, isNew: Bool) {
    let added = try connection.statement(
      "INSERT INTO process (name, scope, first_ts, last_ts) VALUES (?, ?, ?, ?) ON CONFLICT (name, scope) DO NOTHING"
    ).run {
      $0.add(process.name)
      $0.add(process.scope)
      $0.add(times.lowerBound)
      $0.add(times.upperBound)
    }
    if added > 0 { return (connection.lastInsertedRowID, true) }
    let id = try existingID(of: process) ?? 0
    try connection.run(
      "UPDATE process SET first_ts = min(first_ts, ?), last_ts = max(last_ts, ?) WHERE id = ?", times.lowerBound,
      times.upperBound, id)
    return (id, false)
  }

  func existingID(of process: ProcessKey) throws -> Int64? {
    try connection.integer("SELECT id FROM process WHERE name = ? AND scope = ?", process.name, process.scope)
  }

  private func insert(standalone indices: [Int], of events: PackedEvents, mayWait: Bool) throws {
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
    func kind(at index: Int, url: Bytes?) throws -> Int64 {
      // Without rules, only the URL's origin bears on the kind.
      var key = Fingerprint()
      key.add(attributes[events.rows[index].attributes])
      if let url { key.add(hasRules ? url : url.origin) }
      return try kindIDs[key.value] ?? findKind(of: events.outline(at: index), key: key.value)
    }
    guard !mayWait else { return try rows.holdScattered(fresh, kind: kind) }
    let count = try rows.insertStandalone(fresh, kind: kind)
    receipt.events += count
    countLaunches(count)
  }

  private func findKind(of launch: Event, key: Int64) throws -> Int64 {
    let id = try tables.kinds.id(of: Launch.Kind(reportedBy: launch, rules: rules))
    kindIDs.insert(id, for: key)
    return id
  }

  private func setDefault(os: String, version: String, of process: ProcessKey) throws {
    guard let id = try existingID(of: process) else { return }
    var changed = 0
    for old in try connection.all("SELECT DISTINCT labels FROM event WHERE process = ?", id, read: { $0.integer() }) {
      var labels = try tables.labels.value(old)
      labels.setDefault(.os, to: os)
      labels.setDefault(.osVersion, to: version)
      changed += try connection.run(
        "UPDATE event SET labels = ?1 WHERE process = ?2 AND labels = ?3 AND labels <> ?1",
        tables.labels.id(of: labels),
        id, old)
    }
    if changed > 0 { try deriveAgain(process: id) }
  }

  private func store(_ payload: MetricKitPayload) throws {
    guard try !isStored(payload) else {
      receipt.duplicates += 1
      return
    }
    try connection.run(
      "INSERT INTO histogram VALUES (?, ?, ?, ?, ?, ?)", payload.hash, payload.start.microseconds,
      tables.labels.id(of: payload.labels), sourceID(payload.source), payload.line, payload.bucketsJSON)
    receipt.events += 1
    added.payloads += 1
  }

  private func store(_ rejects: [Reject]) throws {
    for reject in rejects {
      added.rejects += try connection.run(
        """
        INSERT INTO reject (hash, ts, source, line, run, reason, text) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (hash) DO NOTHING
        """, reject.hash, reject.time.microseconds, reject.source, reject.line, reject.run, reject.reason, reject.text)
    }
  }
}
