import LaunchModel
import LaunchSQLite

/// Brings together what several processes say of one launch.
///
/// What SpringBoard says of an app arrives in a stand-in process, named for the bundle id. Its true home is worked out
/// from the stored events alone, and again whenever more arrive near it. So it doesn't matter where an input ended.
struct ProcessJoiner {
  private static let second = Microseconds.second
  private static let minute = 60 * second
  private static let startMarkers = Callback.allCases.filter {
    !$0.isAboutAnother && ($0.role == .startMarker || $0.role == .sceneConnect)
  }
  private static let comingForward: [Callback] = [.willEnterForeground, .firstFramePresented, .launchMeasured]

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
      let near = (times.lowerBound - Self.minute)...(times.upperBound + Self.minute)
      guard try connection.integer("SELECT 1 FROM process WHERE scope = ? AND app IS NOT NULL LIMIT 1", scope) != nil
      else { continue }
      for process in try appProcesses(in: scope, near: near) where !process.isStandIn {
        try joinTwin(of: process, near: near)
      }
      let processes = try appProcesses(in: scope, near: near)
      let runs = try Dictionary(grouping: processes, by: \.app).mapValues {
        AppRun.all(in: try $0.flatMap { try $0.remarks() })
      }
      let starts = runs.values.joined().compactMap(\.startedAt).sorted()
      var changed: Set<Int64> = []
      for (app, runs) in runs.sorted(by: { $0.key ?? "" < $1.key ?? "" }) {
        guard let app else { continue }
        changed.formUnion(
          try house(
            runs, of: ProcessKey(name: app, scope: scope), among: processes.filter { $0.app == app && !$0.isStandIn },
            starts: starts))
      }
      for process in changed.sorted() { try writer.mend(process: process) }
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

  /// Moves each remark to its home, and returns the processes that this changes.
  private func house(_ runs: [AppRun], of app: ProcessKey, among known: [StoredProcess], starts: [Int64]) throws -> Set<
    Int64
  > {
    let owners = try runs.map { try owner(of: $0, app: app, among: known, starts: starts) }
    let owned = Set(owners.compactMap { $0?.id })
    let lives = try known.compactMap { process in try process.firstOwnTime().map { (process: process, first: $0) } }
      .sorted { $0.first < $1.first }
    let unowned = lives.filter { !owned.contains($0.process.id) }
    var changed: Set<Int64> = []
    for (run, owner) in zip(runs, owners) {
      for remark in run.remarks {
        var home = owner
        if remark.callback?.role != .startMarker, remark.said.pid == nil {
          // The log may have dropped SpringBoard's lines of a start, or never had them.
          let isIdentified = run.startedAt != nil || run.pid != nil
          let others = (isIdentified ? unowned : lives).filter {
            $0.first > run.startedAt ?? .min && $0.first <= remark.time + 5 * Self.second
          }
          home = try nearest(
            to: remark, among: others.isEmpty ? [] : [owner].compactMap { $0 } + others.suffix(3).map(\.process))
          if home == nil, !isIdentified {
            let soon = (remark.time - Self.second)...(remark.time + (remark.isRequest ? 5 : 1) * Self.second)
            home = try onlyStranger(logging: Self.comingForward, in: soon, scope: app.scope)
          }
          home = home ?? others.last { $0.first <= remark.time }?.process ?? owner
        }
        // Format 2 kept no pids, so what it joined stays joined.
        let id = try home?.id ?? (remark.said.speaker == nil ? remark.home : standIn(for: app, at: remark.time))
        guard id != remark.home else { continue }
        try writer.move([remark.key], from: remark.home, to: id)
        changed.formUnion([remark.home, id])
      }
    }
    return changed
  }

  /// The process that came forward nearest to the remark, if any did.
  private func nearest(to remark: Remark, among processes: [StoredProcess]) throws -> StoredProcess? {
    let near = (remark.time - 5 * Self.second)...(remark.time + 5 * Self.second)
    let distances = try processes.flatMap { process in
      try process.times(of: Self.comingForward + Self.startMarkers, in: near).map {
        (process: process, distance: abs($0 - remark.time))
      }
    }
    return distances.min { $0.distance < $1.distance }?.process
  }

  /// The process that has the run's pid, or else that started just after it did.
  private func owner(of run: AppRun, app: ProcessKey, among known: [StoredProcess], starts: [Int64]) throws
    -> StoredProcess?
  {
    let first = run.startedAt ?? run.remarks[0].time
    let soon = (first - (run.startedAt == nil ? Self.minute : Self.second))...min(first + Self.minute, run.supersededAt)
    if let pid = run.pid {
      if let process = known.last(where: { $0.key.pid == pid }) { return process }
      let launching = try StoredProcess.launching(in: soon, scope: app.scope, on: connection)
      if let process = launching.first(where: { $0.key.pid == pid && $0.app == nil }) { return process }
    }
    let possible = known.filter { $0.key.pid == nil || run.pid == nil }
    guard run.startedAt != nil else {
      return try run.pid == nil ? nil : possible.last { try $0.firstOwnTime() ?? .max <= first }
    }
    for process in possible where try !process.times(of: Self.startMarkers, in: soon).isEmpty { return process }

    // A process that has no pid and never names its scene is that of the app which was bootstrapped last.
    let end = min(first + 20 * Self.second, starts.first { $0 > first } ?? .max)
    return try onlyStranger(logging: Self.startMarkers, in: first...end, scope: app.scope).flatMap {
      $0.key.pid == nil || run.pid == nil ? $0 : nil
    }
  }

  /// The one process of no known app that logged such a callback then.
  private func onlyStranger(logging callbacks: [Callback], in times: ClosedRange<Int64>, scope: String) throws
    -> StoredProcess?
  {
    let found = try StoredProcess.launching(in: times, scope: scope, on: connection).filter {
      try $0.app == nil && !$0.times(of: callbacks, in: times).isEmpty
        && ($0.key.pid != nil || $0.labels(near: times)?.app?.isBundleID != true)
    }
    return found.count == 1 ? found[0] : nil
  }

  private func standIn(for app: ProcessKey, at time: Int64) throws -> Int64 {
    try writer.identify(app, times: time...time).id
  }

  // MARK: The app's own events

  /// LaunchDBKit names its process itself. Where its events didn't come in the system's log, that process and the
  /// system's are one if they became active together.
  private func joinTwin(of process: StoredProcess, near: ClosedRange<Int64>) throws {
    guard process.key.pid != nil else { return }
    let activations = try process.times(of: [.didBecomeActive], in: near, by: .system)
    guard let first = activations.first, let last = activations.last,
      try process.times(of: [.didBecomeActive], in: near, by: .app).isEmpty
    else { return }
    let slack = Self.second / 4
    let around = (first - Self.minute)...(first + Self.second)
    let version = try process.labels(near: around)?.osVersion
    let twins = try StoredProcess.launching(in: around, scope: process.key.scope, on: connection).filter { other in
      guard other.key.pid == nil, let labels = try other.labels(near: around), labels.app == process.app,
        labels.osVersion == version || labels.osVersion == nil || version == nil
      else { return false }
      let own = try other.times(of: [.didBecomeActive], in: (first - slack)...(last + slack), by: .app)
      return !own.isEmpty && own.allSatisfy { time in activations.contains { abs($0 - time) <= slack } }
    }
    guard twins.count == 1 else { return }
    try writer.move(process.eventKeys(), from: process.id, to: twins[0].id)
    for id in [process.id, twins[0].id] { try writer.mend(process: id) }
  }
}
