import LaunchModel

/// Finds the process that each of SpringBoard's lines about one app is about.
struct OwnerFinder {
  let app: String
  let processes: [LoggedProcess]
  let signs: LaunchSigns
  /// When SpringBoard started any app, in order.
  let bootstraps: [Int64]

  /// A line has no owner if no process of the app's own is known for it.
  func owners(ofLinesIn runs: [AppRun]) -> [(line: SpringBoardLine, owner: LoggedProcess?)] {
    let known = processes.filter { $0.apps.contains(app) }
    let knownByPID = Dictionary(known.map { ($0.pid, $0) }) { $1 }
    let owners = runs.map { owner(of: $0, known: known, byPID: knownByPID) }
    // A run that is known only by its exit has none of its other lines.
    let owned = Set(zip(runs, owners).compactMap { $0.startedAt == nil ? nil : $1?.key })
    let unowned = known.filter { !owned.contains($0.key) }
    return zip(runs, owners).flatMap { run, owner in
      run.lines.map { line in
        guard line.callback?.role != .startMarker, line.pid == nil else { return (line, owner) }
        return (line, self.owner(of: line, in: run, ownedBy: owner, among: run.isIdentified ? unowned : known))
      }
    }
  }

  /// The process that has the run's pid, or else that started just after it did.
  private func owner(of run: AppRun, known: [LoggedProcess], byPID: [Int?: LoggedProcess]) -> LoggedProcess? {
    let first = run.startedAt ?? run.lines[0].time
    let lead = run.startedAt == nil ? Microseconds.minute : Microseconds.second
    let soon = signs[(first - lead)...max(min(first + Microseconds.minute, run.supersededAt), first)]
    if let pid = run.pid, let process = byPID[pid] ?? soon.first(where: { $0.process.pid == pid })?.process {
      return process
    }
    func isPossible(_ process: LoggedProcess) -> Bool { process.pid == nil || run.pid == nil }
    guard run.startedAt != nil else {
      return run.pid == nil ? nil : known.last { isPossible($0) && $0.firstTime <= first }
    }
    if let start = soon.first(where: { $0.isStart && isPossible($0.process) && $0.process.apps.contains(app) }) {
      return start.process
    }
    // A process that has no pid and never names its scene is that of the app which was bootstrapped last.
    let next = bootstraps[bootstraps.partitioningIndex(where: { $0 > first })...].first ?? .max
    return onlyStranger(among: signs[first...min(first + Window.silence, next)].filter(\.isStart))
      .flatMap { isPossible($0) ? $0 : nil }
  }

  /// The log may have dropped SpringBoard's lines of a start, or never had them. So a line that names no pid may be
  /// about a process that began later than its run's.
  private func owner(
    of line: SpringBoardLine, in run: AppRun, ownedBy owner: LoggedProcess?, among others: [LoggedProcess]
  )
    -> LoggedProcess?
  {
    let begun = others[..<others.partitioningIndex(where: { $0.firstTime > line.time + Window.request })]
    let later = begun[begun.partitioningIndex(where: { $0.firstTime > run.startedAt ?? .min })...]
    if !later.isEmpty {
      let near = signs[(line.time - Window.request)...(line.time + Window.request)].filter { sign in
        sign.process === owner || later.suffix(3).contains { $0 === sign.process }
      }
      if let nearest = near.min(by: { abs($0.time - line.time) < abs($1.time - line.time) }) { return nearest.process }
    }
    let end = line.time + (line.isRequest ? Window.request : Microseconds.second)
    if !run.isIdentified,
      let stranger = onlyStranger(among: signs[(line.time - Microseconds.second)...end].filter { !$0.isStart })
    {
      return stranger
    }
    return later.last { $0.firstTime <= line.time } ?? owner
  }

  /// The one process of no known app that gave any of these signs.
  private func onlyStranger(among signs: [LaunchSigns.Sign]) -> LoggedProcess? {
    let strangers = signs.map(\.process).filter {
      $0.apps.isEmpty && ($0.pid != nil || $0.label(.app)?.isBundleID != true)
    }
    return strangers.allSatisfy { $0 === strangers.first } ? strangers.first : nil
  }
}
