import LaunchModel
import LaunchSQLite

/// A launch's columns as a scan meets them. Read only those that the scan asked for.
package struct ScannedLaunch {
  fileprivate let columns: FunctionArguments

  package var labelsID: Int { Int(columns.integer(0)) }
  package var kindID: Int { Int(columns.integer(1)) }
  package var durationMilliseconds: Double? { columns.number(2) }
  package var time: Timestamp { Timestamp(microseconds: columns.integer(3)) }
  package var detail: String? { columns.text(4) }
}

extension Snapshot {
  package func labelSets() throws -> [(id: Int64, value: Labels)] { try tables.labels.all() }
  package func launchKinds() throws -> [(id: Int64, value: Launch.Kind)] { try tables.kinds.all() }

  /// The times of the first and the last launch within `range`.
  package func launchTimes(in range: Range<Int64> = Timestamp.validRange) throws -> ClosedRange<Timestamp>? {
    func edge(_ function: String) throws -> Timestamp? {
      try connection.integer(
        "SELECT \(function)(ts) FROM launch WHERE ts >= ? AND ts < ?", range.lowerBound, range.upperBound
      )
      .map(Timestamp.init)
    }
    guard let first = try edge("min"), let last = try edge("max") else { return nil }
    return first...last
  }

  /// The fastest way through the launches of a time range.
  package func scanLaunches(
    in range: Range<Int64>, withTime: Bool, withDetail: Bool, visit: (ScannedLaunch) -> Void
  ) throws {
    let columns = ["labels", "kind", "duration_ms", "ts", "detail"].prefix(withDetail ? 5 : withTime ? 4 : 3)
    try connection.scan(
      columns: Array(columns), from: "launch WHERE ts >= \(range.lowerBound) AND ts < \(range.upperBound)"
    ) { visit(ScannedLaunch(columns: $0)) }
  }

  /// Visits the launches of a time range until `visit` returns false.
  package func forEachLaunch(in range: Range<Int64>, newestFirst: Bool = false, while visit: (Launch) throws -> Bool)
    throws
  {
    let order = newestFirst ? "ts DESC, hash DESC" : "ts, hash"
    try connection.rows(
      "SELECT \(RowReader.launchColumns) FROM launch WHERE ts >= ? AND ts < ? ORDER BY \(order)",
      [range.lowerBound, range.upperBound]
    ) { try visit(tables.launch(reading: &$0)) }
  }

  /// Visits each track event, with its launch if it has one.
  package func forEachTrack(_ visit: (Event.Attributes, Labels, Timestamp, Launch?) throws -> Void) throws {
    try connection.rows(
      """
      SELECT e.form, e.labels, e.ts, l.ts IS NULL, l.ts, l.hash, l.kind, l.labels, l.duration_ms, l.url, l.detail, NULL
      FROM event AS e LEFT JOIN launch AS l ON l.ts = e.launch_ts AND l.hash = e.launch_hash
      WHERE e.form IN (SELECT id FROM event_form WHERE type = 'track')
      """
    ) { row in
      try visit(
        tables.forms.value(row.integer()), tables.labels.value(row.integer()), Timestamp(microseconds: row.integer()),
        row.integer() == 1 ? nil : tables.launch(reading: &row))
      return true
    }
  }

  /// Derives every process again, and visits each segment with the labels of its life.
  package func forEachSegment(_ visit: (EventSegment, _ lifeLabels: Labels) throws -> Void) throws {
    try tables.forEachProcess { id, _ in
      try tables.replay(process: id, rules: totals.rules) { segment in
        try visit(segment, tables.lifeLabels(process: id, life: segment.start.life))
        return true
      }
    }
  }

  /// A launch's own events and its track events, in order, with the one that decided its route.
  package func events(of launch: EventKey) throws -> (events: [Event], decidedBy: EventKey?, process: String?) {
    guard
      let (process, name) = try connection.first(
        "SELECT p.id, p.name FROM launch AS l JOIN process AS p ON p.id = l.process WHERE l.ts = ? AND l.hash = ?",
        launch.time.microseconds, launch.hash, read: { ($0.integer(), $0.text()) })
    else {
      var events: [Event] = []
      try tables.forEachStandaloneEvent(from: launch) {
        events = [$0]
        return false
      }
      return (events, launch, nil)
    }
    var (events, decidedBy): ([Event], EventKey?) = ([], nil)
    let restart = try tables.restartPoint(in: process, before: Position(time: launch.time, rank: .min, hash: 0))
    try tables.replay(process: process, from: restart, rules: totals.rules) { segment in
      events += zip(segment.events, segment.owners).filter { $1 == launch }.map(\.0)
      if let index = segment.episodes.first(where: { $0.launch?.key == launch })?.decidedBy {
        decidedBy = segment.events[index].key
      }
      return events.isEmpty || (segment.end.latestLaunch == launch && !segment.endsLife)
    }
    return (events, decidedBy, name)
  }

}
