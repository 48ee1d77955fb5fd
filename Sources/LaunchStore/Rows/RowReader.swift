import LaunchModel
import LaunchSQLite

/// Reads the private tables' rows as the model's values.
final class RowReader {
  let connection: Connection
  let labels: InternedTable<Labels>
  let attributes: InternedTable<Event.Attributes>
  let kinds: InternedTable<Launch.Kind>
  let phaseLists: InternedTable<PhaseList>
  private var sourceNames = Cache<String>()

  private static let pageSize = 256

  init(on connection: Connection, of file: DatabaseFile) {
    self.connection = connection
    labels = InternedTable(on: connection, of: file)
    attributes = InternedTable(on: connection, of: file)
    kinds = InternedTable(on: connection, of: file)
    phaseLists = InternedTable(on: connection, of: file)
  }

  func launch(reading next: inout Row) throws -> Launch {
    let row = NamedRow<LaunchColumn>(next: &next)
    var launch = Launch(
      key: EventKey(time: Timestamp(microseconds: row.integer(.ts)), hash: row.integer(.hash)),
      kind: try kinds.value(row.integer(.kind)), labels: try labels.value(row.integer(.labels)),
      durationMilliseconds: row.real(.durationMs), url: row.text(.url), detail: row.text(.detail),
      properties: row.text(.properties))
    launch.timedFrom = row.integer(.timedFrom)
    if let list = row.optionalInteger(.phaseList) {
      launch.phases = try phaseLists.value(list).phases(at: row.text(.phaseTimes) ?? "")
    }
    return launch
  }

  func launch(_ key: EventKey) throws -> Launch? {
    try connection.first(Self.launchQuery, key.time.microseconds, key.hash, read: launch(reading:))
  }

  private static let launchQuery = "SELECT \(LaunchColumn.list) FROM launch WHERE ts = ? AND hash = ?"

  /// Visits the `launch` events that have no process, in time order. `visit` may write to the database.
  func forEachStandaloneEvent(from first: EventKey? = nil, while visit: (Event) throws -> Bool) throws {
    var from = first ?? EventKey(time: Position.first.time, hash: 0)
    var comparison = ">="
    while true {
      let (page, isLast) = try page(
        "SELECT \(EventColumn.list) FROM launch WHERE (ts, hash) \(comparison) (?, ?) AND process IS NULL",
        [from.time.microseconds, from.hash], weight: \.weight, read: event)
      for event in page where try !visit(event) { return }
      guard !isLast, let last = page.last else { return }
      from = last.key
      comparison = ">"
    }
  }

  /// Visits every process. `visit` may write to the database.
  func forEachProcess(_ visit: (_ id: Int64, ProcessKey) throws -> Void) throws {
    var after: Int64 = 0
    while true {
      let (page, _) = try page("SELECT id, name, scope FROM process WHERE id > ?", [after], weight: \.key.weight) {
        (id: $0.integer(), key: ProcessKey(name: $0.text() ?? "", scope: $0.text() ?? ""))
      }
      for (id, key) in page { try visit(id, key) }
      guard let last = page.last else { return }
      after = last.id
    }
  }

  /// The processes that may have events in a range of time.
  func processes(in range: Range<Int64>) throws -> [Int64] {
    try connection.all("SELECT id FROM process WHERE last_ts >= ? AND first_ts < ?", range.lowerBound, range.upperBound)
    {
      $0.integer()
    }
  }

  /// Visits the events that a process's own lines gave, or with `joined` those that it owns, in order. They are read a
  /// page at a time, so `visit` may write to the database. Their `process` isn't filled in.
  func forEachEvent(of process: Int64, joined: Bool, from first: Position = .first, while visit: (Event) throws -> Bool)
    throws
  {
    var from = first
    var size = 32
    while true {
      let (page, isLast) = try page(
        joined ? Self.ownedEvents : Self.writtenEvents, [process, from.time.microseconds, from.rank, from.hash],
        limit: size, weight: \.weight,
        read: processEvent)
      // The last of a page is the first of the next, unless it is so large that it has the page to itself.
      let isAlone = page.count == 1
      for event in page.dropLast(isLast || isAlone ? 0 : 1) where try !visit(event) { return }
      guard !isLast, let last = page.last?.position else { return }
      from = isAlone ? Position(time: last.time, rank: last.rank, hash: last.hash &+ 1) : last
      size = min(size * 2, Self.pageSize)
    }
  }

  /// The checkpoint from which deriving is sure to be unaffected by a change at `position`, or nil for the beginning.
  func restartPoint(in process: Int64, before position: Position) throws -> (position: Position, checkpoint: String)? {
    // The nearest one won't do: where a new life begins depends on the start marker, which comes after its prelude.
    try connection.first(
      """
      SELECT ts, rank, hash, checkpoint FROM membership
      WHERE process = ? AND (ts, rank, hash) < (?, ?, ?) AND checkpoint IS NOT NULL
      ORDER BY ts DESC, rank DESC, hash DESC LIMIT 1 OFFSET 1
      """, process, position.time.microseconds, position.rank, position.hash
    ) {
      (
        Position(time: Timestamp(microseconds: $0.integer()), rank: Int($0.integer()), hash: $0.integer()),
        $0.text() ?? ""
      )
    }
  }

  /// Derives a process again from `restart`, or from its beginning, until `visit` returns false.
  func replay(
    process: Int64, from restart: (position: Position, checkpoint: String)? = nil, rules: RouteRules,
    while visit: (EventSegment) throws -> Bool
  ) throws {
    var deriver = try deriver(rules: rules, from: restart?.checkpoint)
    var goesOn = true
    try forEachEvent(of: process, joined: true, from: restart?.position ?? .first) { event in
      if let segment = deriver.take(event) { goesOn = try visit(segment) }
      return goesOn
    }
    if goesOn { _ = try visit(deriver.finish()) }
  }

  /// All that the events of one life of a process say.
  func lifeLabels(process: Int64, life: EventKey?) throws -> Labels {
    try connection.integer(
      "SELECT labels FROM life WHERE process = ? AND ts = ? AND hash = ?", process, life?.time.microseconds ?? 0,
      life?.hash ?? 0
    ).map(labels.value) ?? Labels()
  }

  /// The first rows of a query: at most `limit`, and no more than hold about a megabyte of text.
  private func page<Item>(
    _ sql: String, _ values: [any SQLBindable], limit: Int = pageSize, weight: (Item) -> Int,
    read: (inout Row) throws -> Item
  ) throws -> (items: [Item], isLast: Bool) {
    var items = [Item]()
    var bytes = 0
    var hasRoom: Bool { items.count < limit && bytes < 1 << 20 }
    try connection.rows(sql, values) { row in
      items.append(try read(&row))
      bytes += weight(items[items.count - 1])
      return hasRoom
    }
    return (items, hasRoom)
  }

  private static let eventColumns = (EventColumn.names + PlaceColumn.names).map { "e." + $0 }.joined(separator: ", ")
  private static let eventsFrom = "FROM event AS e WHERE e.process = ?1 AND (e.ts, e.rank, e.hash) >= (?2, ?3, ?4)"
  private static let writtenEvents = "SELECT \(eventColumns) \(eventsFrom) ORDER BY e.ts, e.rank, e.hash"
  /// Each half comes in order from an index, so SQLite merges them without sorting.
  private static let ownedEvents = """
    SELECT \(eventColumns), e.ts AS at, e.rank AS place, e.hash AS tie \(eventsFrom)
      AND NOT EXISTS (SELECT 1 FROM joined_event WHERE ts = e.ts AND hash = e.hash)
    UNION ALL
    SELECT \(eventColumns), j.ts, j.rank, j.hash FROM joined_event AS j CROSS JOIN event AS e USING (process, ts, rank, hash)
    WHERE j.owner = ?1 AND (j.ts, j.rank, j.hash) >= (?2, ?3, ?4)
    ORDER BY at, place, tie
    """

  private func processEvent(reading next: inout Row) throws -> Event {
    var event = try event(reading: &next)
    let row = NamedRow<PlaceColumn>(next: &next)
    event.withFields {
      $0.rank = Int(row.integer(.rank))
      $0.textFingerprint = row.optionalInteger(.textFingerprint)
      $0.loggedBy = row.text(.loggedBy)
      $0.pid = row.optionalInteger(.pid).map(Int.init)
    }
    return event
  }

  func event(reading next: inout Row) throws -> Event {
    let row = NamedRow<EventColumn>(next: &next)
    var event = Event(
      attributes: try attributes.shared(row.integer(.form)), labels: try labels.shared(row.integer(.labels)))
    event.key = EventKey(time: Timestamp(microseconds: row.integer(.ts)), hash: row.integer(.hash))
    event.durationMilliseconds = row.real(.durationMs)
    event.url = row.text(.url)
    event.detail = row.text(.detail)
    event.properties = row.text(.properties)
    event.id = row.text(.eventId)
    event.source = try sourceName(row.integer(.source))
    event.line = Int(row.integer(.line))
    event.writtenClock = row.optionalInteger(.writtenClock)
    return event
  }

  func sourceName(_ id: Int64) throws -> String {
    if let name = sourceNames[id] { return name }
    let name = try connection.first("SELECT name FROM source WHERE id = ?", id) { $0.text() ?? "" } ?? ""
    sourceNames.insert(name, for: id, weight: name.utf8.count)
    return name
  }
}

extension Row {
  mutating func key() -> EventKey {
    EventKey(time: Timestamp(microseconds: integer()), hash: integer())
  }
}

extension Parameters {
  mutating func add(key: EventKey?) {
    add(key?.time.microseconds)
    add(key?.hash)
  }
}
