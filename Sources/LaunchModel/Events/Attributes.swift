extension Event {
  /// The fields that many events share, which the store keeps once.
  package struct Attributes: Equatable, Fingerprinted {
    package var type: EventType
    /// A lifecycle event's callback, if its name is a known one.
    package var callback: Callback?
    /// The name of a track event, or of a callback that isn't known.
    package var ownName: String?
    /// Whether the callback was a scene's, not the application's.
    package var isScene = false
    package var state: AppState?
    package var prewarmed = false
    package var route: Route?
    /// A route's name as it was written, if that may hold a secret, which its snake_case would hide. It isn't stored.
    package var writtenRoute: String?
    package var activityType: String?
    package var handled: Bool?
    package var startState: StartState?
    package var outcome: Outcome?
    package var measure: String?
    package var precision = TimePrecision.exact
    package var reporter = Reporter.app
    /// Whether a `willEnterForeground` was the app delegate's own method, which UIKit never calls during a start.
    package var isFromAppDelegate = false
    /// Whether a printed push had `content-available` and no alert.
    package var isSilentPush = false

    package init(type: EventType) {
      self.type = type
    }

    package var name: String? { callback?.rawValue ?? ownName }

    /// In any case: `Ready` keeps its spelling, which is part of its identity.
    @inline(__always) package var isReady: Bool {
      callback == .ready || (type == .lifecycle && ownName?.lowercased() == Callback.ready.rawValue)
    }

    package mutating func setRoute(named text: String, url: String? = nil) {
      route = Route(named: text, url: url)
      writtenRoute = text.withBytes(Secrets.mayBe) ? text : nil
    }

    package var weight: Int { byteCount(of: ownName, route?.name, activityType, measure) }

    package var fingerprint: Int64 {
      var fingerprint = Fingerprint()
      fingerprint.add(type.rawValue)
      fingerprint.add(name)
      fingerprint.add(isScene)
      fingerprint.add(state?.rawValue)
      fingerprint.add(prewarmed)
      fingerprint.add(route?.name)
      fingerprint.add(writtenRoute)
      fingerprint.add(activityType)
      fingerprint.add(handled)
      fingerprint.add(startState?.rawValue)
      fingerprint.add(outcome?.rawValue)
      fingerprint.add(measure)
      fingerprint.add(precision.rawValue)
      fingerprint.add(reporter.rawValue << 2 | (isFromAppDelegate ? 2 : 0) | (isSilentPush ? 1 : 0))
      return fingerprint.value
    }
  }
}
