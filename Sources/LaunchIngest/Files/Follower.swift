import LaunchModel
import LaunchStore

/// Prints each launch of a live log once, as soon as later events can no longer change it.
struct Follower {
  private let announce: (Launch, _ sender: String) -> Void
  private var waiting: [EventKey: (launch: Launch, since: Double, sender: String)] = [:]
  /// The latest announced, since a launch can still change after it has gone quiet.
  private var announced: [EventKey] = []

  init(announce: @escaping (Launch, _ sender: String) -> Void) {
    self.announce = announce
  }

  var isWaiting: Bool { !waiting.isEmpty }

  mutating func take(_ changes: [LaunchChange], from sender: String = "", at now: Double) {
    for change in changes {
      switch change {
      case .stored(let launch, let isSettled):
        if isSettled { waiting[launch.key] = nil }
        if isSettled { say(launch, from: sender) } else { waiting[launch.key] = (launch, now, sender) }
      case .removed(let key): waiting[key] = nil
      }
    }
  }

  /// Announces the launches that have gone unchanged for longer than late evidence is waited for. With no `now`, the
  /// input has ended, and that is all of them.
  mutating func settle(at now: Double?) {
    let due = waiting.values.filter { launch, since, _ in
      now.map { $0 - since >= Self.patience(for: launch) } ?? true
    }
    for (launch, _, sender) in due.sorted(by: { $0.launch.key.time < $1.launch.key.time }) {
      waiting[launch.key] = nil
      say(launch, from: sender)
    }
  }

  private static func patience(for launch: Launch) -> Double {
    switch launch.kind.outcome {
    case .foreground: launch.kind.startState == .active ? 2.25 : 1.25
    case .background: 2.25
    case .incomplete: 60
    }
  }

  private mutating func say(_ launch: Launch, from sender: String) {
    guard !announced.contains(launch.key) else { return }
    if announced.count == 256 { announced.removeFirst(128) }
    announced.append(launch.key)
    announce(launch, sender)
  }
}
