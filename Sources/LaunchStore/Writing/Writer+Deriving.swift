import LaunchFormats
import LaunchHistory
import LaunchModel
import LaunchSQLite

/// Brings launches into line with the events.
extension Writer {
  /// Joins and derives what has changed. With `deferring`, processes that were stored before wait for the end of the
  /// transaction, since the next batch is likely to change them again.
  func applyChanges(deferring: Bool = false) throws {
    for (scope, times) in changes.unjoined.sorted(by: { $0.key < $1.key }) { try join(scope: scope, changedAt: times) }
    for process in changes.arrivals.keys.sorted() {
      guard let events = changes.arrivals.removeValue(forKey: process), !events.isEmpty else { continue }
      if changes.newProcesses.contains(process) {
        try ProcessUpdate(writer: self, process: process).derive(new: consume events)
      } else {
        for time in events.map(\.time) { changes.mark(process, at: time) }
      }
    }
    let underived = changes.underived
    changes = Changes()
    if deferring {
      changes.underived = underived
    } else {
      for (process, times) in underived.sorted(by: { $0.key < $1.key }) {
        try ProcessUpdate(writer: self, process: process).derive(times)
      }
    }
    try rows.flush()
  }

  /// Keeps the rules, and derives every launch again by them.
  package func setRules(_ rules: RouteRules) throws {
    self.rules = rules
    kindIDs = Cache()
    try connection.run("UPDATE ledger SET rules = ?", rules.json)
    try deriveEverything()
  }

  /// Derives every launch by this release's rules.
  func upgrade(_ name: String) throws {
    let total = Double(
      try connection.integer("SELECT ifnull(max(id), 0) + (SELECT launches FROM ledger) FROM process") ?? 1)
    StoreActivity.shared.state = .upgrading(name: name, fraction: 0)
    try deriveEverything { StoreActivity.shared.state = .upgrading(name: name, fraction: Double($0) / max(total, 1)) }
    if try hasSecrets { StoreActivity.shared.noteSecrets(in: name) }
  }

  /// `progress` is told how many `launch` events and processes are done.
  func deriveEverything(progress: (_ done: Int) -> Void = { _ in }) throws {
    var done = 0
    listsChanges = false
    try tables.forEachStandaloneEvent { event in
      try rows.set(derived(from: event), ofLaunch: event.key)
      done += 1
      progress(done)
      return true
    }
    try tables.forEachProcess { id, _ in
      try deriveAgain(process: id)
      done += 1
      progress(done)
    }
    try connection.run("UPDATE ledger SET deriver_version = ?", Deriver.version)
    try packLaunches()
  }

  func deriveAgain(process: Int64) throws {
    try connection.run("DELETE FROM life WHERE process = ?", process)
    try ProcessUpdate(writer: self, process: process).derive(Int64.min...Int64.max)
    try rows.flush()
  }

  func derived(from event: Event) throws -> RowWriter.Derived {
    let launch = Launch(reportedBy: event, rules: rules)
    return RowWriter.Derived(
      kind: try tables.kinds.id(of: launch.kind),
      phases: try phaseList(of: launch).map { ($0, PhaseTimes.json(of: launch.phases)) })
  }

  /// With `mayGoOn`, it is the latest of its process, so that later events may yet be part of it.
  func insert(_ launch: Launch, of process: Int64, mayGoOn: Bool) throws {
    try rows.add(
      .init(
        process: process, launch: launch, kind: try tables.kinds.id(of: launch.kind),
        labels: try tables.labels.id(of: launch.labels),
        phaseList: try phaseList(of: launch)))
    countLaunches(1)
    guard listsChanges else { return }
    // A launch that was reported whole waits for nothing.
    receipt.changes.append(.stored(launch, isSettled: !mayGoOn || launch.kind.measure == "reported"))
  }

  func deleteLaunch(_ key: EventKey, of process: Int64? = nil) throws {
    guard try rows.deleteLaunch(key, of: process) else { return }
    countLaunches(-1)
    if listsChanges { receipt.changes.append(.removed(key)) }
  }

  private func phaseList(of launch: Launch) throws -> Int64? {
    launch.phases.isEmpty ? nil : try tables.phaseLists.id(of: PhaseList(launch.phases))
  }
}
