/// What the app was doing when it was opened.
package enum StartState: String, CaseIterable, Sendable {
  case notLoaded = "not_loaded"
  case prewarmed, backgrounded, active, unknown

  /// Whether the launch began a process.
  package var isStart: Bool { self == .notLoaded || self == .prewarmed }
}

/// How far a launch got.
package enum Outcome: String, CaseIterable, Sendable {
  case foreground, background, incomplete
}

/// What cut an incomplete launch short.
package enum Ending: String, CaseIterable, Sendable {
  /// It went to the background: the user gave up.
  case left
  case exited
}

/// `UIApplication.State`, as printed with a callback.
package enum AppState: String, CaseIterable, Sendable {
  case active, inactive, background
}

@usableFromInline
package enum EventType: String, CaseIterable, Sendable {
  case launch, lifecycle, track
}

/// How well an event's time is known.
@usableFromInline
package enum TimePrecision: Int64, CaseIterable, Sendable {
  case exact
  /// From a console line in whole seconds, which is too coarse for a duration.
  case seconds
  /// Given by launchdb, to keep the event in its order.
  case untimed

  package var name: String {
    switch self {
    case .exact: "exact"
    case .seconds: "seconds"
    case .untimed: "untimed"
    }
  }
}

/// Who logged an event.
@usableFromInline
package enum Reporter: Int64, CaseIterable, Sendable {
  /// The app's own logging, or whatever writes launchdb's events.
  case app
  /// UIKit or SpringBoard, about the app.
  case system
  /// An analytics SDK, which tells of openings and links but not of callbacks.
  case analytics
}
