import LaunchModel
import LaunchText

extension Event.Attributes {
  /// Reads the shared fields of an event, whose text `field` gives.
  init(type: EventType, field: (EventField) -> String?) throws(EventDecoder.Problem) {
    func read<T>(_ key: EventField, _ value: (String) -> T?, or complaint: (String) -> String) throws(EventDecoder
      .Problem) -> T?
    {
      guard let text = field(key) else { return nil }
      guard let value = value(text) else { throw EventDecoder.Problem(reason: complaint(text)) }
      return value
    }
    func flag(_ key: EventField) throws(EventDecoder.Problem) -> Bool? {
      try read(key, { Bool(keyword: Keyword($0)) }, or: { "\(key.name) \($0.quoted) must be true or false." })
    }

    self.init(type: type)
    if type == .lifecycle, let spelling = field(.name)?.withBytes(Spelling.named) {
      callback = spelling.callback
      isScene = spelling.isScene
      isFromAppDelegate = spelling.isFromAppDelegate
    } else if type == .lifecycle, field(.name) == Callback.ready.rawValue {
      callback = .ready
    } else {
      ownName = field(.name)
    }
    if type != .launch, name?.isEmpty != false {
      throw EventDecoder.Problem(reason: "a \(type.rawValue) event needs a name.")
    }
    if let name = field(.route) { setRoute(named: name, url: field(.url)) }
    activityType = field(.activityType)
    measure = field(.measure)
    prewarmed = try flag(.prewarmed) ?? false
    handled = try flag(.handled)
    startState = try read(.startState, { StartState.spellings[$0] }, or: StartState.complaint)
    outcome = try read(.outcome, { Outcome.spellings[$0] }, or: Outcome.complaint)
    // A scene that isn't attached yet has no state to tell.
    guard !["unknown", "unattached", "-1"].contains(field(.state)?.lowercased()) else { return }
    state = try read(
      .state, { AppState.spellings[String($0.drop { $0 == "." })] },
      or: { "\($0.quoted) isn't a state. Use active, inactive or background." })
  }
}
