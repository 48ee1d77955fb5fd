/// One opening of the app.
package struct Launch: Equatable, Sendable {
  /// The dimensions that many launches share, which the store keeps once.
  package struct Kind: Equatable, Fingerprinted {
    package var route: Route
    package var startState: StartState
    package var outcome: Outcome
    /// What the duration runs between.
    package var measure: String?
    package var link: String?
    package var handled: Bool?
    /// For an incomplete launch, unless its record just stops.
    package var ending: Ending?

    package init(
      route: Route, startState: StartState, outcome: Outcome, measure: String?, link: String?, handled: Bool?
    ) {
      self.route = route
      self.startState = startState
      self.outcome = outcome
      self.measure = measure
      self.link = link
      self.handled = handled
    }

    /// The kind of a `launch` event.
    package init(reportedBy event: borrowing Event, rules: RouteRules) {
      let route =
        rules.apply(to: event.attributes.route, url: event.url, activityType: event.attributes.activityType) ?? .unknown
      self.init(
        route: route, startState: event.attributes.startState ?? .unknown,
        outcome: event.attributes.outcome ?? (route.isBackground ? .background : .foreground),
        measure: event.attributes.measure ?? "reported", link: event.url?.link, handled: event.attributes.handled)
    }

    package var weight: Int { byteCount(of: route.name, measure, link) }

    package var fingerprint: Int64 {
      var fingerprint = Fingerprint()
      fingerprint.add(route.name)
      fingerprint.add(startState.rawValue)
      fingerprint.add(outcome.rawValue)
      fingerprint.add(measure)
      fingerprint.add(link)
      fingerprint.add(handled)
      if let ending { fingerprint.add(ending.rawValue) }
      return fingerprint.value
    }
  }

  package var key: EventKey
  package var kind: Kind
  package var labels: Labels
  package var durationMilliseconds: Double?
  package var url: String?
  package var detail: String?
  package var properties: String?
  /// How many microseconds after its time the duration begins.
  package var timedFrom: Int64 = 0
  /// Its spans, its steps and `ready`. Empty if it has no more than the one span that its measure
  /// names. See `allPhases`.
  package var phases: [Phase] = []

  package init(
    key: EventKey, kind: Kind, labels: Labels, durationMilliseconds: Double?, url: String?, detail: String?,
    properties: String?
  ) {
    self.key = key
    self.kind = kind
    self.labels = labels
    self.durationMilliseconds = durationMilliseconds
    self.url = url
    self.detail = detail
    self.properties = properties
  }

  package init(reportedBy event: borrowing Event, rules: RouteRules) {
    self.init(
      key: event.key, kind: Kind(reportedBy: event, rules: rules), labels: event.labels,
      durationMilliseconds: event.durationMilliseconds, url: event.url, detail: event.detail,
      properties: event.properties)
    addStepsOfProperties()
  }
}
