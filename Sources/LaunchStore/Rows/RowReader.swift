import LaunchModel
import LaunchSQLite

/// A row of the `event` table.
struct StoredEvent {
  let event: Event
  let launch: EventKey?
  let checkpoint: String?
}

/// Reads the private tables' rows as the model's values.
final class RowReader {
  let connection: Connection
  let labels: InternedTable<Labels>
  let attributes: InternedTable<Event.Attributes>
  let kinds: InternedTable<Launch.Kind>
  let phaseLists: InternedTable<PhaseList>
  private var sourceNames = Memo<String>()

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

  /// A process's events in order, read a page at a time so that the table can change between them.
  struct EventCursor {
    private let tables: RowReader
    private let process: Int64
    private var from: Position?
    private var includesStart = true
    /// In reverse.
    private var page: [StoredEvent] = []
    private var pageSize = 32

    init(_ tables: RowReader, process: Int64, from: Position? = .first) {
      self.tables = tables
      self.process = process
      self.from = from
    }

    mutating func nextPosition() throws -> Position? {
      if page.isEmpty, let start = from {
        let (found, isLast) = try tables.events(of: process, from: start, inclusive: includesStart, limit: pageSize)
        page = found.reversed()
        from = isLast ? nil : page.first?.event.position
        includesStart = false
        pageSize = min(pageSize * 2, RowReader.pageSize)
      }
      return page.last?.event.position
    }

    mutating func next() throws -> StoredEvent? {
      try nextPosition() == nil ? nil : page.removeLast()
    }
  }

  /// The checkpoint from which deriving is sure to be unaffected by a change at `position`, or nil for the beginning.
  func restartPoint(in process: Int64, before position: Position) throws -> (position: Position, checkpoint: String)? {
    // The nearest one won't do: where a new life begins depends on the start marker, which comes after its prelude.
    try connection.first(
      """
      SELECT ts, rank, hash, checkpoint FROM event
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
    var cursor = EventCursor(self, process: process, from: restart?.position ?? .first)
    while let event = try cursor.next()?.event {
      if let segment = deriver.take(event), try !visit(segment) { return }
    }
    _ = try visit(deriver.finish())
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

  private func events(of process: Int64, from: Position, inclusive: Bool, limit: Int) throws -> (
    items: [StoredEvent], isLast: Bool
  ) {
    try page(
      inclusive ? Self.eventsFrom : Self.eventsAfter, [process, from.time.microseconds, from.rank, from.hash],
      limit: limit, weight: \.event.weight
    ) { row in
      var event = try self.event(reading: &row)
      let place = NamedRow<PlaceColumn>(next: &row)
      event.rank = Int(place.integer(.rank))
      event.textFingerprint = place.optionalInteger(.textFingerprint)
      let launch = place.optionalInteger(.launchTs).map {
        EventKey(time: Timestamp(microseconds: $0), hash: place.integer(.launchHash))
      }
      return StoredEvent(event: event, launch: launch, checkpoint: place.text(.checkpoint))
    }
  }

  private static let eventsFrom = eventsQuery(">=")
  private static let eventsAfter = eventsQuery(">")

  private static func eventsQuery(_ comparison: String) -> String {
    """
    SELECT \(EventColumn.list), \(PlaceColumn.list) FROM event
    WHERE process = ? AND (ts, rank, hash) \(comparison) (?, ?, ?) ORDER BY ts, rank, hash
    """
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
