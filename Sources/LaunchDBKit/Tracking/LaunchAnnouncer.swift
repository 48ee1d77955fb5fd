import LaunchModel

/// Decides when a launch is complete, so that the kit can track it. It runs the collector's own rules over the app's
/// events, so the two can't disagree about what a launch is.
struct LaunchAnnouncer {
  /// No evidence joins a launch after this long a silence.
  static let settlingSeconds = 2.1

  private var deriver: Deriver
  /// The launches of the open segment that were announced already.
  private var announced: Set<EventKey> = []

  init(rules: RouteRules) {
    deriver = Deriver(rules: rules)
  }

  /// Returns the launches that `event` has made certain.
  mutating func take(_ event: Event) -> [Launch] {
    let closed = deriver.take(event)?.episodes.compactMap(\.launch) ?? []
    let certain = closed.filter { announced.remove($0.key) == nil }
    // The app may be suspended or killed at any time after it leaves the foreground.
    let isLeaving = [.resign, .background, .terminate].contains(event.attributes.callback?.role)
    return certain + (isLeaving ? settle() : [])
  }

  /// Returns the finished launches that are still unannounced, as they stand.
  mutating func settle() -> [Launch] {
    deriver.finish().episodes.compactMap(\.launch).filter {
      $0.kind.outcome != .incomplete && announced.insert($0.key).inserted
    }
  }
}
