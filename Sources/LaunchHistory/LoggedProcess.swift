import LaunchModel

/// A process and the events that it logged itself.
final class LoggedProcess {
  let key: ProcessKey
  /// In order, and never empty.
  let events: [Event]
  let pid: Int?
  /// The bundle ids that the system's lines give it. A pid that was used twice can give it two.
  let apps: Set<String>

  init(_ key: ProcessKey, events: [Event]) {
    self.key = key
    self.events = events
    pid = key.pid ?? events.lazy.compactMap { $0.process?.pid }.first
    apps = Set(events.compactMap(\.labels.bundleID))
  }

  var firstTime: Int64 { events[0].time.microseconds }

  func label(_ label: Label) -> String? {
    (events.first { $0.labels.says(label) } ?? events.first { $0.labels[label] != nil })?.labels[label]
  }

  func activations(by reporter: Reporter) -> [Int64] {
    events.filter { $0.attributes.callback == .didBecomeActive && $0.attributes.reporter == reporter }
      .map(\.time.microseconds)
  }

  /// Its events, cut where UIKit starts again. One name serves every run of an app where the log has no pids.
  var runs: [ArraySlice<Event>] {
    let starts = events.indices.filter { events[$0].attributes.callback == .uikitInit }
    // Console.app can hold a line several times, microseconds apart.
    let cuts = zip(starts, starts.dropFirst()).filter { events[$1].time - events[$0].time > Microseconds.second }.map(
      \.1)
    let first = starts.first.flatMap { events[$0].time - events[0].time > Window.silence ? [$0] : nil } ?? []
    return zip([0] + first + cuts, first + cuts + [events.count]).map { events[$0..<$1] }
  }
}

/// The moments at which any process started or came forward, in order.
struct LaunchSigns {
  struct Sign {
    let time: Int64
    let isStart: Bool
    let process: LoggedProcess
  }

  private let all: [Sign]

  init(of processes: [LoggedProcess]) {
    all = processes.flatMap { process in
      process.events.compactMap { event -> Sign? in
        guard let callback = event.attributes.callback else { return nil }
        let isStart = callback.role == .startMarker || callback.role == .sceneConnect
        guard isStart || callback == .willEnterForeground || callback.isAppleTiming else { return nil }
        return Sign(time: event.time.microseconds, isStart: isStart, process: process)
      }
    }.sorted { $0.time < $1.time }
  }

  subscript(times: ClosedRange<Int64>) -> ArraySlice<Sign> {
    all[
      all.partitioningIndex(where: { $0.time >= times.lowerBound }
      )..<all.partitioningIndex(where: { $0.time > times.upperBound })]
  }
}
