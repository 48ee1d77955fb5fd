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
    package var activityType: String?
    package var handled: Bool?
    package var startState: StartState?
    package var outcome: Outcome?
    package var measure: String?
    package var precision = TimePrecision.exact

    package init(type: EventType) {
      self.type = type
    }

    package var name: String? { callback?.rawValue ?? ownName }

    package var fingerprint: Int64 {
      var fingerprint = Fingerprint()
      fingerprint.add(type.rawValue)
      fingerprint.add(name)
      fingerprint.add(isScene)
      fingerprint.add(state?.rawValue)
      fingerprint.add(prewarmed)
      fingerprint.add(route?.name)
      fingerprint.add(activityType)
      fingerprint.add(handled)
      fingerprint.add(startState?.rawValue)
      fingerprint.add(outcome?.rawValue)
      fingerprint.add(measure)
      fingerprint.add(precision.rawValue)
      return fingerprint.value
    }
  }
}
