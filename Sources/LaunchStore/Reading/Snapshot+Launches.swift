import LaunchModel
import LaunchSQLite

/// The text columns that are stored with each launch, as opposed to being shared.
package enum TextColumn: Sendable { case url, detail, properties }

/// One launch's row during a scan. Read only the columns that the scan asked for.
package struct ScannedLaunch {
  /// The optional columns of a scan. Labels, kind and duration are always read.
  package struct Details: OptionSet, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) {
      self.rawValue = rawValue
    }

    package static let time = Details(rawValue: 1)
    /// It takes in the time.
    package static let key = Details(rawValue: 3)
    package static let phases = Details(rawValue: 4)

    private static let names = LaunchColumn.names

    /// A column that isn't wanted keeps its place if a later one is.
    fileprivate var columns: [String] {
      let columns: [(LaunchColumn, Details)] = [
        (.labels, []), (.kind, []), (.durationMs, []), (.ts, .time), (.hash, .key), (.phaseList, .phases),
        (.phaseTimes, .phases),
      ]
      let last = columns.lastIndex { isSuperset(of: $0.1) } ?? 0
      return columns[...last].map { isSuperset(of: $1) ? Self.names[$0.rawValue] : "0" }
    }
  }

  fileprivate let columns: FunctionArguments
  fileprivate let firstText: Int

  package var labelsID: Int { Int(columns.integer(0)) }
  package var kindID: Int { Int(columns.integer(1)) }
  package var durationMilliseconds: Double? { columns.number(2) }
  package var time: Timestamp { Timestamp(microseconds: columns.integer(3)) }
  package var key: EventKey { EventKey(time: time, hash: columns.integer(4)) }
  package var phaseListID: Int64? { columns.isNull(5) ? nil : columns.integer(5) }
  package var phaseTimes: PhaseTimes? { columns.text(6).map { PhaseTimes(json: Bytes($0)) } }

  /// The scan's `number`th text.
  package func text(_ number: Int) -> Bytes? { columns.text(firstText + number).map(Bytes.init) }
}

package struct TrackEvent {
  package let attributes: Event.Attributes
  package let labels: Labels
  package let time: Timestamp
  package let launch: Launch?
}

extension Snapshot {
  package func labelSets() throws -> [(id: Int64, value: Labels)] { try tables.labels.all() }
  package func launchKinds() throws -> [(id: Int64, value: Launch.Kind)] { try tables.kinds.all() }

  package func phaseLists() throws -> [(id: Int64, value: PhaseList)] { try tables.phaseLists.all() }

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
    in range: Range<Int64>, reading details: ScannedLaunch.Details, texts: [TextColumn],
    visit: (ScannedLaunch) -> Void
  ) throws {
    let numbers = details.columns
    let firstText = numbers.count
    try connection.scan(
      columns: numbers + texts.map { "\($0)" },
      from: "launch WHERE ts >= \(range.lowerBound) AND ts < \(range.upperBound)"
    ) { visit(ScannedLaunch(columns: $0, firstText: firstText)) }
  }

  /// In order of time. It is for a few: a question about many reads them with `scanLaunches`.
  package func launches(in range: Range<Int64>) throws -> [Launch] {
    try connection.all(
      "SELECT \(LaunchColumn.list) FROM launch WHERE ts >= ? AND ts < ? ORDER BY ts, hash", range.lowerBound,
      range.upperBound, read: tables.launch(reading:))
  }

  package func launch(_ key: EventKey) throws -> Launch? { try tables.launch(key) }

  /// Visits the track events of a range of time, and the later ones of its launches. It may visit a few others.
  package func forEachTrack(in range: Range<Int64>, _ visit: (TrackEvent) throws -> Void) throws {
    // A step can come just before its launch.
    let start = max(range.lowerBound, Microseconds.minute) - Microseconds.minute
    var latest: Launch?
    for process in try tables.processes(in: start..<range.upperBound) {
      try connection.rows(
        """
        SELECT ts, launch_ts, launch_hash, form, labels FROM placed_event
        WHERE process = ? AND ts >= ? AND form IN (SELECT id FROM event_form WHERE type = 'track') ORDER BY ts
        """, [process, start]
      ) { row in
        let time = row.integer()
        let launchTime = row.optionalInteger()
        let hash = row.integer()
        if time >= range.upperBound, launchTime ?? .min >= range.upperBound { return false }
        let attributes = try tables.attributes.value(row.integer())

        let key = launchTime.map { EventKey(time: Timestamp(microseconds: $0), hash: hash) }
        if key != latest?.key { latest = try key.flatMap(tables.launch) }
        try visit(
          TrackEvent(
            attributes: attributes, labels: tables.labels.value(row.integer()), time: Timestamp(microseconds: time),
            launch: latest))
        return true
      }
    }
  }

  /// Derives the segments that have events in a range of time again, and visits each with the labels of its life.
  package func forEachSegment(
    in range: Range<Int64> = Timestamp.validRange, _ visit: (EventSegment, _ lifeLabels: Labels) throws -> Void
  ) throws {
    let start = Position(time: Timestamp(microseconds: range.lowerBound), rank: .min, hash: 0)
    for id in try tables.processes(in: range) {
      let restart = range.lowerBound > 0 ? try tables.restartPoint(in: id, before: start) : nil
      try tables.replay(process: id, from: restart, rules: totals.rules) { segment in
        try visit(segment, tables.lifeLabels(process: id, life: segment.start.life))
        return segment.events.last.map { $0.time.microseconds < range.upperBound } ?? true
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
    var events: [Event] = []
    var decidedBy: EventKey?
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
