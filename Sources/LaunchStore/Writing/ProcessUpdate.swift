import LaunchHistory
import LaunchModel
import LaunchSQLite

/// Derives a changed stretch of one process again, and replaces the launches that it had.
///
/// Deriving starts from a checkpoint before the stretch. It goes on until it reaches a stored checkpoint in the same
/// state, since nothing after that can change.
struct ProcessUpdate {
  private static let end = Position(time: Timestamp(microseconds: .max), rank: 0, hash: 0)

  let writer: Writer
  let process: Int64
  private var tables: RowReader { writer.tables }

  func derive(_ changed: ClosedRange<Int64>) throws {
    var stretch: ClosedRange<Int64>? = changed
    // One more pass is enough for the labels, and one for the steps of a launch that began before the stretch.
    for _ in 0..<3 {
      guard let times = stretch else { return }
      try writer.rows.flush()
      stretch = try pass(over: times).map { min($0.microseconds, times.lowerBound)...Int64.max }
    }
  }

  /// For a process that has only these events, in order, and nothing derived yet.
  func derive(new events: consuming [Event]) throws {
    var deriver = Deriver(rules: writer.rules)
    var derivation = Derivation(fromBeginning: true)
    for event in events {
      if let segment = deriver.take(event) { derivation.take(segment) { _ in Labels() } }
    }
    derivation.take(deriver.finish()) { _ in Labels() }
    try write(&derivation, replacing: [], isAtEnd: true, hasEnded: true)
    if let stale = derivation.staleSince { try derive(stale.microseconds...Int64.max) }
  }

  /// Returns where another pass must begin, if one must.
  private func pass(over changed: ClosedRange<Int64>) throws -> Timestamp? {
    let start = Position(time: Timestamp(microseconds: changed.lowerBound), rank: .min, hash: 0)
    let restart = try tables.restartPoint(in: process, before: start)
    var derivation = Derivation(fromBeginning: restart == nil)
    var replacedUpTo = restart?.position ?? .first
    var end = Self.end
    try tables.replay(process: process, from: restart, rules: writer.rules) { segment in
      // A segment that only ends a life has no events.
      let first = segment.events.first?.position
      if let first, first.time.microseconds > changed.upperBound, derivation.mayEnd(before: segment),
        try storedCheckpoint(at: first) == tables.encode(segment.start)
      {
        derivation.takeLateSteps(of: segment)
        end = first
        return false
      }
      if let first, derivation.memberships.count >= 64 {
        try write(
          &derivation, replacing: removeMemberships(from: replacedUpTo, to: first), isAtEnd: false, hasEnded: false)
        replacedUpTo = first
      }
      try derivation.take(segment) { try tables.lifeLabels(process: process, life: $0) }
      return true
    }
    try write(
      &derivation, replacing: removeMemberships(from: replacedUpTo, to: end), isAtEnd: end == Self.end, hasEnded: true)
    return derivation.staleSince
  }

  private func storedCheckpoint(at position: Position) throws -> String? {
    try writer.connection.first(
      "SELECT checkpoint FROM membership WHERE process = ? AND ts = ? AND rank = ? AND hash = ?", process,
      position.time.microseconds, position.rank, position.hash
    ) { $0.text() } ?? nil
  }

  /// Returns the launches that were derived from the events in that range.
  private func removeMemberships(from first: Position, to end: Position) throws -> Set<EventKey> {
    let keys = try writer.connection.all(
      """
      DELETE FROM membership WHERE process = ? AND (ts, rank, hash) >= (?, ?, ?) AND (ts, rank, hash) < (?, ?, ?)
      RETURNING ts = launch_ts AND hash = launch_hash, ts, hash
      """, process, first.time.microseconds, first.rank, first.hash, end.time.microseconds, end.rank, end.hash
    ) { $0.integer() == 1 ? $0.key() : nil }
    return Set(keys.compactMap { $0 })
  }

  /// A launch that comes out as it was stays untouched.
  private func write(_ derivation: inout Derivation, replacing old: Set<EventKey>, isAtEnd: Bool, hasEnded: Bool) throws
  {
    var gone = old
    let launches = derivation.takeLaunches(hasEnded: hasEnded)
    for launch in launches {
      if !gone.isEmpty, gone.remove(launch.key) != nil {
        if try tables.launch(launch.key) == launch { continue }
        try writer.deleteLaunch(launch.key)
      }
      try writer.insert(launch, of: process, mayGoOn: isAtEnd && launch.key == launches.last?.key)
    }
    for key in gone { try writer.deleteLaunch(key, of: process) }
    for membership in derivation.memberships {
      writer.rows.add(
        .init(
          process: process, position: membership.position, launch: membership.launch,
          checkpoint: try membership.checkpoint.map(tables.encode)))
    }
    for (key, labels) in derivation.lives {
      try writer.connection.run(
        "REPLACE INTO life VALUES (?, ?, ?, ?)", process, key?.time.microseconds ?? 0, key?.hash ?? 0,
        tables.labels.id(of: labels))
    }
    derivation.memberships = []
    derivation.lives = []
  }
}
