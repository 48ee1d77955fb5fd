import LaunchModel
import LaunchSQLite

/// What to remove. Whatever is given must all hold.
package struct PruneCriteria: Sendable {
  package var before: Timestamp?
  package var source: String?
  package var run: String?

  package init(before: Timestamp? = nil, source: String? = nil, run: String? = nil) {
    self.before = before
    self.source = source
    self.run = run
  }

  func matches(_ event: Event, runOfLife: String? = nil) -> Bool {
    (before.map { event.time < $0 } ?? true) && (source.map { event.source == $0 } ?? true)
      && (run.map { (event.labels.says(.run) ? event.labels.run : runOfLife ?? event.labels.run) == $0 } ?? true)
  }
}

package struct PruneResult: Equatable, Sendable {
  package var events = 0
  package var launches = 0
  package var rejects = 0
  /// Events that match, but that a launch which stays is made of or depends on.
  package var spared = 0
}

extension Store {
  /// Removes whole launches, and leaves every other launch exactly as it is.
  package func prune(_ criteria: PruneCriteria, dryRun: Bool) throws -> PruneResult {
    struct Rehearsal: Error { let result: PruneResult }
    do {
      let result = try write { writer in
        let result = try writer.prune(criteria)
        if dryRun { throw Rehearsal(result: result) }
        return result
      }
      if result.events + result.rejects > 0 { try compact() }
      return result
    } catch let rehearsal as Rehearsal {
      return rehearsal.result
    }
  }
}

extension Writer {
  fileprivate func prune(_ criteria: PruneCriteria) throws -> PruneResult {
    listsChanges = false
    var spared = 0
    var doomed: [Event] = []
    // Each is deleted only once the walk has gone past it.
    func deleteDoomed() throws {
      for event in doomed {
        try delete("launch WHERE ts = ? AND hash = ?", event.key)
        try forget(event, criteria)
      }
      added.launches -= doomed.count
      doomed = []
    }
    try tables.forEachStandaloneEvent { event in
      if doomed.count >= 1000 { try deleteDoomed() }
      if criteria.matches(event) { doomed.append(event) }
      return criteria.before.map { event.time < $0 } ?? true
    }
    try deleteDoomed()
    try tables.forEachProcess { id, _ in spared += try prune(process: id, criteria) }

    added.rejects -= try connection.run(
      "DELETE FROM reject WHERE (?1 IS NULL OR ts < ?1) AND (?2 IS NULL OR source = ?2) AND (?3 IS NULL OR run = ?3)",
      criteria.before?.microseconds, criteria.source, criteria.run)
    return PruneResult(events: -added.events, launches: -added.launches, rejects: -added.rejects, spared: spared)
  }

  /// Returns how many matching events had to stay.
  private func prune(process: Int64, _ criteria: PruneCriteria) throws -> Int {
    if let before = criteria.before,
      try connection.integer("SELECT min(ts) FROM event WHERE process = ?", process) ?? .max >= before.microseconds
    {
      return 0
    }
    let plan = PrunePlan(events: try tables.allEvents(of: process), criteria: criteria, rules: rules)
    guard !plan.doomed.isEmpty else { return plan.spared }

    let place = "process = ? AND ts = ? AND rank = ? AND hash = ?"
    for event in plan.doomed {
      try connection.run(
        "DELETE FROM event WHERE \(place)", process, event.time.microseconds, event.rank, event.key.hash)
      added.launches -= try delete("launch WHERE ts = ? AND hash = ?", event.key)
      try forget(event, criteria)
    }
    for event in plan.relabelled {
      try connection.run(
        "UPDATE event SET labels = ? WHERE \(place)", tables.labels.id(of: event.labels), process,
        event.time.microseconds, event.rank, event.key.hash)
    }
    try connection.run("DELETE FROM life WHERE process = ?", process)
    if plan.keepsAnything {
      try deriveAgain(process: process)
    } else {
      try connection.run("DELETE FROM process WHERE id = ?", process)
    }
    return plan.spared
  }

  /// Lets an event be ingested again. One that aged out untimed stays known: it would come back dated today.
  private func forget(_ event: Event, _ criteria: PruneCriteria) throws {
    added.events -= 1
    try delete("seen WHERE ts = ? AND hash = ?", event.key)
    guard let clock = event.writtenClock, criteria.before == nil || event.attributes.precision != .untimed else {
      return
    }
    try delete("seen WHERE ts = ? AND hash = ?", EventKey(time: Timestamp(microseconds: clock), hash: ~event.key.hash))
  }

  @discardableResult
  private func delete(_ rows: String, _ key: EventKey) throws -> Int {
    try connection.run("DELETE FROM \(rows)", key.time.microseconds, key.hash)
  }
}
