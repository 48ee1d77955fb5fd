import LaunchHistory
import LaunchModel
import LaunchSQLite

/// Reads a changed stretch of a scope for `ProcessJoin`, and stores the owners that it finds.
extension Writer {
  /// The owner of the events of an app that isn't wanted.
  static let nobody: Int64 = 0

  private struct Process {
    let id: Int64
    let key: ProcessKey
    let isPlaceholder: Bool
    let needsJoin: Bool
    let lifetime: ClosedRange<Int64>
  }

  /// A day at a time, which bounds memory.
  func join(scope: String, changedAt changed: ClosedRange<Int64>) throws {
    let near = changed.padded(by: Microseconds.minute)
    var next = near.lowerBound
    while let start = try connection.integer(
      "SELECT max(min(first_ts), ?1) FROM process WHERE last_ts >= ?1 AND first_ts <= ?2 AND scope = ?3 AND needs_join",
      next,
      near.upperBound, scope), start <= near.upperBound
    {
      next = min(start + Microseconds.day, near.upperBound) + 1
      try join(scope: scope, near: start...next - 1)
    }
  }

  /// The process whose line gave the event, and the one that owns it, if those differ.
  func joinedRow(of key: EventKey) throws -> (process: Int64, owner: Int64)? {
    try connection.first(
      "SELECT process, owner FROM joined_event WHERE ts = ? AND hash = ?", key.time.microseconds, key.hash
    ) {
      ($0.integer(), $0.integer())
    }
  }

  /// A change can alter the owners of a whole run of an app. Deciding those takes the run before it too.
  private func join(scope: String, near: ClosedRange<Int64>) throws {
    let nearby = try processes(in: scope, at: near, withLaterPlaceholders: true)
    guard try nearby.contains(where: { try $0.needsJoin && hasEvent($0, in: near) }) else { return }
    var affected: [Int64: ClosedRange<Int64>] = [:]
    var context = near
    for process in nearby where process.needsJoin || process.key.pid != nil {
      let runs = try runs(of: process, around: near).padded(by: Window.link)
      affected[process.id] = runs
      context = context.covering(process.isPlaceholder ? try self.runs(of: process, around: runs) : runs)
    }
    context = context.padded(by: Microseconds.minute)

    let processes = try processes(in: scope, at: context)
    let events = try processes.map { try self.events(of: $0, in: context) }
    let join = ProcessJoin(of: Array(events.joined()))
    let ids = Dictionary(uniqueKeysWithValues: processes.map { ($0.key, $0.id) })
    let stored = Dictionary(
      uniqueKeysWithValues: try connection.all(
        "SELECT ts, hash, owner FROM joined_event WHERE ts BETWEEN ? AND ?", context.lowerBound, context.upperBound
      ) { ($0.key(), $0.integer()) })
    var moves: [Move] = []
    for (process, events) in zip(processes, events) {
      for event in events where (affected[process.id] ?? near).contains(event.time.microseconds) {
        let move = Move(
          event: event, process: process.id, from: stored[event.key] ?? process.id,
          to: join.owner(of: event).flatMap { ids[$0] } ?? Self.nobody)
        if move.from != move.to { moves.append(move) }
      }
    }
    try store(moves)
  }

  private struct Move {
    let event: Event
    let process: Int64
    let from: Int64
    let to: Int64
  }

  private func store(_ moves: [Move]) throws {
    var arrived: Set<EventKey> = []
    let moved = Set(moves.map(\.event.key))
    for owner in Set(moves.map(\.from)) {
      changes.arrivals[owner]?.removeAll { moved.contains($0.key) && arrived.insert($0.key).inserted }
    }
    var gains: [Int64: ClosedRange<Int64>] = [:]
    for move in moves {
      let key = move.event.key
      let time = key.time.microseconds
      if move.to == move.process {
        try connection.run("DELETE FROM joined_event WHERE ts = ? AND hash = ?", time, key.hash)
      } else {
        try connection.run(
          "REPLACE INTO joined_event VALUES (?, ?, ?, ?, ?)", time, key.hash, move.event.rank, move.process, move.to)
      }
      if !arrived.contains(key), move.from != Self.nobody {
        try deleteLaunch(key)
        changes.mark(move.from, at: key.time)
      }
      guard move.to != Self.nobody else { continue }
      changes.arrivals[move.to, default: []].append(move.event)
      gains[move.to].widen(to: time...time)
    }
    for (owner, times) in gains {
      changes.arrivals[owner]?.sort { $0.position < $1.position }
      try extendLifetime(of: owner, to: times)
    }
  }

  /// A new process can be the owner of the lines that SpringBoard logs until it next starts the app.
  private func processes(in scope: String, at times: ClosedRange<Int64>, withLaterPlaceholders: Bool = false) throws
    -> [Process]
  {
    try connection.all(
      """
      SELECT id, name, name IS app, needs_join, first_ts, max(first_ts, last_ts) FROM process
      WHERE last_ts >= ? AND (first_ts <= ? OR (? AND name IS app)) AND scope = ?
      """, times.lowerBound, times.upperBound, withLaterPlaceholders, scope
    ) {
      Process(
        id: $0.integer(), key: ProcessKey(name: $0.text() ?? "", scope: scope), isPlaceholder: $0.integer() == 1,
        needsJoin: $0.integer() == 1, lifetime: $0.integer()...$0.integer())
    }
  }

  private func hasEvent(_ process: Process, in times: ClosedRange<Int64>) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM event WHERE process = ? AND ts BETWEEN ? AND ? LIMIT 1", process.id, times.lowerBound,
      times.upperBound) != nil
  }

  /// From the last start before these times to the first after them, on each simulator that has lines in them.
  private func runs(of process: Process, around times: ClosedRange<Int64>) throws -> ClosedRange<Int64> {
    guard process.isPlaceholder || times.covering(process.lifetime) != times else { return times }
    let springBoards = try connection.all(
      "SELECT DISTINCT logged_by FROM event WHERE process = ? AND ts BETWEEN ? AND ? AND logged_by LIKE 'SpringBoard[%'",
      process.id,
      times.lowerBound, times.upperBound
    ) { $0.text() }
    let start: Callback = process.isPlaceholder ? .bootstrap : .uikitInit
    return try (springBoards.isEmpty ? [nil] : springBoards).reduce(times) { runs, springBoard in
      func nearestStart(_ side: String, _ time: Int64) throws -> Int64? {
        try connection.integer(
          """
          SELECT ts FROM event WHERE process = ? AND form IN (SELECT id FROM event_form WHERE name = ? AND reporter = 1)
            AND ifnull(?, logged_by) IS logged_by AND \(side) LIMIT 1
          """, process.id, start.rawValue, springBoard, time)
      }
      let first = try nearestStart("ts < ? ORDER BY ts DESC", times.lowerBound) ?? beginning(of: process)
      let last = try nearestStart("ts > ? ORDER BY ts", times.upperBound) ?? process.lifetime.upperBound
      return runs.covering(first...max(first, last))
    }
  }

  /// Where a log begins in the middle of a run, SpringBoard's first lines are about the process that began before them.
  private func beginning(of process: Process) throws -> Int64 {
    let first = process.lifetime.lowerBound
    guard process.isPlaceholder else { return first }
    return try connection.integer(
      """
      SELECT max(ts) FROM event WHERE ts <= ?1 AND labels IN (SELECT id FROM label_set WHERE bundle_id = ?2) AND process = (
        SELECT id FROM process WHERE app = ?2 AND name <> app AND scope = ?3 AND first_ts <= ?1 ORDER BY first_ts DESC LIMIT 1)
      """, first, process.key.name, process.key.scope) ?? first
  }

  private func events(of process: Process, in times: ClosedRange<Int64>) throws -> [Event] {
    var events: [Event] = []
    let first = Position(time: Timestamp(microseconds: times.lowerBound), rank: .min, hash: .min)
    try tables.forEachEvent(of: process.id, joined: false, from: first) { event in
      guard event.time.microseconds <= times.upperBound else { return false }
      events.append(event)
      events[events.count - 1].process = process.key
      return true
    }
    return events
  }
}
