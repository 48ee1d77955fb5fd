import LaunchModel
import LaunchSQLite

/// Finds the process in which each of SpringBoard's remarks about one app belongs.
struct HomeFinder {
  private typealias Life = (process: StoredProcess, first: Int64)

  private static let startMarkers = Callback.allCases.filter {
    !$0.isAboutAnother && ($0.role == .startMarker || $0.role == .sceneConnect)
  }
  private static let comingForward: [Callback] = [.willEnterForeground, .firstFramePresented, .launchMeasured]

  private let scope: String
  /// The app's own processes.
  private let known: [StoredProcess]
  private let knownByPID: [Int?: StoredProcess]
  /// When SpringBoard started any app, in order.
  private let starts: [Int64]
  private let connection: Connection

  init(among known: [StoredProcess], scope: String, starts: [Int64], on connection: Connection) {
    self.scope = scope
    self.known = known
    knownByPID = Dictionary(known.map { ($0.pid, $0) }) { $1 }
    self.starts = starts
    self.connection = connection
  }

  /// A remark has no home if no process of the app's own is known for it.
  func homes(ofRemarksIn runs: [AppRun]) throws -> [(remark: Remark, home: StoredProcess?)] {
    let owners = try runs.map(owner)
    // A run that is known only by its exit has none of its other remarks.
    let owned = Set(zip(runs, owners).compactMap { $0.startedAt == nil ? nil : $1?.id })
    let lives: [Life] = try known.compactMap { process in try process.firstOwnTime().map { (process, $0) } }
      .sorted { $0.first < $1.first }
    let unowned = lives.filter { !owned.contains($0.process.id) }
    return try zip(runs, owners).flatMap { run, owner in
      try run.remarks.map { remark in
        guard remark.callback?.role != .startMarker, remark.said.pid == nil else { return (remark, owner) }
        return (remark, try home(of: remark, in: run, ownedBy: owner, among: run.isIdentified ? unowned : lives))
      }
    }
  }

  /// The log may have dropped SpringBoard's lines of a start, or never had them. So a remark that names no pid may be
  /// about a process that began later than its run's.
  private func home(of remark: Remark, in run: AppRun, ownedBy owner: StoredProcess?, among lives: [Life]) throws
    -> StoredProcess?
  {
    let later = lives.filter { $0.first > run.startedAt ?? .min && $0.first <= remark.time + Window.request }
    if !later.isEmpty,
      let home = try nearest(to: remark, among: [owner].compactMap { $0 } + later.suffix(3).map(\.process))
    {
      return home
    }
    if !run.isIdentified {
      let end = remark.time + (remark.isRequest ? Window.request : Microseconds.second)
      if let home = try onlyStranger(logging: Self.comingForward, in: (remark.time - Microseconds.second)...end) {
        return home
      }
    }
    return later.last { $0.first <= remark.time }?.process ?? owner
  }

  /// The process that came forward nearest to the remark, if any did.
  private func nearest(to remark: Remark, among processes: [StoredProcess]) throws -> StoredProcess? {
    let near = (remark.time - Window.request)...(remark.time + Window.request)
    let distances = try processes.flatMap { process in
      try process.times(of: Self.comingForward + Self.startMarkers, in: near).map {
        (process: process, distance: abs($0 - remark.time))
      }
    }
    return distances.min { $0.distance < $1.distance }?.process
  }

  /// The process that has the run's pid, or else that started just after it did.
  private func owner(of run: AppRun) throws -> StoredProcess? {
    let first = run.startedAt ?? run.remarks[0].time
    let lead = run.startedAt == nil ? Microseconds.minute : Microseconds.second
    let soon = (first - lead)...min(first + Microseconds.minute, run.supersededAt)
    if let pid = run.pid {
      if let process = knownByPID[pid] { return process }
      let launching = try StoredProcess.launching(in: soon, scope: scope, on: connection)
      if let process = launching.first(where: { $0.pid == pid && $0.app == nil }) { return process }
    }
    let possible = known.filter { $0.pid == nil || run.pid == nil }
    guard run.startedAt != nil else {
      return try run.pid == nil ? nil : possible.last { try $0.firstOwnTime() ?? .max <= first }
    }
    for process in possible
    where try process.lifetime.overlaps(soon) && !process.times(of: Self.startMarkers, in: soon).isEmpty {
      return process
    }

    // A process that has no pid and never names its scene is that of the app which was bootstrapped last.
    let end = min(first + Window.silence, starts.first { $0 > first } ?? .max)
    return try onlyStranger(logging: Self.startMarkers, in: first...end).flatMap {
      $0.pid == nil || run.pid == nil ? $0 : nil
    }
  }

  /// The one process of no known app that logged such a callback then.
  private func onlyStranger(logging callbacks: [Callback], in times: ClosedRange<Int64>) throws -> StoredProcess? {
    let found = try StoredProcess.launching(in: times, scope: scope, on: connection).filter {
      try $0.app == nil && !$0.times(of: callbacks, in: times).isEmpty
        && ($0.pid != nil || $0.labels(near: times)?.app?.isBundleID != true)
    }
    return found.count == 1 ? found[0] : nil
  }
}
