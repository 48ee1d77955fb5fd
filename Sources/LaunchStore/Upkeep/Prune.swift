import LaunchModel
import LaunchSQLite

/// What `prune` removes. An event must meet every criterion that is set.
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
  package var payloads = 0
  /// Events that match, but that a launch which stays is made of or depends on.
  package var spared = 0
  /// Files that nothing is left of.
  var forgottenFiles = 0

  package var isEmpty: Bool { events + rejects + payloads == 0 }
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
      if !result.isEmpty || result.forgottenFiles > 0 { try compact() }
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
    try tables.forEachStandaloneEvent { event in
      if criteria.matches(event) { try deleteEvent(event.key, of: nil, remembering: criteria.before != nil) }
      return criteria.before.map { event.time < $0 } ?? true
    }
    try tables.forEachProcess { id, _ in spared += try prune(process: id, criteria) }

    try tables.forEachEvent(of: Self.nobody, joined: true) { event in
      if criteria.matches(event) { try deleteEvent(event.key, of: Self.nobody) }
      return true
    }
    changes = Changes()
    added.rejects -= try connection.run(
      "DELETE FROM reject WHERE (?1 IS NULL OR ts < ?1) AND (?2 IS NULL OR source = ?2) AND (?3 IS NULL OR run = ?3)",
      criteria.before?.microseconds, criteria.source, criteria.run)
    added.payloads -= try connection.run(
      """
      DELETE FROM histogram WHERE (?1 IS NULL OR ts < ?1)
        AND (?2 IS NULL OR source IN (SELECT id FROM source WHERE name = ?2))
        AND (?3 IS NULL OR labels IN (SELECT id FROM label_set WHERE run = ?3))
      """, criteria.before?.microseconds, criteria.source, criteria.run)
    try packLaunches()
    var result = PruneResult(
      events: -added.events, launches: -added.launches, rejects: -added.rejects, payloads: -added.payloads,
      spared: spared)
    if !result.isEmpty {
      try deleteUnusedValues()
      if criteria.before == nil { try deleteBookmarks(of: criteria) }
      try forgetWholeReadings(before: criteria.before)
    }
    result.forgottenFiles = try forgetNamesOfSpentFiles()
    return result
  }

  /// Returns how many matching events had to stay.
  private func prune(process: Int64, _ criteria: PruneCriteria) throws -> Int {
    if let before = criteria.before,
      try connection.integer("SELECT first_ts FROM process WHERE id = ?", process) ?? .max >= before.microseconds
    {
      return 0
    }
    guard let plan = try PrunePlan(process: process, criteria: criteria, tables: tables, rules: rules) else { return 0 }
    guard let anchors = try plan.anchorsNeeded() else { return plan.matching }
    var removed = 0
    try plan.walk(anchors: anchors) { event, fate in
      switch fate {
      case .goes:
        try deleteEvent(event.key, of: process, remembering: criteria.before != nil)
        removed += 1
      case .stays(let labels?):
        try connection.run(
          "UPDATE event SET labels = ? WHERE process = ? AND ts = ? AND rank = ? AND hash = ?",
          tables.labels.id(of: labels), joinedRow(of: event.key)?.process ?? process, event.time.microseconds,
          event.rank, event.key.hash)
      case .stays(nil): break
      }
    }
    if removed > 0 { try deriveAgain(process: process) }
    return plan.matching - removed
  }

  /// An import that is undone mustn't leave its names, labels and hosts in the file.
  func deleteUnusedValues() throws {
    try connection.execute("CREATE TEMP TABLE in_checkpoint (id INTEGER PRIMARY KEY)")
    var labelsIDs: Set<Int64> = []
    try connection.rows("SELECT checkpoint FROM membership WHERE checkpoint IS NOT NULL") { row in
      labelsIDs.insert(RowReader.labelsID(inCheckpoint: row.text() ?? ""))
      return true
    }
    for id in labelsIDs { try connection.run("INSERT INTO in_checkpoint VALUES (?)", id) }
    try connection.execute(
      """
      DELETE FROM label_set WHERE id NOT IN (SELECT labels FROM event) AND id NOT IN (SELECT labels FROM launch)
        AND id NOT IN (SELECT labels FROM life) AND id NOT IN (SELECT labels FROM histogram) AND id NOT IN in_checkpoint;
      DELETE FROM event_form WHERE id NOT IN (SELECT form FROM event)
        AND id NOT IN (SELECT form FROM launch WHERE form IS NOT NULL);
      DELETE FROM process WHERE id NOT IN (SELECT process FROM event) AND id NOT IN (SELECT process FROM membership);
      DELETE FROM launch_kind WHERE id NOT IN (SELECT kind FROM launch);
      DELETE FROM phase_list WHERE id NOT IN (SELECT phase_list FROM launch WHERE phase_list IS NOT NULL);
      DELETE FROM source WHERE id NOT IN (SELECT source FROM event)
        AND id NOT IN (SELECT source FROM launch WHERE source IS NOT NULL) AND id NOT IN (SELECT source FROM histogram);
      DROP TABLE in_checkpoint
      """)
    isStale = true
  }

  /// So that an import which is undone can be made again.
  private func deleteBookmarks(of criteria: PruneCriteria) throws {
    try connection.run(
      """
      DELETE FROM bookmark WHERE (?1 IS NULL OR source = ?1) AND (?2 IS NULL OR run = ?2)
        AND source NOT IN (SELECT name FROM source)
        AND NOT EXISTS (SELECT 1 FROM seen WHERE ts = 0 AND hash BETWEEN -file_version - length - 2 AND -file_version - 1)
      """, criteria.source, criteria.run)
  }
}
