import LaunchModel

/// An event that SpringBoard or the simulator logged about an app. It is stored under the app's bundle id, as a
/// placeholder for a process that the line mostly doesn't name.
struct SpringBoardLine {
  let event: Event
  let app: String
  /// The pid of the SpringBoard that logged it, which tells simulators apart.
  var springBoard: Int?

  init?(_ event: Event) {
    guard event.isLoggedAboutApp, let app = event.labels.bundleID else { return nil }
    self.event = event
    self.app = app
    springBoard = event.loggedBy.flatMap { $0.hasPrefix("SpringBoard") ? ProcessKey(name: $0).pid : nil }
  }

  var position: Position { event.position }
  var time: Int64 { event.time.microseconds }
  var callback: Callback? { event.attributes.callback }
  /// The app's, in the few lines that give it.
  var pid: Int? { event.pid }
  /// Whether it comes before the launch that it is part of.
  var isRequest: Bool { callback?.role == .request && callback != .scenePreparing }
}

extension Event {
  var isLoggedAboutApp: Bool { attributes.reporter == .system && attributes.callback?.isAboutAnother == true }
}
