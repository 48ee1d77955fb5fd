import LaunchModel

/// SpringBoard's lines about one run of an app, from its start until the next.
struct AppRun {
  /// Nil if the log begins after that, or dropped it.
  var startedAt: Int64?
  var pid: Int?
  var lines: [SpringBoardLine] = []
  /// When the next run began.
  var supersededAt = Int64.max

  /// Whether it is known to be one process's.
  var isIdentified: Bool { startedAt != nil || pid != nil }
  private var hasExited: Bool { lines.contains { $0.callback == .processExited } }

  /// `lines` are all about one app. Simulators that run side by side each have a SpringBoard of their own.
  static func all(in lines: [SpringBoardLine]) -> [AppRun] {
    var lines = lines.sorted { $0.position < $1.position }
    // The simulator's own requests go to the SpringBoard that speaks next.
    for index in lines.indices.dropLast().reversed()
    where lines[index].springBoard == nil && lines[index].isRequest {
      lines[index].springBoard = lines[index + 1].springBoard
    }
    return Dictionary(grouping: lines, by: \.springBoard).values.flatMap(runs)
  }

  private static func runs(ofOneSpringBoard lines: [SpringBoardLine]) -> [AppRun] {
    var runs = [AppRun()]
    for line in lines {
      let last = runs.count - 1
      if line.callback == .processExited, let pid = line.pid, pid != runs[last].pid,
        let earlier = runs.indices.suffix(3).last(where: { runs[$0].pid == pid })
      {
        runs[earlier].lines.append(line)
        continue
      }
      if runs[last].isFollowed(by: line) {
        let requests = line.callback == .processExited ? [] : runs[last].takeRequests(before: line)
        runs[last].supersededAt = line.time
        let isStart = line.callback?.role == .startMarker
        runs.append(AppRun(startedAt: isStart ? line.time : nil, lines: requests))
      }
      runs[runs.count - 1].lines.append(line)
      runs[runs.count - 1].pid = runs[runs.count - 1].pid ?? line.pid
    }
    return runs.filter { !$0.lines.isEmpty }
  }

  private func isFollowed(by line: SpringBoardLine) -> Bool {
    switch line.callback {
    // Console.app can hold a line several times, microseconds apart.
    case .bootstrap: startedAt.map { line.time - $0 > Microseconds.second || hasExited } ?? true
    case .bootstrapSuccess: startedAt == nil || pid.map { $0 != line.pid } ?? isPastBootstrap(at: line.time)
    case .processExited: pid != nil && line.pid != nil && pid != line.pid
    default: lines.last?.callback == .processExited
    }
  }

  /// Whether a `Bootstrap success!` now can't be this run's own, which the log must then have dropped.
  private func isPastBootstrap(at time: Int64) -> Bool {
    hasExited || lines.contains { $0.callback == .sceneReady } || time - (startedAt ?? time) > Window.silence
  }

  /// The requests that nothing has come of are the next run's.
  private mutating func takeRequests(before next: SpringBoardLine) -> [SpringBoardLine] {
    let recent = lines.reversed().prefix { line in
      let window = line.callback == .linkRequest ? Window.link : Window.request
      return (line.isRequest && next.time - line.time <= window) || line.callback == .processExited
    }
    lines.removeLast(recent.count)
    lines += recent.filter { !$0.isRequest }
    return recent.filter(\.isRequest).reversed()
  }
}
