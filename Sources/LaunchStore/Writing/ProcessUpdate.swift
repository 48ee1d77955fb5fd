import LaunchModel
import LaunchSQLite

/// Stores new events of one process, and derives its launches again wherever they make a difference.
///
/// Deriving starts from a checkpoint before the first new event. It goes on until it reaches a stored checkpoint in
/// the same state, since nothing after that can change, and then jumps to the next new event.
final class ProcessUpdate {
  private typealias Arrivals = ArraySlice<(position: Position, index: Int)>

  /// Where an event that the deriver holds came from.
  private enum Origin {
    case batch(index: Int)
    case database(launch: EventKey?, checkpoint: String?)
  }

  private let writer: Writer
  private var tables: RowReader { writer.tables }
  private let process: Int64
  private var isNew: Bool
  /// The life being written: what its labels were last found to be, and whether its launches may all have those.
  private var life: (labels: Labels, writtenWith: Labels?, isConsistent: Bool)?
  /// Where the first life begins whose launches were written before all its labels were known.
  private var mislabelledFrom: Position?

  init(writer: Writer, process: Int64, isNew: Bool) {
    self.writer = writer
    self.process = process
    self.isNew = isNew
  }

  func add(_ indices: [Int], of events: PackedEvents) throws {
    let unsorted = indices.map { (position: events.rows[$0].position, index: $0) }
    var arrivals = Arrivals(unsorted.sorted { $0.position < $1.position })
    while let first = arrivals.first {
      arrivals = try pass(before: first.position, adding: arrivals, of: events, stoppingEarly: true)
    }
    try relabel()
  }

  func deriveAll() throws {
    _ = try pass(before: .first, adding: [], of: PackedEvents(), stoppingEarly: false)
    try relabel()
  }

  /// Labels carry back to earlier launches too. By now `life` has the final ones, so one more pass is enough.
  private func relabel() throws {
    guard let position = mislabelledFrom else { return }
    try writer.rows.flush()
    _ = try pass(before: position, adding: [], of: PackedEvents(), stoppingEarly: false)
  }

  /// Derives from a checkpoint before `position`, and returns the arrivals that it didn't get to.
  private func pass(
    before position: Position, adding arrivals: Arrivals, of events: PackedEvents,
    stoppingEarly: Bool
  ) throws -> Arrivals {
    let restart = isNew ? nil : try tables.restartPoint(in: process, before: position)
    var deriver = try tables.deriver(rules: writer.rules, from: restart?.checkpoint)
    var stored = RowReader.EventCursor(tables, process: process, from: isNew ? nil : restart?.position ?? .first)
    var untaken = arrivals
    var unwritten = arrivals
    var held: [Origin] = []
    held.reserveCapacity(32)
    var isFirstSegment = restart == nil
    life = nil

    while true {
      let event: Event
      let nextStored = try stored.nextPosition()
      if let arrival = untaken.first, nextStored.map({ arrival.position < $0 }) ?? true {
        event = events.outline(at: untaken.removeFirst().index)
        held.append(.batch(index: arrival.index))
      } else if let row = try stored.next() {
        event = row.event
        held.append(.database(launch: row.launch, checkpoint: row.checkpoint))
      } else {
        try write(deriver.finish(), origins: held[...], isFirst: isFirstSegment, isLast: true)
        isNew = false
        return []
      }
      guard let segment = deriver.take(consume event) else { continue }

      let arrived = held.prefix(segment.events.count).count { if case .batch = $0 { true } else { false } }
      let isUnchanged = try write(
        segment, origins: held.prefix(segment.events.count), isFirst: isFirstSegment, isLast: false)
      held.removeFirst(segment.events.count)
      unwritten.removeFirst(arrived)
      isFirstSegment = false
      // A whole segment that came out as it was stored, after a change, shows that the change has run its course.
      if stoppingEarly, isUnchanged, unwritten.count < arrivals.count,
        try isWorthStopping(at: segment, next: unwritten.first?.position)
      {
        try writer.rows.flush()
        return unwritten
      }
    }
  }

  /// Stopping pays only if the pass for the next new event would start at this segment or later.
  private func isWorthStopping(at segment: EventSegment, next: Position?) throws -> Bool {
    guard let next else { return true }
    guard let first = segment.events.first, let restart = try tables.restartPoint(in: process, before: next) else {
      return false
    }
    return restart.position >= first.position
  }

  /// Makes the database agree with `segment`. Returns true if it began as it was stored and had no new event.
  @discardableResult
  private func write(_ segment: EventSegment, origins: ArraySlice<Origin>, isFirst: Bool, isLast: Bool) throws -> Bool {
    let checkpoint = isFirst ? nil : try tables.encode(segment.start)
    let owners = segment.owners
    var isUnchanged = !isFirst
    var oldLaunches: [EventKey] = []
    for (index, origin) in origins.enumerated() {
      let checkpoint = index == 0 ? checkpoint : nil
      switch origin {
      case .batch(let place):
        isUnchanged = false
        writer.rows.add(.init(index: place, process: process, launch: owners[index], checkpoint: checkpoint))
      case .database(let oldLaunch, let oldCheckpoint):
        if let oldLaunch, oldLaunch == segment.events[index].key { oldLaunches.append(oldLaunch) }
        guard oldLaunch != owners[index] || oldCheckpoint != checkpoint else { continue }
        isUnchanged = false
        try update(segment.events[index].position, launch: owners[index], checkpoint: checkpoint)
      }
    }
    try writeLateSteps(of: segment)
    try writeLaunches(of: segment, replacing: oldLaunches, isLast: isLast)
    return isUnchanged
  }

  private func writeLateSteps(of segment: EventSegment) throws {
    if !isNew, let first = segment.events.first?.position, let last = segment.events.last?.position {
      try writer.connection.run(
        "DELETE FROM late_step WHERE process = ? AND (ts, rank, hash) BETWEEN (?, ?, ?) AND (?, ?, ?)", process,
        first.time.microseconds, first.rank, first.hash, last.time.microseconds, last.rank, last.hash)
    }
    for step in segment.lateSteps.map({ segment.events[$0].position }) {
      try writer.connection.run(
        "INSERT INTO late_step VALUES (?, ?, ?, ?)", process, step.time.microseconds, step.rank, step.hash)
    }
  }

  private func update(_ position: Position, launch: EventKey?, checkpoint: String?) throws {
    try writer.connection.run(
      """
      UPDATE event SET launch_ts = ?, launch_hash = ?, checkpoint = ?
      WHERE process = ? AND ts = ? AND rank = ? AND hash = ?
      """, launch?.time.microseconds, launch?.hash, checkpoint, process, position.time.microseconds, position.rank,
      position.hash)
  }

  private func writeLaunches(of segment: EventSegment, replacing old: [EventKey], isLast: Bool) throws {
    var life = try self.life ?? beginLife(at: segment)
    // What the life has said so far is final. What it says later is assumed to be what it said last time.
    var labels = segment.end.labels
    if !segment.endsLife { labels.learn(from: life.labels) }

    var removed = old
    for episode in segment.episodes {
      guard var launch = episode.launch else { continue }
      launch.labels.complete(from: labels)
      if life.writtenWith.map({ $0 != labels }) == true { life.isConsistent = false }
      life.writtenWith = labels
      if let index = removed.firstIndex(of: launch.key) {
        removed.remove(at: index)
        if try tables.launch(launch.key) == launch { continue }
        try writer.deleteLaunch(launch.key)
      }
      writer.countLaunches(1)
      try writer.rows.add(
        .init(
          process: process, launch: launch, kind: try tables.kinds.id(of: launch.kind),
          labels: try tables.labels.id(of: launch.labels),
          phaseList: launch.phases.isEmpty ? nil : try tables.phaseLists.id(of: PhaseList(launch.phases))))
      if writer.listsChanges {
        let isLatest =
          isLast && launch.key == segment.end.latestLaunch
          && segment.events[episode.members[0]].attributes.type != .launch
        writer.receipt.changes.append(.stored(launch, isSettled: !isLatest))
      }
    }
    for key in removed { try writer.deleteLaunch(key) }

    self.life = segment.endsLife ? nil : life
    guard segment.endsLife else { return }
    let key = segment.start.life
    if labels != life.labels {
      try writer.connection.run(
        "REPLACE INTO life VALUES (?, ?, ?, ?)", process, key?.time.microseconds ?? 0, key?.hash ?? 0,
        tables.labels.id(of: labels))
    }
    if !life.isConsistent || life.writtenWith.map({ $0 != labels }) == true, mislabelledFrom == nil {
      mislabelledFrom = key.map { Position(time: $0.time, rank: .min, hash: 0) } ?? .first
    }
  }

  private func beginLife(at segment: EventSegment) throws -> (labels: Labels, writtenWith: Labels?, isConsistent: Bool)
  {
    let labels = isNew ? Labels() : try tables.lifeLabels(process: process, life: segment.start.life)
    // Launches before this segment were written with the labels that the life had then.
    return (labels, segment.start.latestLaunch == nil ? nil : labels, true)
  }
}
