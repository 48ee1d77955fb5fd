import LaunchModel
import LaunchSQLite

/// A value that many rows refer to, kept once in a table of its own.
protocol InternedValue: Fingerprinted {
  static var table: String { get }
  static var columns: [String] { get }
  init(reading row: inout Row)
  func bind(to parameters: inout Parameters)
}

/// One table of shared values, with a bounded memory of the rows it has met.
final class InternedTable<Value: InternedValue> {
  private let connection: Connection
  private let file: DatabaseFile
  private let columns = Value.columns.joined(separator: ", ")
  private var ids = Cache<Int64>()
  private var values = Cache<Interned<Value>>()

  init(on connection: Connection, of file: DatabaseFile) {
    self.connection = connection
    self.file = file
  }

  /// The value's row, which is added if it is new.
  func id(of shared: Interned<Value>) throws -> Int64 {
    try ids[shared.fingerprint] ?? find(shared.value, fingerprint: shared.fingerprint)
  }

  func id(of value: Value) throws -> Int64 {
    let fingerprint = value.fingerprint
    return try ids[fingerprint] ?? find(value, fingerprint: fingerprint)
  }

  func value(_ id: Int64) throws -> Value { try shared(id).value }

  func shared(_ id: Int64) throws -> Interned<Value> {
    if let shared = values[id] { return shared }
    guard let value = try connection.first("SELECT \(columns) FROM \(Value.table) WHERE id = ?", id, read: Value.init)
    else { throw file.corrupt("row \(id) of \(Value.table) is missing") }
    let shared = Interned(value)
    values.insert(shared, for: id, weight: shared.weight)
    return shared
  }

  private func find(_ value: Value, fingerprint: Int64) throws -> Int64 {
    let id =
      try connection.integer("SELECT id FROM \(Value.table) WHERE fingerprint = ?", fingerprint)
      ?? insert(value, fingerprint: fingerprint)
    ids.insert(id, for: fingerprint)
    return id
  }

  func all() throws -> [(id: Int64, value: Value)] {
    try connection.all("SELECT id, \(columns) FROM \(Value.table)") { ($0.integer(), Value(reading: &$0)) }
  }

  private func insert(_ value: Value, fingerprint: Int64) throws -> Int64 {
    let slots = String(repeating: ", ?", count: Value.columns.count)
    try connection.statement("INSERT INTO \(Value.table) (fingerprint, \(columns)) VALUES (?\(slots))").run {
      $0.add(fingerprint)
      value.bind(to: &$0)
    }
    return connection.lastInsertedRowID
  }
}

extension Labels: InternedValue {
  static let table = "label_set"
  static let columns = Label.allCases.map(\.rawValue) + ["defaulted", "bundle_id"]

  init(reading row: inout Row) {
    self.init()
    for label in Label.allCases { self[label] = row.text() }
    defaulted = UInt8(truncatingIfNeeded: row.integer())
    bundleID = row.text()
  }

  func bind(to parameters: inout Parameters) {
    for label in Label.allCases { parameters.add(self[label]) }
    parameters.add(Int64(defaulted))
    parameters.add(bundleID)
  }
}

extension Event.Attributes: InternedValue {
  static let table = "event_form"
  static let columns = [
    "type", "name", "is_scene", "state", "prewarmed", "route", "activity_type", "handled", "start_state", "outcome",
    "measure", "precision", "reporter", "is_from_app_delegate", "is_silent_push",
  ]

  init(reading row: inout Row) {
    self.init(type: row.text().flatMap(EventType.init) ?? .track)
    let name = row.text()
    isScene = row.integer() != 0
    state = row.text().flatMap(AppState.init)
    prewarmed = row.integer() != 0
    route = row.text().map(Route.init(stored:))
    activityType = row.text()
    handled = row.optionalInteger().map { $0 != 0 }
    startState = row.text().flatMap(StartState.init)
    outcome = row.text().flatMap(Outcome.init)
    measure = row.text()
    precision = TimePrecision(rawValue: row.integer()) ?? .exact
    reporter = Reporter(rawValue: row.integer()) ?? .app
    isFromAppDelegate = row.integer() != 0
    isSilentPush = row.integer() != 0
    if type == .lifecycle, let name { callback = Callback(named: name, by: reporter) }
    ownName = callback == nil ? name : nil
  }

  func bind(to parameters: inout Parameters) {
    let values: [any SQLBindable] = [
      type.rawValue, name, isScene, state?.rawValue, prewarmed, route?.name, activityType, handled,
      startState?.rawValue, outcome?.rawValue, measure, precision.rawValue, reporter.rawValue, isFromAppDelegate,
      isSilentPush,
    ]
    for value in values { value.bind(to: &parameters) }
  }
}

extension Launch.Kind: InternedValue {
  static let table = "launch_kind"
  static let columns = ["route", "start_state", "outcome", "measure", "link", "handled", "ending"]

  init(reading row: inout Row) {
    self.init(
      route: row.text().map(Route.init(stored:)) ?? .unknown,
      startState: row.text().flatMap(StartState.init) ?? .unknown,
      outcome: row.text().flatMap(Outcome.init) ?? .incomplete, measure: row.text(), link: row.text(),
      handled: row.optionalInteger().map { $0 != 0 })
    ending = row.text().flatMap(Ending.init)
  }

  func bind(to parameters: inout Parameters) {
    let values: [any SQLBindable] = [
      route.name, startState.rawValue, outcome.rawValue, measure, link, handled, ending?.rawValue,
    ]
    for value in values { value.bind(to: &parameters) }
  }
}
