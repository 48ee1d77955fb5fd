import LaunchFormats
import LaunchModel
import LaunchSQLite

/// A process in the database, and the questions that joining asks about it.
struct StoredProcess {
  let id: Int64
  let key: ProcessKey
  /// Its bundle id, if the system's lines have shown it.
  let app: String?
  let pid: Int?
  /// No event of it lies outside these times.
  let lifetime: ClosedRange<Int64>
  private let connection: Connection

  /// Whether it only holds what SpringBoard said of an app whose own process isn't known.
  var isStandIn: Bool { key.name == app }

  static func all(where condition: String, _ scope: String, _ first: Int64, _ last: Int64, on connection: Connection)
    throws
    -> [StoredProcess]
  {
    try connection.all(
      "SELECT id, name, app, first_ts, max(first_ts, last_ts) FROM process WHERE scope = ?1 AND (\(condition)) ORDER BY first_ts, name",
      scope, first,
      last
    ) {
      let id = $0.integer()
      let key = ProcessKey(name: $0.text() ?? "", scope: scope)
      return StoredProcess(
        id: id, key: key, app: $0.text(), pid: key.pid, lifetime: $0.integer()...$0.integer(), connection: connection)
    }
  }

  /// Those with a launch at these times.
  static func launching(in times: ClosedRange<Int64>, scope: String, on connection: Connection) throws
    -> [StoredProcess]
  {
    try all(
      where: "id IN (SELECT process FROM launch WHERE ts BETWEEN ?2 AND ?3)", scope, times.lowerBound, times.upperBound,
      on: connection)
  }

  /// When it logged one of these callbacks, by the word of `reporter` if that is given.
  func times(of callbacks: [Callback], in range: ClosedRange<Int64>, by reporter: Reporter? = nil) throws -> [Int64] {
    try connection.all(
      """
      SELECT ts FROM event JOIN event_form AS f ON f.id = form
      WHERE process = ? AND ts BETWEEN ? AND ? AND f.name IN (\(Self.names(of: callbacks))) AND f.reporter = ifnull(?, f.reporter)
      """, id, range.lowerBound, range.upperBound, reporter?.rawValue
    ) { $0.integer() }
  }

  /// The time of the first event that it logged itself.
  func firstOwnTime() throws -> Int64? {
    try connection.integer(
      "SELECT ts FROM event JOIN event_form AS f ON f.id = form WHERE process = ? AND NOT (\(Self.isRemark)) ORDER BY ts LIMIT 1",
      id)
  }

  func remarks() throws -> [Remark] {
    try connection.all(
      "SELECT ts, hash, rank, f.name, detail FROM event JOIN event_form AS f ON f.id = form WHERE process = ? AND \(Self.isRemark)",
      id
    ) { row in
      let key = row.key()
      return Remark(
        position: Position(time: key.time, rank: Int(row.integer()), hash: key.hash),
        callback: row.text().flatMap(Callback.init),
        said: SystemRemark(detail: row.text()), home: id)
    }
  }

  /// The `app` and `os_version` that its latest launch has.
  func labels(near times: ClosedRange<Int64>) throws -> (app: String?, osVersion: String?)? {
    try connection.all(
      "SELECT s.app, s.os_version FROM launch JOIN label_set AS s ON s.id = labels WHERE ts BETWEEN ? AND ? AND process = ?",
      times.lowerBound, times.upperBound, id
    ) { ($0.text(), $0.text()) }.last
  }

  func eventKeys() throws -> [EventKey] {
    try connection.all("SELECT ts, hash FROM event WHERE process = ?", id) { $0.key() }
  }

  private static let isRemark =
    "f.reporter = \(Reporter.system.rawValue) AND f.name IN (\(names(of: Callback.allCases.filter(\.isAboutAnother))))"

  private static func names(of callbacks: [Callback]) -> String {
    callbacks.map { "'\($0.rawValue)'" }.joined(separator: ", ")
  }
}

/// An event that SpringBoard or the simulator logged about an app.
struct Remark {
  let position: Position
  let callback: Callback?
  var said: SystemRemark
  /// The process that it is in now, once it is stored.
  let home: Int64?

  var time: Int64 { position.time.microseconds }
  var key: EventKey { EventKey(time: position.time, hash: position.hash) }
  /// Whether it comes before the launch that it is part of.
  var isRequest: Bool { callback?.role == .request && callback != .scenePreparing }
}
