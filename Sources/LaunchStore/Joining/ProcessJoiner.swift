import LaunchModel
import LaunchSQLite

/// Brings together what several processes say of one launch.
///
/// What SpringBoard says of an app arrives in a stand-in process, named for the bundle id. Its true home is worked out
/// from the stored events alone, and again whenever more arrive near it. So it doesn't matter where an input ended.
struct ProcessJoiner {
  private let writer: Writer
  private var connection: Connection { writer.connection }
  /// The times of the new events, by scope.
  private var news: [String: ClosedRange<Int64>] = [:]

  init(writer: Writer) {
    self.writer = writer
  }

  mutating func note(_ process: ProcessKey, id: Int64, times: ClosedRange<Int64>, app: String?) throws {
    if let app { try connection.run("UPDATE process SET app = ? WHERE id = ? AND app IS NULL", app, id) }
    let known = news[process.scope] ?? times
    news[process.scope] = min(known.lowerBound, times.lowerBound)...max(known.upperBound, times.upperBound)
  }

  func join() throws {
    for (scope, times) in news.sorted(by: { $0.key < $1.key }) {
      guard try connection.integer("SELECT 1 FROM process WHERE scope = ? AND app IS NOT NULL LIMIT 1", scope) != nil
      else { continue }
      let near = (times.lowerBound - Microseconds.minute)...(times.upperBound + Microseconds.minute)
      var processes = try appProcesses(in: scope, near: near)
      let joined = try possibleTwins(among: processes, in: scope, near: near).filter {
        try joinTwin(of: $0, near: near)
      }
      if !joined.isEmpty { processes = try appProcesses(in: scope, near: near) }
      try houseRemarks(of: processes, in: scope, near: near)
    }
  }

  /// With each app's stand-in, and its last process before these times, which may still be alive.
  private func appProcesses(in scope: String, near times: ClosedRange<Int64>) throws -> [StoredProcess] {
    try StoredProcess.all(
      where: """
        app IS NOT NULL AND (name = app OR (last_ts >= ?2 AND first_ts <= ?3) OR id IN (
          SELECT id FROM (SELECT id, max(last_ts) FROM process WHERE scope = ?1 AND app <> name AND last_ts < ?2 GROUP BY app)))
        """, scope, times.lowerBound, times.upperBound, on: connection)
  }

  // MARK: SpringBoard's lines

  private func houseRemarks(of processes: [StoredProcess], in scope: String, near: ClosedRange<Int64>) throws {
    let apps = try Dictionary(grouping: processes) { $0.app ?? "" }.sorted { $0.key < $1.key }.map { name, processes in
      (name: name, processes: processes, runs: AppRun.all(in: try processes.flatMap { try $0.remarks() }))
    }
    let starts = apps.flatMap(\.runs).compactMap(\.startedAt).sorted()
    var changed: Set<Int64> = []
    for app in apps {
      let standIn = app.processes.first(where: \.isStandIn)?.id
      let finder = HomeFinder(
        among: app.processes.filter { !$0.isStandIn }, scope: scope, starts: starts, on: connection)
      for (remark, home) in try finder.homes(ofRemarksIn: app.runs.filter { !$0.isSettled(by: near, in: standIn) }) {
        // Format 2 kept no pids, so what it joined stays joined.
        if home == nil, remark.said.speaker == nil || remark.home == standIn { continue }
        let id =
          try home?.id ?? writer.identify(ProcessKey(name: app.name, scope: scope), times: remark.time...remark.time).id
        guard let old = remark.home, old != id else { continue }
        try writer.move([remark.key], from: old, to: id)
        changed.formUnion([old, id])
      }
    }
    for process in changed.sorted() { try writer.mend(process: process) }
  }

  // MARK: The app's own events

  /// Most logs have no process without a pid to be a twin of, which spares asking about each that has one.
  private func possibleTwins(among processes: [StoredProcess], in scope: String, near: ClosedRange<Int64>) throws
    -> [StoredProcess]
  {
    let times = (near.lowerBound - Microseconds.minute)...(near.upperBound + Microseconds.second)
    let launching = try StoredProcess.launching(in: times, scope: scope, on: connection)
    return launching.contains { $0.pid == nil && !$0.isStandIn }
      ? processes.filter { $0.pid != nil && !$0.isStandIn } : []
  }

  /// LaunchDBKit names its process itself. Where its events didn't come in the system's log, that process and the
  /// system's are one if they became active together. Returns whether it joined them.
  private func joinTwin(of process: StoredProcess, near: ClosedRange<Int64>) throws -> Bool {
    let activations = try process.times(of: [.didBecomeActive], in: near, by: .system)
    guard let first = activations.first, let last = activations.last,
      try process.times(of: [.didBecomeActive], in: near, by: .app).isEmpty
    else { return false }
    let slack = Microseconds.second / 4
    let around = (first - Microseconds.minute)...(first + Microseconds.second)
    let version = try process.labels(near: around)?.osVersion
    let twins = try StoredProcess.launching(in: around, scope: process.key.scope, on: connection).filter { other in
      guard other.pid == nil, let labels = try other.labels(near: around), labels.app == process.app,
        labels.osVersion == version || labels.osVersion == nil || version == nil
      else { return false }
      let own = try other.times(of: [.didBecomeActive], in: (first - slack)...(last + slack), by: .app)
      return !own.isEmpty && own.allSatisfy { time in activations.contains { abs($0 - time) <= slack } }
    }
    guard twins.count == 1 else { return false }
    try writer.move(process.eventKeys(), from: process.id, to: twins[0].id)
    for id in [process.id, twins[0].id] { try writer.mend(process: id) }
    return true
  }
}
