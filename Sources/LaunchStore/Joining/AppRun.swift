import LaunchModel

/// One run of an app, as SpringBoard tells it.
struct AppRun {
  /// Nil if the log begins after that, or dropped it.
  var startedAt: Int64?
  var pid: Int?
  var remarks: [Remark] = []
  /// When the next run began.
  var supersededAt = Int64.max

  /// Whether it is known to be one process's.
  var isIdentified: Bool { startedAt != nil || pid != nil }
  private var hasExited: Bool { remarks.contains { $0.callback == .processExited } }

  /// Whether events at these times can't change where its remarks belong, nor it where those of others do.
  func isSettled(by times: ClosedRange<Int64>, in standIn: Int64?) -> Bool {
    guard let startedAt, remarks.allSatisfy({ $0.home == standIn }) else { return false }
    let end = max(supersededAt, remarks[remarks.count - 1].time)
    return end < times.lowerBound || min(startedAt, remarks[0].time) > times.upperBound
  }

  /// `remarks` are all about one app. Simulators that run side by side each have a SpringBoard of their own.
  static func all(in remarks: [Remark]) -> [AppRun] {
    var remarks = remarks.sorted { $0.position < $1.position }
    // The simulator's own requests go to the SpringBoard that speaks next.
    for index in remarks.indices.dropLast().reversed()
    where remarks[index].said.speaker == nil && remarks[index].isRequest {
      remarks[index].said.speaker = remarks[index + 1].said.speaker
    }
    return Dictionary(grouping: remarks, by: \.said.speaker).values.flatMap(runs)
  }

  private static func runs(ofOneSpringBoard remarks: [Remark]) -> [AppRun] {
    var runs = [AppRun()]
    for remark in remarks {
      let last = runs.count - 1
      if remark.callback == .processExited, let pid = remark.said.pid, pid != runs[last].pid,
        let earlier = runs.indices.suffix(3).last(where: { runs[$0].pid == pid })
      {
        runs[earlier].remarks.append(remark)
        continue
      }
      if runs[last].isFollowed(by: remark) {
        let requests = remark.callback == .processExited ? [] : runs[last].takeRequests(before: remark)
        runs[last].supersededAt = remark.time
        let isStart = remark.callback?.role == .startMarker
        runs.append(AppRun(startedAt: isStart ? remark.time : nil, remarks: requests))
      }
      runs[runs.count - 1].remarks.append(remark)
      runs[runs.count - 1].pid = runs[runs.count - 1].pid ?? remark.said.pid
    }
    return runs.filter { !$0.remarks.isEmpty }
  }

  private func isFollowed(by remark: Remark) -> Bool {
    switch remark.callback {
    // Console.app can hold a line several times, microseconds apart.
    case .bootstrap: startedAt.map { remark.time - $0 > Microseconds.second || hasExited } ?? true
    case .bootstrapSuccess: startedAt == nil || pid.map { $0 != remark.said.pid } ?? isPastBootstrap(at: remark.time)
    case .processExited: pid != nil && remark.said.pid != nil && pid != remark.said.pid
    default: remarks.last?.callback == .processExited
    }
  }

  /// Whether a `Bootstrap success!` now can't be this run's own, which the log must then have dropped.
  private func isPastBootstrap(at time: Int64) -> Bool {
    hasExited || remarks.contains { $0.callback == .sceneReady } || time - (startedAt ?? time) > Window.silence
  }

  /// The requests that nothing has come of are the next run's.
  private mutating func takeRequests(before next: Remark) -> [Remark] {
    let recent = remarks.reversed().prefix { remark in
      let window = remark.callback == .linkRequest ? Window.link : Window.request
      return (remark.isRequest && next.time - remark.time <= window) || remark.callback == .processExited
    }
    remarks.removeLast(recent.count)
    remarks += recent.filter { !$0.isRequest }
    return recent.filter(\.isRequest).reversed()
  }
}
